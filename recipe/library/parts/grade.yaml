description: Histological grade, from 1 to 4, in the organ's own system.
version: "1.0"
# Scans often have l or 1 for the I of a Roman numeral.
include: pathology-words

variables:
  grade:
    type: category
    description: Histological grade. The highest, if specimens differ.
    terms: [grade, grade histologique, grade histopronostique, SBR, elston ellis, elston et ellis, nottingham, bloom richardson,
            fuhrman, furhman, isup]
    exclude: [nuclear grade, grade nucléaire, mitotic grade, architectural grade, high grade, low grade, intermediate grade, haut grade, bas grade, situ grade,
              situ de grade, dcis grade, ccis de grade, intracanalaire de grade, nottingham score, sbr score, richardson score,
              nottingham histologic score, grade group]
    unless: ['{other_organs}', 'gleason|hepatitis|fibros[ie]s?\b|steato|inflammat|activity|regression|intraepithel|varices',
             '\b(toxicit|effets?|side effect|neutropeni|neuropath|mucosit|mucite|astheni|diarrh|nause|anemi|thrombo|cutane|tolerance|\w*penie|\w*penia|\w*toxicit|vomiss|dermit|radiodermit|main.pied)']
    near: ['(carcin|cyt|gli|sarc|blast|gi|lymph|melan)om|cancer|tumou?r|tumeur|histolog|histopronos|\b(sbr|cci|cli|cdi|idc|who|oms|figo|isup|fnclcc)\b|elston|nottingham|bloom',
           'fu[hr]+m[ae]n|edmond?son|differen[tc]i|\bgrade ?:|pt\d', '\b(erratum|lire|corrige\w*|rectifi\w+|amended|corrected|should read)\b']
    skip_sections: [clinical information]
    uncertain: any
    note: first
    keep: highest
    values:
      "1": {after: ['^\W{0,4}((nuclear|grade|is|differentiation)\W{1,3})*g?(1|i)($|[^\w+ -]| [^it]|-[^i\d])'], patterns: '({invasive}|{carcinoma}|\b(cci|cdi|idc)|pt\d[a-d]? ?p?n[0-3x][a-c]?( ?m[01x])?)\W{1,3}g(1|i)\b'}
      "2": {after: ['^\W{0,4}((nuclear|grade|is|differentiation)\W{1,3})*g?(2|ii|11|il|ll)($|[^\w+ -]| [^t]| t[^o]|-[^i\d])'], patterns: '({invasive}|{carcinoma}|\b(cci|cdi|idc)|pt\d[a-d]? ?p?n[0-3x][a-c]?( ?m[01x])?)\W{1,3}g(2|ii)\b'}
      "3": {after: ['^\W{0,4}((nuclear|grade|is|differentiation)\W{1,3})*g?(3|iii|111|ill|lll)($|[^\w+ -]| [^t]| t[^o]|-[^i\d])'], patterns: '({invasive}|{carcinoma}|\b(cci|cdi|idc)|pt\d[a-d]? ?p?n[0-3x][a-c]?( ?m[01x])?)\W{1,3}g(3|iii)\b'}
      "4": {after: ['^\W{0,4}((nuclear|grade|is|differentiation)\W{1,3})*g?(4|iv)\b']}

captions:
  grade:
    fr:
      label: Grade
      description: Grade histologique. Le plus élevé, si les prélèvements diffèrent.

examples:
  - text: "Invasive carcinoma, histologic grade 2."
    language: en
    expect: {grade: 2}
  - text: "Carcinome infiltrant de grade III."
    language: fr
    expect: {grade: 3}
  - text: "Neutropénie de grade 3 après la deuxième cure."
    language: fr
    expect: {grade: not stated}
