# The stage group as it is written, and the T, N and M that are not said to be pathological.
include: tnm

variables:
  stage:
    type: category
    description: The stage group, as it is written.
    unless: ['{other_organs}', 'fibros|cirrho|kidney disease|renal (disease|failure)|ckd|insuffisance|ulcer|hepatitis|escarre']
    negated: any
    uncertain: any
    note: first
    values:
      I: {patterns: '\bp?sta[gd]e( group\w*)?\W{1,3}p?(i|1) ?([abc][12]?)?\b'}
      II: {patterns: '\bp?sta[gd]e( group\w*)?\W{1,3}p?(ii|2) ?([abc][12]?)?\b'}
      III: {patterns: '\bp?sta[gd]e( group\w*)?\W{1,3}p?(iii|3) ?([abc][12]?)?\b'}
      IV: {patterns: '\bp?sta[gd]e( group\w*)?\W{1,3}p?(iv|4) ?([abc][12]?)?\b'}
  unprefixed_t:
    <<: &hidden {type: category, hidden: true, negated: any, uncertain: any, note: first}
    values:
      T1: {patterns: '\bt[1il][a-c]?[ ,]*p?n[0-3ox]|(stage|staging|tnm)\W{1,4}t[1il][a-c]?\b'}
      T2: {patterns: '\bt2[a-c]?[ ,]*p?n[0-3oxl]|(stage|staging|tnm)\W{1,4}t2[a-c]?\b'}
      T3: {patterns: '\bt3[a-c]?[ ,]*p?n[0-3oxl]|(stage|staging|tnm)\W{1,4}t3[a-c]?\b'}
      T4: {patterns: '\bt4[a-d]?[ ,]*p?n[0-3oxl]|(stage|staging|tnm)\W{1,4}t4[a-d]?\b'}
  unprefixed_n:
    <<: *hidden
    values:
      N0: {patterns: '\bt[1-4il][a-d]?[ ,]*n[0o]'}
      N1: {patterns: '\bt[1-4il][a-d]?[ ,]*n[1l]'}
      N2: {patterns: '\bt[1-4il][a-d]?[ ,]*n2'}
      N3: {patterns: '\bt[1-4il][a-d]?[ ,]*n3'}
