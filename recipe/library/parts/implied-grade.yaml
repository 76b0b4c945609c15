description: The grade that differentiation or a kidney's nuclear grade gives, where no histological grade is written.
version: "1.0"
include: grade

variables:
  differentiation:
    type: category
    hidden: true
    unless: ['{other_organs}', 'gleason|prostat|astrocyt|gliom|neuro.?endocrin|thyroid']
    skip_sections: [clinical information]
    uncertain: any
    note: first
    values:
      well: {patterns: '\bwell\W+differen|\bbien differenci'}
      well to moderately: {patterns: '\b(well\W+(differentiated\W+)?to\W+moderate(ly)?|moderately\W+to\W+well)\W+differen|\bbien a (moyenne|modere)ment differenci'}
      moderately: {patterns: '\bmoderate(ly)?\W+(well\W+)?differen|\b(moyenne|modere)ment differenci'}
      moderately to poorly: {patterns: '\b(moderate(ly)?\W+(differentiated\W+)?(to\W+)?(focally\W+)?poorly|poorly\W+to\W+moderately)\W+differen|\b(moyenne|modere)ment a peu differenci'}
      poorly: {patterns: '\bpoorly\W+differen|\b(peu|mal|faiblement) differenci'}
  renal_nuclear_grade:
    type: category
    hidden: true
    follows: ['renal|kidney|nephrectom|\brein\b']
    skip_sections: [clinical information]
    uncertain: any
    note: first
    keep: highest
    values:
      "1": {patterns: '(nuclear\W+grade|grade nucleaire)\W{1,4}g?(1|i)($|[^\w -]| [^it])'}
      "2": {patterns: '(nuclear\W+grade|grade nucleaire)\W{1,4}g?(2|ii|11|il|ll)($|[^\w-])'}
      "3": {patterns: '(nuclear\W+grade|grade nucleaire)\W{1,4}g?(3|iii|111|ill|lll)($|[^\w-])'}
      "4": {patterns: '(nuclear\W+grade|grade nucleaire)\W{1,4}g?(4|iv)\b'}
  grade:
    derive:
      - {value: 1, when: {renal_nuclear_grade: 1}}
      - {value: 2, when: {renal_nuclear_grade: 2}}
      - {value: 3, when: {renal_nuclear_grade: 3}}
      - {value: 4, when: {renal_nuclear_grade: 4}}
      - {value: 1, when: {differentiation: well}}
      - {value: 2, when: {differentiation: moderately}}
      - {value: 3, when: {differentiation: poorly}}

examples:
  - text: "Poorly differentiated adenocarcinoma."
    language: en
    expect: {grade: 3}
  - text: "Adénocarcinome bien différencié."
    language: fr
    expect: {grade: 1}
