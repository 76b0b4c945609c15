# The pathologist's measure of the tumour.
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
      - '({invasive} (\w+ )?{carcinoma}|{carcinoma} (\w+ )?{invasive}|\b(cci|cli|cdi)\b)( \(\w+\))?( du sein \w+)?(,? (de )?grade \w+)?,? \(?(de |mesurant |measuring |measures )?\d[\d.,x ]{0,16}[cm]m\b((,| et| and) (de )?\d[\d.,x ]{0,16}[cm]m\b)*'
      - '\b(foyers|foci)( {invasive}| tumoraux)? (de|mesurant|measuring) \d[\d.,x ]{0,16}([cm]m)?((,| et| and) (de )?\d[\d.,x ]{0,16}[cm]m\b)+'
      - '\bpt[1-4][a-d]? ?\(\d[\d.,x ]{0,16}[cm]m\b'
      - '({carcinoma}|\b(cci|cli|cdi)\b)[^.:;\d]{0,60}\b(de|mesurant) \d[\d.,x ]{0,16}[cm]m (de|dans son plus) (grand axe|diametre)'
      - '\btumeur (de|mesur\w+) \d[\d.,x ]{0,16}[cm]m (de|dans son plus) grand axe'
      - '\btaille ?: ?\d[\d.,x ]{0,16}[cm]m( ?[.,;)\n]|$| de grand axe)'
    unless: ['\b(echograph|mammograph|irm\b|scanner|tdm\b|palp|examen (clinique|physique|du sein))']
    uncertain: any
    keep: highest
