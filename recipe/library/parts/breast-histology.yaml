description: The histological and molecular types of a breast carcinoma.
version: "1.0"
include: breast-receptors

variables:
  subtype:
    type: category
    description: Histological type of the invasive carcinoma.
    exclude: &in_situ [ductal carcinoma in situ, lobular carcinoma in situ, duct carcinoma in situ, in situ ductal, in situ duct,
              non invasive, canalaire in situ, lobulaire in situ]
    skip_sections: [clinical information]
    prevails: mixed  # a biopsy can miss one of the two parts
    uncertain: any
    note: first
    values:
      ductal:
        terms: [IDC, CCI, CDI, carcinoma NST, carcinoma of no special type, carcinoma no special type, carcinome infiltrant de type non spécifique]
        patterns: ['{invasive},? ([a-z-]+ ){0,3}?duct(al)?( cell)? {carcinoma}', '{invasive} duct(al)?\b',
                   '\bductal {carcinoma}(,? (nos|not otherwise|grade|of no|with|well|moderately|poorly)\b| of the breast)',
                   '{invasive} (\w+ )?{carcinoma}( of (the )?breast)?\W{1,3}(of )?(no (special|specific) type|non.?special type)',
                   '{invasive} (\w+ )?{carcinoma},? with ductal (features|differentiation)', '\btype\W{1,3}(no special type|nst\b)',
                   '{invasive} (and|&) (in.situ duct(al)?|intraductal) {carcinoma}',
                   '{carcinoma}( (mammaire|du sein|gauche|droit))* {invasive}[^.;]{0,30}type non (specifique|special)',
                   '\b(ductal|canalaire) ({carcinoma},? )?{invasive}',
                   '{invasive} (\w+ )?{carcinoma}\W{1,3}(de type |of )?(ductal type|canalaire|nst\b|tns\b)', '\btype( \([a-z ]+\))?\W{1,3}ducta(l\b|!)']
      lobular:
        terms: [ILC, CLI]
        patterns: ['{invasive},? ([a-z-]+ ){0,3}?lobular {carcinoma}', '{invasive} lobular\b', '\b(lobular|lobulaire) ({carcinoma},? )?{invasive}',
                   '{invasive} (\w+ )?{carcinoma}\W{1,3}(de type |of )?(lobular type|lobulaire)', '\btype( \([a-z ]+\))?\W{1,3}lobular\b']
      mixed:
        patterns: ['({invasive} (\w+ )?({carcinoma},? )?(with )?|mixed )(mixed )?(ductal (and|&) lobular|lobular (and|&) ductal)( {carcinoma}| features| type)',
                   '{carcinoma} with (mixed |both )?ductal (and|&) lobular', '{carcinoma} ({invasive} )?mixte',
                   '\b(piece( operatoire)?|type histologique)\W{1,3}mixte', '\bcarcinome ({invasive} )?(canalaire et lobulaire|lobulaire et canalaire) {invasive}']
      mucinous: [mucinous carcinoma, colloid carcinoma, carcinome mucineux, carcinome colloïde]
      tubular: [tubular carcinoma, carcinome tubuleux]
      medullary: [medullary carcinoma, carcinome médullaire]
      metaplastic: [metaplastic carcinoma, carcinome métaplasique]
      micropapillary: [invasive micropapillary carcinoma, carcinome micropapillaire]
    derive:
      - {value: ductal, when: {coded_subtype: ductal}}
      - {value: lobular, when: {coded_subtype: lobular}}
      - {value: mixed, when: {coded_subtype: mixed}}
  coded_subtype:
    type: category
    description: The ICD-O morphology code or its label ("duct, NOS"), as scans misread them.
    hidden: true
    exclude: *in_situ
    unless: ['{other_organs}']
    negated: any
    uncertain: any
    note: first
    values:
      ductal: {patterns: ['\b85[0o][0os] ?[/f|] ?3\b', '\bm.?85003\b', '\b(d|cl|dl)uct\w{0,2}\W{1,3}n[o0]s\b']}
      lobular: {patterns: ['\b852[0o] ?[/f|] ?3\b', '\bm.?85203\b', '\b[l1]obul\w{1,2}\W{1,3}n[o0]s\b']}
      mixed: {patterns: ['\b8522 ?[/f|] ?3\b', '\bm.?85223\b']}
  in_situ:
    type: presence
    description: Ductal or lobular carcinoma in situ.
    terms: [DCIS, LCIS, CCIS, CLIS, carcinoma in situ, intraductal carcinoma, carcinome in situ, canalaire in situ,
            lobulaire in situ, intracanalaire, composante in situ, composant in situ, carcinome intraductal,
            composante intraductale, in situ carcinoma]
  molecular_subtype:
    type: category
    description: As written, or else from the receptors.
    uncertain: any
    note: first
    values:
      luminal A: [luminal A, luminale A]
      luminal B: [luminal B, luminale B]
      luminal: {}
      HER2 positive: [HER2 enriched, HER2 enrichi]
      triple negative: [triple negative, triple négatif]
    derive:
      - {value: triple negative, when: {her2: negative, er: negative, pr: negative}}
      - {value: HER2 positive, when: {her2: positive, er: negative, pr: negative}}
      - {value: luminal, when: {er: positive}}
    checks:
      - {when: {er: positive}, expect: {other_than: triple negative}}
      - {when: {pr: positive}, expect: {other_than: triple negative}}
      - {when: {her2: positive}, expect: {other_than: triple negative}}

captions:
  subtype:
    en: Histological type
    fr:
      label: Type histologique
      description: Du carcinome infiltrant.
      values:
        ductal: Canalaire
        lobular: Lobulaire
        mixed: Mixte
        mucinous: Mucineux
        tubular: Tubuleux
        medullary: Médullaire
        metaplastic: Métaplasique
        micropapillary: Micropapillaire
  in_situ:
    en: Carcinoma in situ
    fr:
      label: Carcinome in situ
      description: Canalaire ou lobulaire.
  molecular_subtype:
    fr:
      label: Sous-type moléculaire
      description: Tel qu'il est écrit, ou sinon d'après les récepteurs.
      values: {HER2 positive: HER2 positif, triple negative: Triple négatif}

examples:
  - text: "Invasive lobular carcinoma. No ductal carcinoma in situ."
    language: en
    expect: {subtype: lobular, in_situ: "no"}
  - text: "Invasive ductal carcinoma. ER negative, PR negative, HER2 negative."
    language: en
    expect: {subtype: ductal, molecular_subtype: triple negative}
  - text: "Carcinome canalaire infiltrant associé à un carcinome canalaire in situ."
    language: fr
    expect: {subtype: ductal, in_situ: "yes"}
  - text: "Carcinome mammaire de type luminal A."
    language: fr
    expect: {molecular_subtype: luminal A}
