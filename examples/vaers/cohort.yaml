# Six symptoms in vaccine reports. The seeds are enough to run it. If the site has an event table, a patient with an
# event named as the criterion is a positive example, and one with only `coded` is a negative one.
name: vaers-symptoms
task: cohort
language: en
criteria:
  fever:
    learn:
      event: fever
      coded: coded
      positive:
        terms: [fever*, febrile, pyrexi*, hyperpyrexi*, hyperthermi*, fevr, low grade temp*]
        patterns:
          - '\b(elevated|increased?|high|raised|spik\w+|ran|running|slight|mild|elev|inc|rise|elevation)( an?| in| of| body)* temp(erature)?s?\b'
          - '\btemp(erature)?s?( was| is)? (elevat|increas|spik|rose|went up)\w*'
          - '\b(temp\w*|t|tmax|t-max)\b[^\d\n]{0,20}(10[0-7]|99\.[5-9]|3[89]|4[01])\b'
          - '\bt(max)?10[0-7]\b'
          - '\b(10[0-7]|3[89]|40)(\.\d)? temp'
          - '\b(temp\w*|t)\b[^\d\n]{0,20}(10[0-7]f|3[89]c|40c)\b'
          - '\b10[0-7](\.\d)? ?(°|deg\w*|f\b)'
          - '\b(3[89]|4[01])([.,]\d)? ?(°|deg\w*)? ?(c|celsius|centigrade)\b'
        exclude: [hay fever, yellow fever, scarlet fever, rheumatic fever, typhoid fever, fever blister, fever reducer,
                  febrile seizure, febrile convulsion, spotted fever, q fever]
        uncertain: any
        family: any
  seizure:
    learn:
      event: seizure
      coded: coded
      positive:
        terms: [seiz*, siez*, sezur*, convuls*, status epilepticus, epileptic, grand mal, petit mal, tonic clonic, infantile spasm, sz,
                postictal, post ictal]
        uncertain: any
        family: any
  hives:
    learn:
      event: hives
      coded: coded
      positive:
        terms: [hive, urtic*, uticar*, welt, whelp, welp, wheal]
        uncertain: any
        family: any
  vomiting:
    learn:
      event: vomiting
      coded: coded
      positive:
        terms: [vomit*, vommit*, emesis, hematemesis, threw up, throw up, throwing up, thrown up]
        patterns: ['\bn ?[/&+] ?v\b']
        uncertain: any
        family: any
  fainting:
    learn:
      event: fainting
      coded: coded
      positive:
        terms: [fainted, fainting, syncop*, synchop*, passed out, passing out, blacked out, vasovagal, vaso vagal,
                vagal reaction, vagal response, vagal episode]
        patterns: ['\b(appeared|seemed|began|started) to faint\b']
        uncertain: any
        family: any
  breathlessness:
    learn:
      event: breathlessness
      coded: coded
      positive:
        terms: [dyspn*, dypsn*, sob, short of breath, shortness of breath, shortness of air, breathless*, out of breath,
                gasping for air, gasping for breath, orthopnea]
        patterns:
          - '\b(difficult\w*|diff|trouble|problems?|hard time|labou?red|hard to|unable to|struggl\w+)( in| with| of| to)? (\w+ (and|or|&) )?breath\w*'
          - '\b(difficulty|trouble|unable to|could not|couldn.?t|cannot|can.?t) (catch|tak|get)\w* (\w+ ){0,2}breath\b'
          - '\b(could not|couldn.?t|cannot|can.?t) breathe?\b'
          - '\bbreathing (difficult\w*|problems?|trouble)'
        uncertain: any
        family: any
