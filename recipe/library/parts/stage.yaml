description: The stage group as it is written, and the T and N that are not said to be pathological.
version: "1.0"
include: tnm

variables:
  stage:
    type: category
    description: The cancer's overall stage group.
    unless: ['{other_organs}', 'fibros|cirrho|hepatit|steato|activity|duke|astler|kidney disease|renal (disease|failure)|\bckd\b',
             'insuffisance|ulcer\b|escarre|bpco|copd|nyha|dyspn|\bgold\b']
    near: ['(carcin|sarc|lymph|melan|myel|semin|blast|theli)om|cancer|tumou?r|tumeur|neopla|malign|metasta|ajcc|figo|uicc|tnm|patholog',
           '\b[cpy]*t ?[1-4]|\b[cp]?n[0-3x]|^\W*(overall )?sta[gd]e ?:']
    exclude: [t stage, n stage, m stage, pt stage, pn stage, pm stage, end stage]
    skip_sections: [clinical information]
    negated: any
    uncertain: any
    note: first
    values:
      I: {patterns: '\bp?sta[gd]e( group\w*| clinique| pathologique)?( \(?(figo|ajcc|uicc)\)?)?[ :=]+p?(i ?([abc][12]?)?|1[abc][12]?)($|[^\w+-])'}
      II: {patterns: '\bp?sta[gd]e( group\w*| clinique| pathologique)?( \(?(figo|ajcc|uicc)\)?)?[ :=]+p?((ii|il|ll) ?([abc][12]?)?|(2|11)[abc][12]?)($|[^\w+-]|-[abc]\b)'}
      III: {patterns: '\bp?sta[gd]e( group\w*| clinique| pathologique)?( \(?(figo|ajcc|uicc)\)?)?[ :=]+p?((iii|ill|lll) ?([abc][12]?)?|(3|111)[abc][12]?)($|[^\w+-]|-[abc]\b)'}
      IV: {patterns: '\bp?sta[gd]e( group\w*| clinique| pathologique)?( \(?(figo|ajcc|uicc)\)?)?[ :=]+p?(iv|4) ?[abc]?\b'}

  # "T3 N1": the pathologist's, in a report, and often the clinician's in a letter.
  unprefixed_t:
    <<: &unprefixed {type: category, hidden: true, negated: any, uncertain: any, note: first,
                     unless: ['{other_organs}', '\b(irm|mri|sequences?|weighted|ponderation)\b'], skip_sections: [clinical information]}
    values:
      T1: {patterns: '\bt ?[1l]([a-c][12]?)?[\s,.;/]*p?n( ?[0-3x]|[ol][a-c]?[\s,.;]*[pc]?m)|(sta[gd]e|staging|tnm|\(p?t\)|pathologic\w* t|tumou?r:|invasion:)\W{0,5}t[1il]([a-c][12]?)?\b'}
      T2: {patterns: '\bt ?2([a-c][12]?)?[\s,.;/]*p?n( ?[0-3x]|[ol][a-c]?[\s,.;]*[pc]?m)|(sta[gd]e|staging|tnm|\(p?t\)|pathologic\w* t|tumou?r:|invasion:)\W{0,5}t2([a-c][12]?)?\b'}
      T3: {patterns: '\bt ?3[a-c]?[\s,.;/]*p?n( ?[0-3x]|[ol][a-c]?[\s,.;]*[pc]?m)|(sta[gd]e|staging|tnm|\(p?t\)|pathologic\w* t|tumou?r:|invasion:)\W{0,5}t3[a-c]?\b'}
      T4: {patterns: '\bt ?4[a-d]?[\s,.;/]*p?n( ?[0-3x]|[ol][a-c]?[\s,.;]*[pc]?m)|(sta[gd]e|staging|tnm|\(p?t\)|pathologic\w* t|tumou?r:|invasion:)\W{0,5}t4[a-d]?\b'}
  unprefixed_n:
    <<: *unprefixed
    values:
      N0: {patterns: '(\bt ?[1-4l]([a-d][12]?)?[\s,.;/]*|(\(p?n\)|pathologic\w* n)\W{1,3})n( ?0|o ?([\n.,;)]|$|[pc]?m ?[01oxl]))|\bpn: ?0\b'}
      N1: {patterns: '(\bt ?[1-4l]([a-d][12]?)?[\s,.;/]*|(\(p?n\)|pathologic\w* n|nodes:)\W{1,3})n( ?1|[li][a-c]?(\b|m))|\bpn: ?1[a-c]?\b'}
      N2: {patterns: '(\bt ?[1-4l]([a-d][12]?)?[\s,.;/]*|(\(p?n\)|pathologic\w* n|nodes:)\W{1,3})n ?2|\bpn: ?2[a-c]\b'}
      N3: {patterns: '(\bt ?[1-4l]([a-d][12]?)?[\s,.;/]*|(\(p?n\)|pathologic\w* n|nodes:)\W{1,3})n ?3|\bpn: ?3[a-c]\b'}
  clinical_t:
    <<: &clinical {type: category, hidden: true, negated: any, uncertain: any, note: first, unless: ['{other_organs}']}
    values:
      T1: {patterns: '\b[cu]t1([a-c]|\b|c?n)|\bclinical(ly| stage)?\W+t1'}
      T2: {patterns: '\b[cu]t2([a-c]|\b|c?n)|\bclinical(ly| stage)?\W+t2'}
      T3: {patterns: '\b[cu]t3([a-c]|\b|c?n)|\bclinical(ly| stage)?\W+t3'}
      T4: {patterns: '\b[cu]t4([a-d]|\b|c?n)|\bclinical(ly| stage)?\W+t4'}
  clinical_n:
    <<: *clinical
    values:
      N0: {patterns: '(\bc|\b[cu]t[1-4][a-d]?[\s,]*[cu]?)n[0o](\b|c?m)'}
      N1: {patterns: '(\bc|\b[cu]t[1-4][a-d]?[\s,]*[cu]?)n1[a-c]?($|[^\w-]|c?m)'}
      N2: {patterns: '(\bc|\b[cu]t[1-4][a-d]?[\s,]*[cu]?)n2[a-c]?($|[^\w-]|c?m)'}
      N3: {patterns: '(\bc|\b[cu]t[1-4][a-d]?[\s,]*[cu]?)n3[a-c]?($|[^\w-]|c?m)'}

captions:
  stage:
    fr:
      label: Stade
      description: Le stade global du cancer.

examples:
  - text: "Adenocarcinoma of the colon, AJCC stage IIIB."
    language: en
    expect: {stage: III}
  - text: "Chronic kidney disease stage 3."
    language: en
    expect: {stage: not stated}
  - text: "Adénocarcinome bronchique de stade IV."
    language: fr
    expect: {stage: IV}
