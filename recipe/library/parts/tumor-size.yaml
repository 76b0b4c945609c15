description: The pathologist's measure of the tumour.
version: "1.0"
include: pathology-words

variables:
  tumor_size:
    type: number
    description: The largest dimension of the invasive tumour, in mm.
    unit: mm
    plausible: [0.1, 300]
    terms: [tumor size, tumour size, size of tumor, size of invasive carcinoma, size of invasive component, taille tumorale,
            taille de la tumeur, taille histologique, taille du carcinome infiltrant, invasive carcinoma size]
    patterns:
      - '\b(tumou?r\ssize|size\sof\s(the\s)?(largest\s)?(tumou?r|lesion)( focus)?)\s?\([^()]{1,40}\)\W{1,4}([a-z]+\W{1,3}){0,3}\d[\d.,x ]{0,20}[cem]m\b'
      - '\b(greatest|largest|maxim\w+)\s(tumou?r\s(diameter|dimension)|(diameter|dimension|size)\sof\s(the\s)?(tumou?r|neoplasm|carcinoma))\W+(is\s)?\d[\d.,x ]{0,20}[cem]m\b'
      - '\b(tumou?r\s(greatest|maxim\w+)|max\.\stumou?r)\s(diameter|dimension)\W+(is\s)?\d[\d.,x ]{0,20}[cem]m\b'
      - '(\btumou?r site:[^:]{1,60}\bsize|\bsize of largest tumou?r( focus)?) ?:\s?\d[\d.,x ]{0,20}[cem]m\b'
      - '({carcinoma}|\b(cci|cli|cdi)\b)([a-z\s,()-]{0,50}(grade\s\w+( of \w+)?)?[,(]\s?((de|mesurant|measuring)\s)?|(\s[a-z]+){0,4}\s(de|mesurant|measur\w+)\s)\d[\d.,x ]{0,20}[cem]m\b'
      - '\b(foyers|foci)( {invasive}| tumoraux)? (de|mesurant|measuring) \d[\d.,x ]{0,16}([cm]m)?((,| et| and) (de )?\d[\d.,x ]{0,16}[cm]m\b)+'
      - '\bpt[1-4][a-d]? ?\((size )?\d[\d.,x ]{0,16}[cem]m\b'
      - '\btumeur (de|mesur\w+) \d[\d.,x ]{0,16}[cm]m (de|dans son plus) (grand axe|diametre)'
      - '\btaille ?: ?\d[\d.,x ]{0,16}[cm]m( ?[.,;)\n]|$| de grand axe)'
    exclude: [specimen size, metastasis size, node size, metastatic carcinoma, metastatic adenocarcinoma, margin]
    unless: ['metasta|lymph node', '\b(echograph|mammograph|irm\b|scanner|tdm\b|palp|examen (clinique|physique|du sein))']
    uncertain: any
    keep: highest

captions:
  tumor_size:
    fr:
      label: Taille de la tumeur
      description: La plus grande dimension de la tumeur infiltrante.

examples:
  - text: "Tumor size: 2.3 x 1.5 x 1 cm."
    language: en
    expect: {tumor_size: 23}
  - text: "The specimen measures 12 x 8 x 3 cm."
    language: en
    expect: {tumor_size: not stated}
  - text: "Taille tumorale : 1,8 cm."
    language: fr
    expect: {tumor_size: 18}
