# T, N and M. Only the pathological stage is read for T and N. Scans often have the letter O for 0.
include: pathology-words

variables:
  t_stage:
    <<: &stage {type: category, unless: ['{other_organs}'], negated: any, uncertain: any, note: first}
    description: Pathological T.
    values:
      T0: {patterns: '\by?p(t[0o]| ?t ?0)(\b|y?p?n)'}
      Tis: {patterns: '\by?p ?tis'}
      T1: {patterns: '\b[ymr]{0,2}p ?t ?1($|[^s])'}
      T2: {patterns: '\b[ymr]{0,2}p ?t ?2'}
      T3: {patterns: '\b[ymr]{0,2}p ?t ?3'}
      T4: {patterns: '\b[ymr]{0,2}p ?t ?4'}
  n_stage:
    <<: *stage
    description: Pathological N.
    values:
      N0: {patterns: '\by?p n ?0|(\by?p|p ?t ?(\d|is)(mic?|[a-d])?( ?\([a-z\d .]+\))?[ ,;/-]*y?p?)(\(sn\) ?)?n( ?0|o)(\b|m|sn|i\b)'}
      N1: {patterns: '(\by?p ?|p ?t ?(\d|is)(mic?|[a-d])?( ?\([a-z\d .]+\))?[ ,;/-]*y?p?)(\(sn\) ?)?n ?1($|[^\d+/]|/\D|\+($|[^/]))'}
      N2: {patterns: '(\by?p ?|p ?t ?(\d|is)(mic?|[a-d])?( ?\([a-z\d .]+\))?[ ,;/-]*y?p?)(\(sn\) ?)?n ?2($|[^\d+/]|/\D|\+($|[^/]))'}
      N3: {patterns: '(\by?p ?|p ?t ?(\d|is)(mic?|[a-d])?( ?\([a-z\d .]+\))?[ ,;/-]*y?p?)(\(sn\) ?)?n ?3($|[^\d+/]|/\D|\+($|[^/]))'}
  m_stage:
    <<: *stage
    description: M1 stands, even if treatment later clears the metastases.
    keep: highest
    values:
      M0: {patterns: 'n ?[0-3ox+](mic?|[a-c])?( ?\([^()]{1,8}\)){0,3}[ ,;/-]*[cp]?m( ?0|o)\b'}
      M1: {patterns: 'n ?[0-3ox+](mic?|[a-c])?( ?\([^()]{1,8}\)){0,3}[ ,;/-]*[cp]?m ?1[a-c]?\b'}
