description: Tumour around a nerve.
version: "1.0"
task: variables

variables:
  perineural_words:
    type: presence
    hidden: true
    patterns:
      - '\bperi.?neural\W*((and|or|and/or)\s([\w-]+\s){1,2}|space\s|tumou?r\s)?(invasi|infiltrat|spread|involvement|extension|growth)\w*'
      - '\b(engainement|envahissement|infiltration|invasion|extension)s?( (\w+ )?(et|ou|ni))? peri.?(nerveu|neural)\w*'
    unless: ['perineural invasion ?:']  # a field's label, which a scan can part from its answer
  perineural_invasion:
    type: category
    description: Whether the tumour shows perineural invasion, around a nerve.
    patterns: ['\bperi.?neural( invasion)? ?:', '\binvasion,? perineural ?:']
    prevails: "yes"
    values:
      "no": {after: ['^\W{0,6}(\(select one\)\W+)?(absent|not\W+(ident\w*|\w+fied|present|seen|observed|noted|found|detected)|no|none|negative)\b']}
      "yes": {after: ['^\W{0,6}(\(select one\)\W+)?(present|identified|yes|positive|seen|observed|focal\w*|extensive\w*|multifocal)\b']}
    derive:
      - {value: "yes", when: {perineural_words: "yes"}}
      - {value: "no", when: {perineural_words: "no"}}

captions:
  perineural_invasion:
    fr:
      label: Engainement périnerveux
      description: La tumeur s'étend autour d'un nerf.

examples:
  - text: "Perineural invasion is present."
    language: en
    expect: {perineural_invasion: "yes"}
  - text: "Perineural invasion: not identified."
    language: en
    expect: {perineural_invasion: "no"}
  - text: "Présence d'engainements périnerveux."
    language: fr
    expect: {perineural_invasion: "yes"}
  - text: "Pas d'embole ni d'engainement périnerveux."
    language: fr
    expect: {perineural_invasion: "no"}
