description: Estrogen and progesterone receptors, HER2 and Ki-67, with the cut-offs of breast cancer.
version: "1.0"
include: [pathology-words, stain-controls]

lists:
  hormone_receptors: [hormone receptor, hormonal receptor, récepteur hormonal, récepteurs hormonaux]
  her2: [her2, her 2, her2 neu, her 2 neu, her2neu, her 2neu, her neu, erbb2, erb b2, erbb 2, cerbb2, cerb b2, cerb2, cerb 2, cerbb 2, c erb 2, c erb b2, c erbb2,
         c erbb 2, c erb b 2, herceptest]
  ish: [fish, cish, sish, dish, ish, ddish, d ish, in situ hybridization, in situ hybridisation, hybridation in situ,
        hybridation, hybridization, hybridisation]
  other_gene: [ALK, ROS1, EGFR, MYC, MDM2, FGFR1, EBER, EBV, HPV, BCL2, BCL6, ETV6, EWSR1, TOP2A, CCND1, kappa, lambda]

variables:
  er: &receptor
    type: category
    description: Estrogen receptor. The report's word, or else positive from 1% of cells in English and 10% in French.
    terms: &er [ER, EsR, ER alpha, estrogen receptor, oestrogen receptor, estrogen, oestrogen, œstrogène, estrogène, "{hormone_receptors}"]
    fr: &er_fr
      terms: [RE, RO, RH, HR]
      patterns: '\brecepteurs? (hormonaux )?(aux? |des? |d.|a l.|de l.)?(oe|o|e)strogen\w+'
    en: &er_en {terms: [er]}
    exclude: &not_er [to the ER, in the ER, at the ER, estrogen therapy, estrogen replacement, anti estrogen, anti œstrogène]
    uncertain: any
    note: first
    values:
      positive:
        words: ["{positive}", immunoreactive tumor cells present, exprimé]
        after: ['^\)? ?:? ?\(?\+{1,3}', '\+ve\b', 'specimen[ .:\d-]{1,6}immunoreactive tumor cells present', '^[ :]*(is |are )?(\w+ly )?expressed\b']
        before: ['({positive}|reactive|reactivity) (\w+ ){0,2}(for|pour|aux?)( the| both| les?)?',
                 '\b(exprim\w+|expression|positivite) ((fort|intense|diffus|faible|moder|positi|elevee|nucleaire|import|focal|franc)\w* )?(les|des?|du) ',
                 '{positive} (aussi bien|a la fois|tant) (pour|aux?)( les?)?', '\bexpress(es|ing|ion of)?',
                 '\b(and|with) {positive} ', '\b(strong|diffuse|moderate) (nuclear )?(staining|labell?ing) for( both)?']
      negative:
        words: ["{negative}", no immunoreactive, no staining, no nuclear staining, non reactive, nonreactive, not found, not detected, absent, no expression, not expressed, non exprimé, absence de marquage,
                unstained, do not stain, does not stain, pas exprimé, non marqué, pas marqué, aucun marquage, pas de marquage,
                pas détecté, non détecté, absente, nul, nulle]
        after: &minus ['^-( ?$| ?[,;./)])', '^ ?:? ?(\(-\)|-$|- ?[,;./)])', '^ - $', '(^|\W)- ?ve\b']
        before: ['{negative} (\w+ ){0,2}(for|pour|aux?)( the| both| les?)?',
                 '\bno (\w+ )?(expression|reactivity|staining) (of|for)', '\b(not|fail\w* to) express(ing)?',
                 '\b(lacks?|lacking|loss of|lack of)( expression of)?', '\b(and|with) {negative} ',
                 '\b(sans|pas d.|absence d.|perte d.|perte de l.|aucune) ?expression (des?|du) ', '\bexpression ({negative}|nulle|absente) (des?|du) ',
                 '{negative} (aussi bien|a la fois|tant) (pour|aux?)( les?)?', '\babsence de ',
                 '\bn.exprim\w+ (pas|ni) (les?|l.) ?']
        terms: &triple [triple negative, triple négatif]
    derive:
      - {value: positive, when: {er_percent: {min: 1}}, language: en}
      - {value: negative, when: {er_percent: {below: 1}}, language: en}
      - {value: positive, when: {er_percent: {min: 10}}, language: fr}
      - {value: negative, when: {er_percent: {below: 10}}, language: fr}
      - {value: positive, when: {er_allred: high}, language: en}
      - {value: negative, when: {er_allred: low}}
    checks:
      - {when: {er_percent: {above: 10}}, expect: positive}
      - {when: {er_percent: {below: 1}}, expect: negative}
  er_percent: &percent
    type: percent
    detail_of: er
    terms: *er
    fr: *er_fr
    en: *er_en
    exclude: *not_er
    unless: '{negative} (in|dans) 100'
    uncertain: any
    note: first
  er_allred: &allred
    type: category
    description: Allred or quick score, out of 8.
    hidden: true
    terms: *er
    en: *er_en
    exclude: *not_er
    uncertain: any
    note: first
    values:
      high: {after: ['\b[3-8] ?(/|out of|of) ?8($|[^\d/])', '\b(allred|quick)( total)?( score)?[ :=]+(of |is )?(\d ?\+ ?\d ?= ?)?[3-8]($|[,;)\n]|\.($|\D)| [a-z(]| $)']}
      low: {after: ['\b[02] ?(/|out of|of) ?8($|[^\d/])', '\b(allred|quick)( total)?( score)?[ :=]+(of |is )?(\d ?\+ ?\d ?= ?)?[02]($|[,;)\n]|\.($|\D)| [a-z(]| $)']}

  pr:
    <<: *receptor
    description: Progesterone receptor, with the same cut-offs.
    terms: &pr [PR, PgR, progesterone receptor, progesterone, progestérone, "{hormone_receptors}"]
    fr: &pr_fr
      terms: [RP, RPg, PRg, RH, HR, progestatif, progestéronique]
      patterns: '\brecepteurs? (a la |de la |des? |aux? )?progest\w+'
    en: &pr_en {terms: [pr]}
    exclude: &not_pr [01A PR, 01B PR, PR interval, PR Redacted]
    derive:
      - {value: positive, when: {pr_percent: {min: 1}}, language: en}
      - {value: negative, when: {pr_percent: {below: 1}}, language: en}
      - {value: positive, when: {pr_percent: {min: 10}}, language: fr}
      - {value: negative, when: {pr_percent: {below: 10}}, language: fr}
      - {value: positive, when: {pr_allred: high}, language: en}
      - {value: negative, when: {pr_allred: low}}
    checks:
      - {when: {pr_percent: {above: 10}}, expect: positive}
      - {when: {pr_percent: {below: 1}}, expect: negative}
  pr_percent: {<<: *percent, detail_of: pr, terms: *pr, fr: *pr_fr, en: *pr_en, exclude: *not_pr}
  pr_allred: {<<: *allred, terms: *pr, en: *pr_en, exclude: *not_pr}

  her2:
    type: category
    description: In-situ hybridisation decides. Without it, 0 and 1+ are negative, 2+ is equivocal and 3+ is positive.
    terms: ["{her2}"]
    exclude: &not_her2 [anti her2, anti her 2]
    uncertain: any
    note: first
    values:
      positive:
        words: ["{positive}", overexpressed, over expressed, amplified, surexprimé, amplifié]
        after: ['^\+($|[^+\d])', '^ \(?\+ ?($|[,;./)])', '^ \+ (par|en) ', '\+ve\b']
        before: ['{positive} for', '\bsurexpr\w+ (de |du |d.)?(l.|la )?(oncogene |proteine |gene |recepteur )?']
      negative:
        words: ["{negative}", not overexpressed, not over expressed, not amplified, non amplified, no overexpression,
                no amplification, non surexprimé, non amplifié, pas de surexpression, absence de surexpression,
                pas surexprimé, pas amplifié]
        after: *minus
        before: ['{negative} (for|tor|pour)', '\b(not|without) over.?express\w*( of)?', '\bno (evidence of )?(over.?expression|amplification) of( the)?', '\bn.exprim\w+ pas (l.)?',
                 '\b(sans|pas d.|absence d.|aucune|ni) ?(surexpression|amplification|expression) (de |du |d.)?(l.|la )?(oncogene |proteine |gene |recepteur )?',
                 '\b(sur)?expression {negative} (de |du |d.)']
        terms: *triple
      equivocal:
        words: [equivocal, indeterminate, borderline, weakly positive, équivoque, douteux]
        after: ['{positive} \(?(score )?(2 ?\+|\+\+\))']
    undecided: equivocal
    derive:
      - {value: positive, when: {her2_ish: amplified}, overrides: true}
      - {value: negative, when: {her2_ish: not amplified}, overrides: true}
      - {value: positive, when: {her2_score: 3+}}
      - {value: negative, when: {her2_score: ["0", 1+]}}
      - {value: equivocal, when: {her2_score: 2+}}
  her2_score:
    type: category
    detail_of: her2
    terms: ["{her2}"]
    exclude: *not_her2
    uncertain: any
    note: first
    values:
      "0": {after: ['\bscore\W{0,3}(of |de )?[0o]\b', '^\W{0,4}0\+?($|[^\d.,%]|[.,]($|\D))', '\(0\+?\)']}
      1+: {after: ['\b[1il]\+|\b1 \+', '\+1\b', '^[ :(]{0,3}\+/(3\+|\+\+\+)', '\bscore\W{0,3}(of |de )?1\b']}
      2+: {after: ['\b2 ?\+', '\+2\b', '\bscore\W{0,3}(of |de )?2\b', '^[ :(-]{0,3}\+\+(/\+\+\+|/3\+)?']}
      3+: {after: ['\b3 ?\+', '\+3\b', '\bscore\W{0,3}(of |de )?3\b', '^[ :(-]{0,3}\+\+\+']}
  her2_ish:
    type: category
    detail_of: her2
    terms: ["{ish}"]
    follows: '{her2}'
    unless: '{other_gene}'
    uncertain: any
    note: first
    values:
      amplified:
        words: [amplified, amplifié, amplifiée, "{positive}"]
        before: ['(^ ?\+|avec amplification|\bamplifie[de]?) (par|en|by|on)']
        after: '^\)? ?:? ?\(?\+($|[^+\d])'
        patterns:
          - '{ish}[^.;]{0,50}(\b(shows|showed|showing|reveals|revealed|confirms|confirmed|demonstrates|demonstrated|detected|with|(montr|retrouv|revel|objectiv|confirm|detect)(e|ant)|en evidence|conclut a|presence d.)|:) ?(an? |une |l.|evidence of )?((high|low).level |forte )?({her2} )?(gene )?amplification($|[.,;\n]| (of|du|de|with|avec|\())'
          - '\bamplification( (of|du|de) (the )?(gene|{her2})( gene| {her2})?)?( is| was| est| ?:)? (present|detected|identified|confirmed|(presente|retrouvee|detectee|confirmee))\b'
      not amplified:
        words: [not amplified, non amplified, nonamplified, unamplified, no amplification, non amplifié, non amplifiée,
                "pas d'amplification", "absence d'amplification", sans amplification, pas amplifié, pas amplifiée, not detected,
                "n'amplifie pas", "{negative}"]
        before: ['(not amplified|(non|pas) amplifiee?|{negative}) (by|on|en|par)']
        after: '^\)? ?:? ?\(?-($|[ ,;.)]*$|[,;.)])'
        patterns:
          - '{ish}[^.;]{0,60}\b(no|not|without|failed to|pas|sans|absence|aucune)\b\W?(({her2}|show\w*|reveal\w*|demonstrat\w+|detect\w*|confirm\w*|evidence|of|an?|any|the|gene|significant|mis|en|montre|retrouve|revele|objective|de|d)\W+)*amplifi\w+'
          - '\b(no|sans|pas d.|absence d.|aucune) ?(evidence of )?({her2} )?(gene )?amplification( (of|du|de) (the )?(gene|{her2})( gene| {her2})?)?( is| was)? (by|on|par|en|present|detected|identified|found|seen|retrouvee|detectee)\b'
          - '\bamplification( (of|du|de) (the )?(gene|{her2})( gene| {her2})?)?( is| was| est| ?:)? (absente?|(not|non) (present|detected|identified|seen|retrouvee|detectee))\b'
      equivocal: [equivocal, équivoque]
    undecided: equivocal
    derive:
      - {value: amplified, when: {her2_ratio: high}}
      - {value: not amplified, when: {her2_ratio: low}}
  her2_ratio:
    type: category
    description: HER2 to chromosome 17. From 1.8 to 2.2, the guidelines have changed and legends quote their limits.
    hidden: true
    negated: any
    uncertain: any
    note: first
    values:
      high: {patterns: '({her2}\W{1,3}(cep|cen|chr|chromosome) ?17\)? (signal )?ratio|(ratio|rapport)\W{1,3}(of )?{her2}\W{1,3}(cep|cen|chr) ?17\)?)[ :=]+(of |is |de |a )?(2[.,][3-9]|([3-9]|[12]\d)[.,]\d)'}
      low: {patterns: '({her2}\W{1,3}(cep|cen|chr|chromosome) ?17\)? (signal )?ratio|(ratio|rapport)\W{1,3}(of )?{her2}\W{1,3}(cep|cen|chr) ?17\)?)[ :=]+(of |is |de |a )?(0[.,]\d|1[.,][0-7])'}

  ki67:
    type: percent
    terms: [ki67, ki 67, mib1, mib 1, proliferation index, index de prolifération]
    plausible: [0, 100]
    uncertain: any
    note: first

captions:
  er:
    fr:
      label: Récepteurs des œstrogènes (RE)
      description: Le mot du compte rendu, ou sinon positifs à partir de 10 % des cellules (1 % dans un texte anglais).
      values: {positive: Positifs, negative: Négatifs}
  er_percent:
    en: ER, cells stained
    fr: RE, cellules marquées
  pr:
    fr:
      label: Récepteurs de la progestérone (RP)
      description: Avec les mêmes seuils que les RE.
      values: {positive: Positifs, negative: Négatifs}
  pr_percent:
    en: PR, cells stained
    fr: RP, cellules marquées
  her2:
    en: HER2 status
    fr:
      label: Statut HER2
      description: L'hybridation in situ décide. Sans elle, 0 et 1+ sont négatifs, 2+ est équivoque et 3+ est positif.
  her2_score:
    fr: Score HER2 (immunohistochimie)
  her2_ish:
    fr:
      label: HER2 en hybridation in situ
      values: {amplified: Amplifié, not amplified: Non amplifié}
  ki67:
    en: Ki-67
    fr: Ki-67

examples:
  - text: "ER positive (90%), PR negative (0%). HER2 negative (score 1+). Ki-67: 15%."
    language: en
    expect: {er: positive, er_percent: 90, pr: negative, pr_percent: 0, her2: negative, her2_score: 1+, ki67: 15}
  - text: "HER2 score 2+. HER2 FISH: amplified."
    language: en
    expect: {her2: positive, her2_score: 2+, her2_ish: amplified}
  - text: "ER, PR and HER2 are pending."
    language: en
    expect: {er: not stated, pr: not stated, her2: not stated}
  - text: "RE 100 %, RP 40 %, HER2 score 3+, Ki67 à 30 %."
    language: fr
    expect: {er: positive, er_percent: 100, pr: positive, pr_percent: 40, her2: positive, her2_score: 3+, ki67: 30}
  - text: "HER2 score 2+, FISH non amplifiée."
    language: fr
    expect: {her2: negative, her2_ish: not amplified}
