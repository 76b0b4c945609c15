description: The pathological T and N, and M.
version: "1.0"
# Scans often have the letter O for 0, and l or I for 1.
include: pathology-words

variables:
  t_stage:
    <<: &stage {type: category, unless: ['{other_organs}'], negated: any, uncertain: any, note: first}
    description: The tumour's pathological T stage (pT), by its size and how far it invades.
    values:
      T0: {patterns: '\by?p(t[0o]| ?t ?0)(\b|y?p?n)'}
      Tis: {patterns: '\by?p ?tis'}
      # "PT 13" is a clotting time, and "pt 2 days ago" is a patient.
      T1:
        patterns:
          - '\b[ymr]{0,2}p\s?t(1($|[^\ds])| 1([a-d]\b|[a-d]?\W*p?\s?n ?[0-3oxl]\b| ?[,)\n]|\.\D))'
          - '\b[ym]?p(tl|t ?[li][abc][12l]?)(\b|p?n[0-3ox])|\bpt ?i[ ,]+p?n[0-3x]\b'
      T2:
        patterns:
          - '\b[ymr]{0,2}p\s?t(2($|[^\ds])| 2([a-d]\b|[a-d]?\W*p?\s?n ?[0-3oxl]\b| ?[,)\n]|\.\D))'
      T3:
        patterns:
          - '\b[ymr]{0,2}p\s?t(3($|[^\ds])| 3([a-d]\b|[a-d]?\W*p?\s?n ?[0-3oxl]\b| ?[,)\n]|\.\D))'
      T4:
        patterns:
          - '\b[ymr]{0,2}p\s?t(4($|[^\ds])| 4([a-d]\b|[a-d]?\W*p?\s?n ?[0-3oxl]\b| ?[,)\n]|\.\D))'
  n_stage:
    <<: *stage
    description: The pathological N stage (pN), by the metastases in regional lymph nodes.
    values:
      N0:
        patterns:
          - '\by?p n ?0'
          - '(\by?p|p ?t( ?\d|l|is|i[a-c])(mic?|[a-d][12]?)?( ?\([a-z\d .]+\))?[\s,.;/-]*y?p?)(\(sn\) ?)?n( ?0|o)(\b|p?m|sn|i\b)'
      N1:
        patterns:
          - '(\by?p ?|p ?t( ?\d|l|is|i[a-c])(mic?|[a-d][12]?)?( ?\([a-z\d .]+\))?[\s,.;/-]*y?p?)(\(sn\) ?)?n ?1($|[^\d+/]|/\D|\+($|[^/]))'
          - '\by?pnl[a-c]\b|(\(|(\(pn\)|stage|pathologic)\W{1,3})pnl\b|p ?t ?[1-4][a-d]?[\s,.;]*p?n[li][a-c]?(\b|p?m[01ox])'
      N2: {patterns: '(\by?p ?|p ?t( ?\d|l|is|i[a-c])(mic?|[a-d][12]?)?( ?\([a-z\d .]+\))?[\s,.;/-]*y?p?)(\(sn\) ?)?n ?2($|[^\d+/]|/\D|\+($|[^/]))'}
      N3: {patterns: '(\by?p ?|p ?t( ?\d|l|is|i[a-c])(mic?|[a-d][12]?)?( ?\([a-z\d .]+\))?[\s,.;/-]*y?p?)(\(sn\) ?)?n ?3($|[^\d+/]|/\D|\+($|[^/]))'}
  m_stage:
    <<: *stage
    description: The M stage, by distant metastases. M1 stands, even if treatment later clears them.
    keep: highest
    values:
      M0:
        patterns:
          - '(\b|\d[a-d]?|p|tis|t[lx][a-c]?)n ?[0-3oxl+](mic?|[a-c])?( ?\([^()]{1,8}\)){0,3}[\s,.;/-]*[cp]?m( ?0|o)\b'
          - '\b(cm0|pm[0o])\b|(metastas[ie]s|\bp?m\)?)[:.]?\s{1,2}m[0o]\b'
      M1:
        patterns:
          - '(\b|\d[a-d]?|p|tis|t[lx][a-c]?)n ?[0-3oxl+](mic?|[a-c])?( ?\([^()]{1,8}\)){0,3}[\s,.;/-]*([cp]?m ?1|pml)[a-c]?\b'
          - '\bpm(1[a-c]?|l[a-c])\b|\(pm\)\W{1,3}pml\b|(metastas[ie]s|\bp?m\)?)[:.]?\s{1,2}(m1|pm 1)[a-c]?\b'

captions:
  t_stage:
    en: T stage
    fr:
      label: Stade T
      description: Le pT, selon la taille de la tumeur et son extension.
  n_stage:
    en: N stage
    fr:
      label: Stade N
      description: Le pN, selon les métastases des ganglions régionaux.
  m_stage:
    en: M stage
    fr:
      label: Stade M
      description: Selon les métastases à distance. M1 le reste, même si elles disparaissent sous traitement.

examples:
  - text: "Pathologic stage: pT2 pN1a M0."
    language: en
    expect: {t_stage: T2, n_stage: N1, m_stage: M0}
  - text: "MRI: the lesion is bright on T2 images."
    language: en
    expect: {t_stage: not stated}
  - text: "Classification : pT3 N2 M1."
    language: fr
    expect: {t_stage: T3, n_stage: N2, m_stage: M1}
