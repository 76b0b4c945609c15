name: breast-pathology
task: variables
description: Receptors, histology, nodes, stage and treatment of breast cancer, from French or English notes.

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

# Words that may stand between a name and its value.
fillers:
  - receptor receptors protein gene oncogene oncoprotein antigen antibody clone neu expression overexpression
  - amplification immunohistochemistry immunohistochemical immunoperoxidase ihc immunostain immunostains stain stains
  - staining stained specimen biopsy core block tumor tumour invasive carcinoma cell cells nuclei nuclear membrane
  - quantitation quantitative computer assisted allred proliferation proliferative labeling immunoreactive present
  - positive positivity negative histologic histological combined composite modified nottingham sbr grade
  - activity judged reaction immunoreactivity ica novocastra
  - quick proportion average neoplastic malignant infiltrating ductal lobular marker immunostaining immunolabeling
  - over hormone specify accession number methodology method fluorescence dual probe ratio
  - scarff bloom richardson elston ellis ventana dako sp1 1e2 4b5 1d5 6f11 pgr636 herceptest
  - recepteur recepteurs proteine immunohistochimie marquage marquees marques cellules tumorales noyaux surexpression
  - positif positifs positives positivite negatif negatifs negatives exprimes histologique histopronostique selon

lists:
  other_organs: [colon, côlon, colique, sigmoïde, sigma, rectum, colectomy, colectomie, sigmoïdectomie, lobectomy, lobectomie,
                 gastrectomie, pancréa*, colorectal, hépatocarcinome, gastrique, utérus, ovaire, sarcome, rénal, ovarien, endometrioid, endométrioïde, endomètre, thyroïde, mélanome, melanoma,
                 néphrectomie, prostate, vessie, iliaque]
  organ: [poumon, pulmonaire, bronchique, ovaire, ovarien, ovarienne, endomètre, endométrial, utérus, col, côlon, colique, colorectal,
          rectum, rectal, sigmoïde, estomac, gastrique, œsophage, pancréas, pancréatique, prostate, prostatique, vessie, rein, rénal,
          thyroïde, parotide, lung, ovary, ovarian, stomach, gastric, pancreatic, bladder, kidney, thyroid]
  distant: [foie, hépatique, osseuse, poumon, pulmonaire, pleurale, cérébrale, péritonéale, liver, hepatic, bone, lung, pleural, brain]
  positive: [positive, positif, positivity, positivité, pos, postive, posltive, positlve, posirive, positve, pos1tive, positiye, pozitive, posit ive]
  negative: [negative, négatif, negativity, négativité, neg, negatve, negatlve, nogative, negalive, negat1ve, negatiye, ngative]
  hormone_receptors: [hormone receptor, hormonal receptor, récepteur hormonal, récepteurs hormonaux]
  her2: [her2, her 2, her2 neu, her 2 neu, her2neu, her 2neu, her neu, erbb2, erb b2, erbb 2, cerbb2, cerb b2, cerb2, cerb 2, cerbb 2, c erb 2, c erb b2, c erbb2,
         c erbb 2, c erb b 2, herceptest]
  ish: [fish, cish, sish, dish, ish, ddish, in situ hybridization, in situ hybridisation, hybridation in situ]
  carcinoma: [carcinoma, adenocarcinoma, cancer, carcinome, adénocarcinome, ca]
  invasive: [invasive, infiltrat*, infiltrant, infiltrante, invasif, lnvasive, lnfiltrating, inflitrat*, infitrat*, inflltrat*, invaslve]
  node: [node, lymphnode, lymphonode, ln, sln, ganglion, adénopathie, gg, gs]
  involved: [positive, involved, positif, envahi, atteint, métastatique, infiltré, infiltrée, affecté, atteinte, envahie]
  number: [one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen,
           sixteen, seventeen, eighteen, nineteen, twenty, thirty, single, un, deux, trois, quatre, cinq, sept, huit, neuf,
           dix, onze, douze, treize, quatorze, quinze, seize, vingt]
  of_node: [lymph, iymph, axilla, ipsilateral, sampled, removed, recovered, submitted,
            sentinel, sentinal, axillary, regional, examined, additional, total, non, nonsentinel, intramammary,
            left, right, dissected, benign, reactive, lymphatique, axillaire, sentinelle, examiné, prélevé, retiré, isolé,
            analysé, réséqué, enlevé, identified]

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
        after: ['^\)? ?:? ?\(?\+{1,3}', 'specimen[ .:\d-]{1,6}immunoreactive tumor cells present', '^[ :]*(is |are )?(\w+ly )?expressed\b']
        before: ['({positive}|reactive|reactivity) (\w+ ){0,2}(for|pour|aux?)( the| both| les?)?',
                 '\b(exprim\w+|expression|positivite) ((fort|intense|diffus|faible|moder|positi|elevee|nucleaire|import|focal|franc)\w* )?(les|des?|du) ',
                 '{positive} (aussi bien|a la fois|tant) (pour|aux?)( les?)?', '\bexpress(es|ing|ion of)?',
                 '\b(and|with) {positive} ']
      negative:
        words: ["{negative}", no immunoreactive, no staining, no nuclear staining, non reactive, nonreactive, not found, not detected, absent, no expression, not expressed, non exprimé, absence de marquage]
        after: &minus ['^-( ?$| ?[,;./)])', '^ ?:? ?(\(-\)|-$|- ?[,;./)])', '^ - $']
        before: ['{negative} (\w+ ){0,2}(for|pour|aux?)( the| both| les?)?',
                 '\bno (\w+ )?(expression|reactivity|staining) (of|for)', '\bnot express(ing)?', '\b(and|with) {negative} ',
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
        after: ['^\+($|[^+\d])', '^ \(?\+ ?($|[,;./)])', '^ \+ (par|en) ']
        before: ['{positive} for', '\bsurexpr\w+ (de |du |d.)?(l.|la )?(oncogene |proteine |gene |recepteur )?']
      negative:
        words: ["{negative}", not overexpressed, not over expressed, not amplified, non amplified, no overexpression,
                no amplification, non surexprimé, non amplifié, pas de surexpression, absence de surexpression]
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
    near: ['{her2}']
    uncertain: any
    note: first
    values:
      amplified:
        words: [amplified, amplifié, amplifiée, "{positive}"]
        before: ['(^ ?\+|avec amplification) (par|en)']
      not amplified:
        words: [not amplified, non amplified, nonamplified, unamplified, no amplification, non amplifié, non amplifiée,
                "pas d'amplification", "absence d'amplification", sans amplification, "n'amplifie pas", "{negative}"]
        before: ['(not amplified|non amplifiee?|{negative}) (by|en|par)']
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

  grade:
    type: category
    description: Scarff-Bloom-Richardson (Nottingham, Elston-Ellis) grade.
    terms: [grade, grade histologique, grade histopronostique, SBR, elston ellis, elston et ellis, nottingham, bloom richardson]
    exclude: [nuclear grade, grade nucléaire, mitotic grade, architectural grade, high grade, low grade, intermediate grade,
              haut grade, bas grade, situ grade, situ de grade, dcis grade, ccis de grade, intracanalaire de grade,
              nottingham score, sbr score, richardson score, nottingham histologic score]
    unless: ['{other_organs}', '\b(toxicit|effets?|side effect|neutropeni|neuropath|mucosit|mucite|astheni|diarrh|nause|anemi|thrombo|cutane|tolerance|\w*penie|\w*penia|\w*toxicit|vomiss|dermit|radiodermit|main.pied)']
    near: ['carcinom|cancer|tumou?r|tumeur|histolog|histopronos|\b(sbr|cci|cli|cdi|idc)\b|elston|nottingham|bloom|\bgrade ?:|pt\d']
    uncertain: any
    note: first
    values:
      "1": {after: ['^\W{0,4}(grade\W{1,3})?g?(1|i)($|[^\w+-]|-[^i\d])'], patterns: '({invasive}|{carcinoma}|\b(cci|cdi|idc)|pt\d[a-d]? ?p?n[0-3x][a-c]?( ?m[01x])?)\W{1,3}g(1|i)\b'}
      "2": {after: ['^\W{0,4}(grade\W{1,3})?g?(2|ii)($|[^\w+-]|-[^i\d])'], patterns: '({invasive}|{carcinoma}|\b(cci|cdi|idc)|pt\d[a-d]? ?p?n[0-3x][a-c]?( ?m[01x])?)\W{1,3}g(2|ii)\b'}
      "3": {after: ['^\W{0,4}(grade\W{1,3})?g?(3|iii)($|[^\w+/-]|/[^4i]|/iii|-[^i\d])'], patterns: '({invasive}|{carcinoma}|\b(cci|cdi|idc)|pt\d[a-d]? ?p?n[0-3x][a-c]?( ?m[01x])?)\W{1,3}g(3|iii)\b'}

  tumor_size:
    type: number
    description: The largest dimension of the invasive tumour, in mm.
    unit: mm
    plausible: [0.1, 300]
    terms: [tumor size, tumour size, size of tumor, size of invasive carcinoma, size of invasive component, taille tumorale,
            taille de la tumeur, taille histologique, taille du carcinome infiltrant, invasive carcinoma size]
    patterns:
      - '({invasive} (\w+ )?{carcinoma}|{carcinoma} (\w+ )?{invasive}|\b(cci|cli|cdi)\b)( \(\w+\))?( du sein \w+)?(,? (de )?grade \w+)?,? \(?(de |mesurant |measuring |measures )?\d[\d.,x ]{0,16}[cm]m\b((,| et| and) (de )?\d[\d.,x ]{0,16}[cm]m\b)*'
      - '\b(foyers|foci)( {invasive}| tumoraux)? (de|mesurant|measuring) \d[\d.,x ]{0,16}([cm]m)?((,| et| and) (de )?\d[\d.,x ]{0,16}[cm]m\b)+'
      - '\bpt[1-4][a-d]? ?\(\d[\d.,x ]{0,16}[cm]m\b'
      - '({carcinoma}|\b(cci|cli|cdi)\b)[^.:;\d]{0,60}\b(de|mesurant) \d[\d.,x ]{0,16}[cm]m (de|dans son plus) (grand axe|diametre)'
      - '\btumeur (de|mesur\w+) \d[\d.,x ]{0,16}[cm]m (de|dans son plus) grand axe'
      - '\btaille ?: ?\d[\d.,x ]{0,16}[cm]m( ?[.,;)\n]|$| de grand axe)'
    unless: ['\b(echograph|mammograph|irm\b|scanner|tdm\b|palp|examen (clinique|physique|du sein))']
    uncertain: any
    keep: highest

  positive_nodes:
    type: count
    description: Summed over the specimens of a report.
    plausible: [0, 90]
    keep: sum
    negated: any
    uncertain: any
    note: first
    # For the whole report: "Number of nodes positive: 3".
    overall:
      - '\b(number|no\.?|#) (of )?({of_node} )*({node} )?(positive|involved|with metasta\w+)( ({of_node} )*{node})?( for \w+)?(/total number (of )?nodes \w+)?[ :=.]+(\d\d?|o)\b( ?/ ?\d\d?\b)?'
      - '\bnombre de ganglions {involved}[ :=]+\d\d?\b( ?/ ?\d\d?\b)?'
      - '{node} (positive|involved) ?[:=] ?(\d\d?|o)\b( ?/ ?\d\d?\b)?'
      - '\b(total )?(positive|involved|metastatic) ({of_node} )*{node} ?[:=] ?\d\d?\b( ?/ ?\d\d?\b)?'
      - '\bnumber of ({of_node} )*{node} (with|containing|involved by) (tumou?r|carcinoma)[ :=]+\d\d?\b( ?/ ?\d\d?\b)?'
      - '\bpn ?[0-3o][a-c]?(mi)? ?(\(sn\) ?)?\(\d\d? ?/ ?\d\d?\)'
      - '(\by?p|pt\d[a-d]?[ ,]*y?p?)n[0-3][a-c]?(mi)? ?(\(sn\) ?)?[(\[]\d\d? ?/ ?\d\d?[)\]]'
    # The synoptic report counts macrometastases, then micrometastases. Isolated tumour cells do not count.
    added:
      - '\bwith macrometastas[ie]s( ?\([^()]{0,40}\))?[ :=]+(\d\d?|o)\b[ .\n-]*(number of )?(\w+ )?(nodes )?with micrometastas[ie]s( ?\([^()]{0,90}\))?[ :=]+(\d\d?|o)\b'
      - '\bwith macrometastas[ie]s( ?\([^()]{0,40}\))?[ :=]+[1-9]\d?\b'
    # For one specimen: "two of ten lymph nodes", "nodes (2/10)", "2N+/14", "2 ganglions sur 14".
    fraction:
      - '\b(\d\d?|{number}(-{number})?)( \(\d+\))? (out )?of (the )?(\d\d?|{number}([ -]{number})?)( \(\d+\))?\)? ({of_node}[ -])*{node}([^.\d(]{0,70}\((\d\d?|o) ?/ ?\d\d?\))?'
      - '\b(\d\d?|o) ?/ ?\d\d?\)? ({of_node} |{involved} )*{node}'
      - '{node}[^\d.#]{0,70}?[ (:](\d\d?|o) ?/ ?\d\d?\b'
      - '\b(\d\d?|{number})( \(\d+\))? ({of_node}[ -])*{node},? (is |are )?(positive for|with metastatic|involved by)([^.\d(]{0,50}\(\d\d? ?/ ?\d\d?\))?'
      - '\bn ?\d\d? ?\+ ?/ ?\d\d?'
      - '\b\d\d? ?(n|gs|gg) ?\+ ?(/|sur) ?\d\d?'
      - '\b(\d\d?|{number}) {node}( {of_node}| {involved})* (sur|parmi) (les )?(\d\d?|{number})\b'
      - '\b(\d\d?|{number}) (des|sur) (\d\d?|{number}) {node}'
      - '\b(level|niveau|etage) (i{1,3}|[123])\W{1,3}(\d\d?|o) ?/ ?\d\d?\b'
      - '{node}: (\d\d?|{number})( \(\d+\))? (out )?of (\d\d?|{number})\b'
      - '(micro|macro)?metasta\w+[^.()]{0,40}\(([\d.]+ ?[cm]m, )?\d\d? ?/ ?\d\d?\)'
      - '\bmetastatic (\w+ ){0,2}{carcinoma} (in|to|involving) (\d\d?|{number}) ({of_node} )*{node}( ?\(\d\d? ?/ ?\d\d?\))?'
    # A positive specimen. With no count beside it, the sum would be too low, and none is given.
    some:
      - '{node}[^.:]{0,40}(: ?-?| --?) ?(micro)?metastatic \w+'
      - '\bmetastatic (\w+ ){0,4}{carcinoma} (in|to|involving) (\w+ ){0,3}{node}'
      - '({node}|#\d)[^.\d]{0,25}positive for (\w+ ){0,3}(micro)?metasta(t|s[ie]s($|[^\w:/]|: ?[^0o ]))'
      - '{node} (\w+ )?replaced by (\w+ )?(metasta|tumou?r|carcinoma)'
      - '{node}[^.:]{0,40}(: ?-?| --?) ?(positive for (\w+ )?(carcinoma|tumou?r|malignancy)|m[ai]crometastas[ie]s([,.]| [a-z]))'
      - '{node} (with|shows?|showing|contains?|containing) (a )?(\w+ )?(m[ai]cro)?metasta(tic|s[ie]s([,.]| [a-z]))'
      - '\b(sentinelles?|gs)( (axillaire|gauche|droit|est|etait))* (micro|macro)?(metastatique|positif|positive|envahi)'
    total_first:
      - '\b(of|among) (the )?(\d\d?|{number}) ({of_node} )*{node}( {of_node})*, (\d\d?|{number}) (is |are |was |were )?({involved}|(shows?|contains?) metasta)'
      - '\b(\d\d?|{number}) ({of_node} )*{node}( {of_node})*,? (of which )?(\d\d?|{number}) (of which |of them )?(is |are |was |were )?({involved}|(with|shows?|contains?) metasta)'
      - '\b(\d\d?|{number}) {node}( {of_node})*,? dont (\d\d?|{number}) (sont |est |etaient )?{involved}'
    # "Three lymph nodes, negative for carcinoma", "12N-/12".
    none:
      - '\b(\d\d?|{number})( \(\d+\))? (benign|negative|reactive) ({of_node}[ -])*{node}( ?\([0o] ?/ ?\d\d?\))?'
      - '\b(\d\d?|{number}) (out )?of (\d\d?|{number}) ({of_node}[ -])*{node},? (are |is )?({negative}|free of)'
      - '(\b(\d\d?|{number}([ -]{number})?)( \(\d+\))? )?({of_node}[ -])*{node}( \(\w\))?(,? (excision|biopsy))?[ ,:;-]+(all |are |is |with |tous )*({negative} for|free of|no (evidence of )?(tumor|malign|metasta|carcinoma))([^.\d(]{0,50}\(?[0o] ?/ ?\d\d?\b)?'
      - '\b(no|negative for) (evidence of )?(metasta\w+|tumou?r|carcinoma|malignancy)( \w+){0,2}( in|:|,) (\d\d?|{number})( \(\d+\))? ({of_node}[ -])*{node}([^.\d(]{0,20}\([0o] ?/ ?\d\d?\))?'
      - '{node}( #? ?\d)?(, [a-z #\d]{1,25}){0,3}: ?-? ?({negative} for|no (evidence of )?) ?(malignancy|metasta\w+|tumou?r|carcinoma)([^.\d(]{0,50}\(?[0o] ?/ ?\d\d?\b)?'
      - '\ball ((\d\d?|{number}) )?({of_node} )*{node} (examined )?(are |were )?({negative}|free|benign|uninvolved)'
      - '\bnone of (the )?(\d\d?|{number}) ({of_node} )*{node}'
      - '\b(\d\d?|{number}) (tumou?r.free|uninvolved) ({of_node} )*{node}'
      - '\b(\d\d?|{number}) ({of_node} )*{node},? (without (evidence of )?(metasta|tumou?r|carcinoma)|tumou?r.free)'
      - '\b(\d\d?|{number}) {node}( {of_node})*,? (tous )?(negatifs?|indemnes?|sains?)'
      - '\b\d\d? ?(n|gs) ?- ?/ ?\d\d?'
      - '\b(pas d.|sans |absence d.|aucune? )(envahissement|atteinte) ganglionnaire( axillaire)?( ?[.,;]|$)'
    skip_sections: [gross, clinical information, frozen section diagnosis, intraoperative consultation,
                    intraoperative diagnosis, intraoperative consult diagnosis, fs diagnosis]
    exclude: [positive for isolated, node with isolated, isolated tumor cells in one, isolated tumor cells in 1,
              isolated tumour cells in one, isolated tumour cells in 1, node contains isolated, node shows isolated,
              nottingham, score, grade]
    unless: &elsewhere ['{other_organs}']
    derive:
      - {value: 0, when: {n_stage: N0}}
    checks:
      - {when: {n_stage: N0}, expect: {max: 0}}
      - {when: {n_stage: N1}, expect: {min: 1, max: 3}}
      - {when: {n_stage: N2}, expect: {min: 4, max: 9}}
      - {when: {n_stage: N3}, expect: {min: 1}}
  examined_nodes:
    type: count
    total_of: positive_nodes
    negated: any
    overall:
      - '\b(number|no\.?) (of )?({of_node} )*{node} (examined|sampled)[ :=.]+\d\d?\b'
      - '{node} examined ?[:=] ?\d\d?\b'
      - '\bnombre de ganglions (examines|preleves)[ :=]+\d\d?\b'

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
    read_in: [other cancer]  # a form prints every diagnosis, and the code tells which
    exclude: *in_situ
    unless: *elsewhere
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
            composante intraductale]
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
      triple negative: *triple
    derive:
      - {value: triple negative, when: {her2: negative, er: negative, pr: negative}}
      - {value: HER2 positive, when: {her2: positive, er: negative, pr: negative}}
      - {value: luminal, when: {er: positive}}

  # Only the pathological stage is read for T and N. Scans often have the letter O for 0.
  t_stage:
    <<: &stage {type: category, unless: *elsewhere, negated: any, uncertain: any, note: first}
    description: Pathological T.
    values:
      T0: {patterns: '\by?pt[0o](\b|y?p?n)'}
      Tis: {patterns: '\by?ptis'}
      T1: {patterns: '\b[ym]?pt ?1($|[^s])'}
      T2: {patterns: '\b[ym]?pt ?2'}
      T3: {patterns: '\b[ym]?pt ?3'}
      T4: {patterns: '\b[ym]?pt ?4'}
  n_stage:
    <<: *stage
    description: Pathological N.
    values:
      N0: {patterns: '(\by?p|pt\d[a-d]?(\([a-z]+\))?[ ,]*y?p?)(\(sn\) ?)?n[0o](\b|m|sn|i\b)'}
      N1: {patterns: '(\by?p|pt\d[a-d]?(\([a-z]+\))?[ ,]*y?p?)(\(sn\) ?)?n1($|[^\d+]|\+($|[^/]))'}
      N2: {patterns: '(\by?p|pt\d[a-d]?(\([a-z]+\))?[ ,]*y?p?)(\(sn\) ?)?n2($|[^\d+]|\+($|[^/]))'}
      N3: {patterns: '(\by?p|pt\d[a-d]?(\([a-z]+\))?[ ,]*y?p?)(\(sn\) ?)?n3($|[^\d+]|\+($|[^/]))'}
  m_stage:
    <<: *stage
    description: M1 stands, even if treatment later clears the metastases.
    keep: highest
    read_in: [metastasis]
    values:
      M0: {patterns: 'n[0-3ox+][a-c]?(\([^()]{1,6}\))?[ ,]*[cp]?m[0o]\b'}
      M1: {patterns: 'n[0-3ox+][a-c]?(\([^()]{1,6}\))?[ ,]*[cp]?m1\b'}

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
    unless: ['{other_organs}', 'cancer du poumon|lung cancer', 'neo.?adjuvant\w*( \w+)? ?: ?(no|non|none|not|aucun)\b']
    derive:
      - {value: "yes", when: {chemotherapy: {before: surgery}}, unless: [other_chemotherapy]}
  recurrence:
    type: presence
    terms: [recurrence, recurrent carcinoma, recurrent breast cancer, relapse, récidive, rechute]
    read_in: [relapse, metastasis]
    exclude: [recurrence score, score de récidive, recurrence free]
    unless: ['\b(risks?|risques?|evaluer|probabilit\w+|prevenir|prevent)\b', '{other_organs}']
