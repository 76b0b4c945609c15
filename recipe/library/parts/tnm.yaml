# The pathological T and N, and M. Scans often have the letter O for 0, and l or I for 1.
include: pathology-words

variables:
  t_stage:
    <<: &stage {type: category, unless: ['{other_organs}'], negated: any, uncertain: any, note: first}
    description: Pathological T.
    values:
      T0: {patterns: '\by?p(t[0o]| ?t ?0)(\b|y?p?n)'}
      Tis: {patterns: '\by?p ?tis'}
      T1: {patterns: '\b[ymr]{0,2}p\s?t ?1($|[^s])|\b[ym]?pt ?[li]([abc][12l]?|mi)?(\b|p?n[0-3ox])|\bpt\)?: ?1[a-c]?\b'}
      T2: {patterns: '\b[ymr]{0,2}p\s?t ?2|\bpt\)?: ?2[a-c]?\b'}
      T3: {patterns: '\b[ymr]{0,2}p\s?t ?3|\bpt\)?: ?3[a-c]?\b'}
      T4: {patterns: '\b[ymr]{0,2}p\s?t ?4|\bpt\)?: ?4[a-d]?\b'}
  n_stage:
    <<: *stage
    description: Pathological N.
    values:
      N0:
        patterns:
          - '\by?p n ?0'
          - '(\by?p|p ?t ?([\dl]|is?)(mic?|[a-d][12]?)?( ?\([a-z\d .]+\))?[\s,.;/-]*y?p?)(\(sn\) ?)?n( ?0|o)(\b|p?m|sn|i\b)'
      N1:
        patterns:
          - '(\by?p ?|p ?t ?([\dl]|is?)(mic?|[a-d][12]?)?( ?\([a-z\d .]+\))?[\s,.;/-]*y?p?)(\(sn\) ?)?n ?1($|[^\d+/]|/\D|\+($|[^/]))'
          - '\by?pnl[a-c]?\b|p ?t ?[1-4][a-d]?[\s,.;]*p?n[li][a-c]?(\b|p?m[01ox])'
      N2: {patterns: '(\by?p ?|p ?t ?([\dl]|is?)(mic?|[a-d][12]?)?( ?\([a-z\d .]+\))?[\s,.;/-]*y?p?)(\(sn\) ?)?n ?2($|[^\d+/]|/\D|\+($|[^/]))'}
      N3: {patterns: '(\by?p ?|p ?t ?([\dl]|is?)(mic?|[a-d][12]?)?( ?\([a-z\d .]+\))?[\s,.;/-]*y?p?)(\(sn\) ?)?n ?3($|[^\d+/]|/\D|\+($|[^/]))'}
  m_stage:
    <<: *stage
    description: M1 stands, even if treatment later clears the metastases.
    keep: highest
    values:
      M0:
        patterns:
          - '(\b|[\da-dps])n ?[0-3oxl+](mic?|[a-c])?( ?\([^()]{1,8}\)){0,3}[\s,.;/-]*[cp]?m( ?0|o)\b'
          - '\b[cp]m[0o]\b|(metastas[ie]s|\bp?m\)?)[:.]?\s{1,2}m[0o]\b'
      M1:
        patterns:
          - '(\b|[\da-dps])n ?[0-3oxl+](mic?|[a-c])?( ?\([^()]{1,8}\)){0,3}[\s,.;/-]*[cp]?m( ?1|l)[a-c]?\b'
          - '\bpm[1l][a-c]?\b|(metastas[ie]s|\bp?m\)?)[:.]?\s{1,2}(m1|pm 1)[a-c]?\b'
