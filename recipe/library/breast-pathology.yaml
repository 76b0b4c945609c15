name: breast-pathology
version: "1.0"
task: variables
description: Receptors, histology, nodes, stage and treatment of breast cancer, from French or English notes.
include: [breast-receptors, grade, tumor-size, nodes, breast-histology, tnm]

# The most trusted first. The site file's `note_types` binds each name to the site's own.
sources: [addendum, pathology, meeting, letter]

sides:
  left: ['\bleft (\w+ )?(breast|axill|mastectomy|lumpectomy)', '\b(breast|laterality|lateralite)\W{1,3}(left|gauche)\b',
         '\b(sein|mammaire|axillaire|\w+ectomie) gauche']
  right: ['\bright (\w+ )?(breast|axill|mastectomy|lumpectomy)', '\b(breast|laterality|lateralite)\W{1,3}(right|droite?)\b',
          '\b(sein|mammaire|axillaire|\w+ectomie) droit']

# Values that follow another organ's cancer are set aside, until the note returns to the breast.
subjects:
  own: ['\b(du|de|le|un) sein\b|\bsein (gauche|droit)|\bseins\b|mammaire|breast|mammary|mastectom|canalaire|lobulaire|ductal|lobular|\b(cci|cli|cdi|idc|sbr)\b']
  other: ['\b(cancer|\w*carcinome|neoplasie|neoplasme)( (epidermoide|medullaire|sereux|papillaire|urothelial|infiltrant|invasif|primitif|neuroendocrine|a \w+ cellules|a cellules \w+|non a petites cellules|de haut grade|\w+ differencie))* (du |de la |de l.|des |d.origine )?{organ}',
          '\b{organ} (adeno)?(cancer|carcinoma)', '(cancer|carcinoma) of the {organ}',
          '\bd.origine {organ}']

digressions:
  # These can be in the breast, and be treated by mastectomy: only a carcinoma's own words end them.
  other cancer:
    starts: ['sarcom[ae]|\blymphom[ae]|\bmerkel|\bmelanom[ae]|\bphyllode|\b(tumeur|carcinome) neuro.?endocrin|\bneuro.?endocrine (tumou?r|carcinoma)']
    ends: ['canalaire|lobulaire|ductal|lobular|\b(cci|cli|cdi|idc|ilc|dcis|sbr|nottingham|elston)\b|metaplas[it]\w+ carcinom|carcinome metaplasique',
           '(cancer|carcinome|neoplasie|neoplasme) (\w+ )?(du sein|mammaire)|(breast|mammary) (cancer|carcinoma)|carcinoma of the (\w+ )?breast',
           '{invasive} (\w+ )?carcinoma|\b(carcinome|ca) {invasive}|{invasive} duct|\b85[0-2]\d ?/ ?3\b']
    unless: ['neuro.?endocrin\w+ (\w+ )?(du sein|mammaire|(carcinoma )?of the breast)|metaplas|sarcomato|\b(protocol|work.?up)\b']
    whole_note: true
  relapse:
    starts: ['\b(rechute|recidive|relapsed?|recurrence|recurred)\b|\brecurrent (\w+ ){0,3}{carcinoma}',
             '\bprogression (de la maladie|tumorale|hepatique|osseuse|pulmonaire|cerebrale|metastatique)|\bdisease progression',
             '\b(second|deuxieme|nouveau) (cancer|carcinome|primary)|\bnew primary|\bmetachron']
    ends: ['\b(tumeur|cancer|carcinome|diagnostic|biopsie) (primiti|initial)|\binitialement|\b(original|initial|primary) (tumou?r|diagnosis|biopsy)',
           '\b(final|pathologic\w*) diagnosis']
    unless: ['\b(risks?|risques?|score|probabilit\w+|prevenir|prevent|rates?|taux|free|survi\w+|oncotype|en cas de|patients)\b']
  # A sample of a distant site. Lymph nodes are part of the first tumour's report.
  metastasis:
    starts: ['\b(biopsie|ponction|anatomie pathologique|histologie) (\w+ ){0,3}{distant}', '{distant},? (core |needle )*biopsy',
             '\bbiopsy of (the |a )?{distant}', '\b(metastases? {distant}|{distant} metastas[ie]s) ?[:,(]',
             '\bmetastases? (\(m1\) )?(de |d.un )(adeno)?carcinome (mammaire|du sein)']
    ends: ['\n\n|\bdiagnos(tic|is) ?[:\n]|mastectom|tumorectom|lumpectom|\bbreast[,:]|\b(left|right) breast|\bsein (gauche|droit)',
           '\b(\w*biopsie|bag|tumeur|nodule|masse) (\w+ ){0,2}(mammaire|du sein|primiti)|\bbreast (core |needle )*biopsy|\bprimary tumou?r']
    unless: ['ganglion|axill|sentinel|\bnodes?\b']

lists:
  # What a diagnosis says of a carcinoma on the way to its size. No word here names anything else that has a size.
  # Receptors stay out: inside the size's match, they would no longer be read as a list.
  describing: [canalaire, lobulaire, mammaire, tubuleux, mucineux, micropapillaire, pléomorphe, unifocal,
               type, non, spécifique, nst, nos, sai, bien, moyennement, modérément, peu, différencié,
               sein, gauche, droit, quadrant, qse, qsi, qie, qii, supéro, inféro, externe, interne, rétro, aréolaire,
               grade, score, histologique, histopronostique, sbr, ee, scarff, bloom, richardson, elston, ellis, nottingham,
               i, ii, iii, triple négatif, luminal, du, de, d, la, selon, et,
               ductal, lobular, "no", special, well, moderately, poorly, differentiated, left, right, breast,
               upper, lower, outer, inner, histologic, triple negative, of, the, and]
  other_organs: [colon, côlon, colique, sigmoïde, sigma, rectum, colectomy, colectomie, sigmoïdectomie, lobectomy, lobectomie,
                 gastrectomie, pancréa*, colorectal, hépatocarcinome, gastrique, utérus, ovaire, sarcome, rénal, ovarien, endometrioid, endométrioïde, endomètre, thyroïde, mélanome, melanoma,
                 néphrectomie, prostate, vessie, iliaque]
  organ: [poumon, pulmonaire, bronchique, ovaire, ovarien, ovarienne, endomètre, endométrial, utérus, col, côlon, colique, colorectal,
          rectum, rectal, sigmoïde, estomac, gastrique, œsophage, pancréas, pancréatique, prostate, prostatique, vessie, rein, rénal,
          thyroïde, parotide, lung, ovary, ovarian, stomach, gastric, pancreatic, bladder, kidney, thyroid]
  distant: [foie, hépatique, osseuse, poumon, pulmonaire, pleurale, cérébrale, péritonéale, liver, hepatic, bone, lung, pleural, brain]

variables:
  # What breast cancer adds to the parts.
  grade:
    description: Scarff-Bloom-Richardson (Nottingham, Elston-Ellis) grade.
    keep: agreed
    skip_sections: []
    values:
      "3": {after: ['^\W{0,4}(grade\W{1,3})?g?(3|iii)($|[^\w+/-]|/[^4i]|/iii|-[^i\d])']}  # "3/4" grades a side effect
      "4": null
  tumor_size:
    # Of the invasive component only.
    patterns:
      - '({invasive} (\w+ )?{carcinoma}|{carcinoma} (\w+ )?{invasive}|\b(cci|cli|cdi)\b)( \(\w+\))?( du sein \w+)?([ ,()+''/-]+({describing}|g?[1-9]\b))*(,? (de )?grade \w+)?\)?,? \(?(de |mesurant |measuring |measures )?\d[\d.,x ]{0,16}[cm]m\b((,| et| and) (de )?\d[\d.,x ]{0,16}[cm]m\b)*'
      - '\b(foyers|foci)( {invasive}| tumoraux)? (de|mesurant|measuring) \d[\d.,x ]{0,16}([cm]m)?((,| et| and) (de )?\d[\d.,x ]{0,16}[cm]m\b)+'
      - '\bpt[1-4][a-d]? ?\(\d[\d.,x ]{0,16}[cm]m\b'
      - '({carcinoma}|\b(cci|cli|cdi)\b)[^.:;\d]{0,60}\b(de|mesurant) \d[\d.,x ]{0,16}[cm]m (de|dans son plus) (grand axe|diametre)'
      - '\btumeur (de|mesur\w+) \d[\d.,x ]{0,16}[cm]m (de|dans son plus) grand axe'
      - '\btaille ?: ?\d[\d.,x ]{0,16}[cm]m( ?[.,;)\n]|$| de grand axe)'
    exclude: []
    unless: ['\b(echograph|mammograph|irm\b|scanner|tdm\b|palp|examen (clinique|physique|du sein))']
  positive_nodes:
    derive:
      - {value: 0, when: {n_stage: N0}}
    checks:
      - {when: {n_stage: N0}, expect: {max: 0}}
      - {when: {n_stage: N1}, expect: {min: 1, max: 3}}
      - {when: {n_stage: N2}, expect: {min: 4, max: 9}}
      - {when: {n_stage: N3}, expect: {min: 1}}
  coded_subtype:
    read_in: [other cancer]  # a form prints every diagnosis, and the code tells which
  m_stage:
    read_in: [metastasis]

  side:
    type: category
    description: Of the cancer.
    several: both
    uncertain: any
    values:
      left:
        patterns: ['\bleft breast {carcinoma}', '({carcinoma}|\b(cci|cli|cdi)\b)( \(?[a-z]+\)?){0,4} (du sein gauche|of the left breast)',
                   '(left breast|breast, left|sein gauche)[^.:]{0,60}:[ \n-]*({invasive}|carcinome)', '\blateralit[ey]\W{1,3}(left|gauche)']
      right:
        patterns: ['\bright breast {carcinoma}', '({carcinoma}|\b(cci|cli|cdi)\b)( \(?[a-z]+\)?){0,4} (du sein droit|of the right breast)',
                   '(right breast|breast, right|sein droit)[^.:]{0,60}:[ \n-]*({invasive}|carcinome)', '\blateralit[ey]\W{1,3}(right|droit)']
      both: [bilateral breast cancer, bilateral breast carcinoma, cancer du sein bilatéral, infiltrant bilatéral,
             carcinome mammaire bilatéral]
  age:
    type: number
    description: The first age that the notes give.
    unit: years
    any_subject: true
    plausible: [10, 110]
    patterns:
      ['\b(femme|homme|patiente?|dame),?( (\w*menopausee|nullipare|multipare|caucasien\w*|blanche?|de sexe \w+),?)*( de)? \d{2,3} ans\b',
       '( agee?|\bagee|^age) de \d{2,3} ans\b', '\b(mme|madame|mlle|monsieur)\.? [a-z. -]{1,30}, \d{2,3} ans\b',
       '\b(diagnostiquee?|debute)[^.]{0,30} a l.age de \d{2,3} ans\b',
       '\b\d{2,3}[ -]year[ -]old\b', '\bage ?: ?\d{2,3}\b']
    uncertain: any
    keep: first
    note: first

  surgery:
    type: category
    description: The most extensive.
    unless: 'prophylacti'
    keep: highest
    values:
      conserving: [lumpectomy, partial mastectomy, segmental mastectomy, segmentectomy, quadrantectomy, wide local excision,
                   tumorectomie, mastectomie partielle, quadrantectomie, zonectomie, chirurgie conservatrice]
      mastectomy: [mastectomy, mastectomie, mammectomie, patey]
  chemotherapy: {type: presence, hidden: true, terms: [chemotherapy, chimiothérapie]}
  other_chemotherapy:
    type: presence
    description: After an operation that may have no date, or for metastases.
    hidden: true
    patterns: ['\b(chimiotherapie|qt|traitement) (adjuvant|palliati|de premiere ligne)', '(^|[^o]\W)(adjuvant|palliative|first.line) chemotherapy']
    read_in: [metastasis]
  neoadjuvant:
    type: presence
    description: Said so, or chemotherapy dated before the first surgery.
    patterns: ['\bneo.?adjuvant(e|s|es)?\b', '\b(preoperative|primary) chemotherapy', '\bchimiotherapie (premiere|pre.?operatoire|d.induction)',
               '\bypt[0-4i]']
    unless: ['{other_organs}', 'cancer du poumon|lung cancer']
    derive:
      - {value: "yes", when: {chemotherapy: {before: surgery}}, unless: [other_chemotherapy]}
  recurrence:
    type: presence
    terms: [recurrence, recurrent carcinoma, recurrent breast cancer, relapse, récidive, rechute]
    read_in: [relapse, metastasis]
    exclude: [recurrence score, score de récidive, recurrence free]
    unless: ['\b(risks?|risques?|evaluer|probabilit\w+|prevenir|prevent)\b', '{other_organs}']

captions:
  grade:
    fr:
      description: Grade de Scarff-Bloom-Richardson (Nottingham, Elston-Ellis).
  side:
    fr:
      label: Côté
      description: Celui du cancer.
  age:
    fr:
      label: Âge
      description: Le premier que donnent les comptes rendus.
  surgery:
    fr:
      label: Type de chirurgie
      description: La plus étendue.
      values: {conserving: Conservatrice, mastectomy: Mastectomie}
  neoadjuvant:
    en: Neoadjuvant treatment
    fr:
      label: Traitement néoadjuvant
      description: Dit tel quel, ou chimiothérapie datée avant la première chirurgie.
  recurrence:
    fr: Récidive

examples:
  - text: "A 58-year-old woman. Left breast, lumpectomy: invasive ductal carcinoma, 14 mm, Nottingham grade 2.\nMetastatic carcinoma in 1 of 3 sentinel lymph nodes. pT1c pN1a M0."
    language: en
    expect: {age: 58, side: left, subtype: ductal, surgery: conserving, tumor_size: 14, grade: 2,
             positive_nodes: 1, examined_nodes: 3, t_stage: T1, n_stage: N1, m_stage: M0}
  - text: "Mastectomy after neoadjuvant chemotherapy. Local recurrence two years later."
    language: en
    expect: {surgery: mastectomy, neoadjuvant: "yes", recurrence: "yes"}
  - text: "Her mother had a mastectomy. Oncotype recurrence score: 18."
    language: en
    expect: {surgery: not stated, recurrence: not stated}
  - text: "Patiente de 64 ans. Mastectomie : carcinome lobulaire infiltrant du sein droit, de 25 mm de grand axe, SBR III.\nCurage : 0/12 ganglions. pT2 N0 M0."
    language: fr
    expect: {age: 64, side: right, subtype: lobular, surgery: mastectomy, tumor_size: 25, grade: 3,
             positive_nodes: 0, examined_nodes: 12, t_stage: T2, n_stage: N0, m_stage: M0}
  - text: "Chimiothérapie néoadjuvante puis tumorectomie. Pas de récidive à ce jour."
    language: fr
    expect: {surgery: conserving, neoadjuvant: "yes", recurrence: "no"}
  - text: "Adénocarcinome du côlon, de grade 2, pT3 N1."
    language: fr
    expect: {grade: not stated, t_stage: not stated}
