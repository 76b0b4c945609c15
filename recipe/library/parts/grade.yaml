# Histological grade, from 1 to 3.
include: pathology-words

variables:
  grade:
    type: category
    description: Histological grade.
    terms: [grade, grade histologique, grade histopronostique, SBR, elston ellis, elston et ellis, nottingham, bloom richardson]
    exclude: [nuclear grade, grade nucléaire, mitotic grade, architectural grade, high grade, low grade, intermediate grade,
              haut grade, bas grade, situ grade, situ de grade, dcis grade, ccis de grade, intracanalaire de grade,
              nottingham score, sbr score, richardson score, nottingham histologic score]
    unless: ['{other_organs}', '\b(toxicit|effets?|side effect|neutropeni|neuropath|mucosit|mucite|astheni|diarrh|nause|anemi|thrombo|cutane|tolerance|\w*penie|\w*penia|\w*toxicit|vomiss|dermit|radiodermit|main.pied)']
    near: ['carcinom|cancer|tumou?r|tumeur|histolog|histopronos|\b(sbr|cci|cli|cdi|idc)\b|elston|nottingham|bloom|\bgrade ?:|pt\d',
           '\b(erratum|lire|corrige\w*|rectifi\w+|amended|corrected|should read)\b']
    uncertain: any
    note: first
    values:
      "1": {after: ['^\W{0,4}(grade\W{1,3})?g?(1|i)($|[^\w+-]|-[^i\d])'], patterns: '({invasive}|{carcinoma}|\b(cci|cdi|idc)|pt\d[a-d]? ?p?n[0-3x][a-c]?( ?m[01x])?)\W{1,3}g(1|i)\b'}
      "2": {after: ['^\W{0,4}(grade\W{1,3})?g?(2|ii)($|[^\w+-]|-[^i\d])'], patterns: '({invasive}|{carcinoma}|\b(cci|cdi|idc)|pt\d[a-d]? ?p?n[0-3x][a-c]?( ?m[01x])?)\W{1,3}g(2|ii)\b'}
      "3": {after: ['^\W{0,4}(grade\W{1,3})?g?(3|iii)($|[^\w+/-]|/[^4i]|/iii|-[^i\d])'], patterns: '({invasive}|{carcinoma}|\b(cci|cdi|idc)|pt\d[a-d]? ?p?n[0-3x][a-c]?( ?m[01x])?)\W{1,3}g(3|iii)\b'}
