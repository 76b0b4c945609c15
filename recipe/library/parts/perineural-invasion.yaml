# Tumour around a nerve.
task: variables

variables:
  perineural_words:
    type: presence
    hidden: true
    patterns:
      - '\bperi.?neural\W*((and|or|and/or)\s([\w-]+\s){1,2}|space\s|tumou?r\s)?(invasi|infiltrat|spread|involvement|extension|growth)\w*'
      - '\b(engainement|envahissement|infiltration|invasion|extension)s?( (\w+ )?(et|ou|ni))? peri.?(nerveu|neural)\w*'
  perineural_invasion:
    type: category
    description: Where no field gives the answer, it comes from the words that affirm or deny it.
    patterns: ['\bperi.?neural( invasion)? ?:', '\binvasion,? perineural ?:']
    prevails: "yes"
    values:
      "no": {after: ['^\W{0,3}(absent|not\W+\w+fied|not\W+(present|seen)|no|none|negative)\b']}
      "yes": {after: ['^\W{0,3}(present|identified|yes|positive)\b']}
    derive:
      - {value: "yes", when: {perineural_words: "yes"}}
      - {value: "no", when: {perineural_words: "no"}}
