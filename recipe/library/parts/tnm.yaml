# T, N and M. Only the pathological stage is read for T and N. Scans often have the letter O for 0.
include: pathology-words

variables:
  t_stage:
    <<: &stage {type: category, unless: ['{other_organs}'], negated: any, uncertain: any, note: first}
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
    values:
      M0: {patterns: 'n[0-3ox+][a-c]?(\([^()]{1,6}\))?[ ,]*[cp]?m[0o]\b'}
      M1: {patterns: 'n[0-3ox+][a-c]?(\([^()]{1,6}\))?[ ,]*[cp]?m1\b'}
