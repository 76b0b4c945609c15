description: Positive and examined lymph nodes, added up over the specimens of a report.
version: "1.0"
# `\s` and `\W+` stand for a space, since scans break a line anywhere, and may put a stop there.
include: pathology-words

lists:
  node: [node, lymphnode, lymphonode, ln, sln, ganglion, adénopathie, gg, gs]
  involved: [positive, involved, positif, envahi, atteint, métastatique, infiltré, infiltrée, affecté, atteinte, envahie,
             tumoral, tumoraux]
  number: [one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen,
           sixteen, seventeen, eighteen, nineteen, twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety,
           single, zero, un, deux, trois, quatre, cinq, sept, huit, neuf, dix, onze, douze, treize, quatorze, quinze, seize, vingt, trente, quarante]
  of_node: [lymph, iymph, axilla, ipsilateral, sampled, removed, recovered, submitted,
            sentinel, sentinal, axillary, regional, examined, additional, total, non, nonsentinel, intramammary,
            left, right, dissected, benign, reactive, lymphatique, axillaire, sentinelle, examiné, prélevé, retiré, isolé,
            analysé, réséqué, enlevé, identified, retrieved, harvested, found, retrouvé, régionaux, extrait, disséqué, étudié]
  spared: [negative, benign, uninvolved, reactive, unremarkable, tumor free, tumour free, négatif, indemne, sain, libre, bénin,
           non envahi, non métastatique]
  no_node: [none, aucun, zero]
  disease: [tumor, tumour, carcinoma, adenocarcinoma, malignan*, metasta*, neoplas*, cancer, melanoma]

variables:
  positive_nodes:
    type: count
    description: How many lymph nodes hold a metastasis, over all the specimens of a report.
    plausible: [0, 90]
    keep: sum
    negated: any
    uncertain: any
    note: first
    follows: ['nod(es?|al|s)\b|lymph|gangli|adenopath|curage|metastatic|m[ai]crometasta|sentinel|number|\b(s?lns?|gg|gs|level)\b',
              '(\b|p|t\d[a-d]?)n ?[\dli]|\bpno|\d ?(n|gs|gg) ?[+-]']
    # For the whole report: "Number of nodes positive: 3".
    overall:
      - '\b(number\w*|no\.?|#)\W+(of\W+)?({of_node}\W+)*({node}\W+)?(positive|(metastatically\W+)?involved|metastatic|(with|containing)\W+(metasta\w+|tumou?r|carcinoma))(\W+({of_node}\W+)*{node})?(\s(for|by)\s\w+|\s(disease|carcinoma|tumou?r))?(/total number (of )?nodes \w+)?([\s:=.]+|\sis\s)(specify\W+)?(\d\d?|o|none|{number})\b( ?/ ?\d+\b)?'
      - '\bnombre (total )?de ganglions ({of_node} )*{involved}[ :=]+\d\d?\b( ?/ ?\d+\b)?'
      - '{node}\s(positive|involved) ?[:=] ?(\d\d?|o)\b( ?/ ?\d+\b)?'
      - '\b(total )?(positive|involved|metastatic)\s({of_node}\s)*{node} ?[:=] ?\d\d?\b( ?/ ?\d+\b)?'
      - '(\by?p ?|t ?\d[a-d]?[ ,]*y?p?)n ?[0-3oli][a-c]?(mi)?,? ?(\(sn\) ?)?[(\[]\d\d? ?/ ?\d+'
      - '\b(total|all)\s([a-z]+\s){0,3}{node}( count)? ?[:=(]\s?\d\d? ?/ ?\d+'
      - '\bpn ?[0-3ol][a-c]?[,.]? \d\d? ?/ ?\d+'
    # The synoptic report counts macrometastases, then micrometastases. Isolated tumour cells do not count.
    added:
      - '\bwith macrometastas[ie]s( ?\([^()]{0,40}\))?[ :=]+(\d\d?|o)\b[ .\n-]*(number of )?(\w+ )?(nodes )?with micrometastas[ie]s( ?\([^()]{0,90}\))?[ :=]+(\d\d?|o)\b'
      - '\bwith macrometastas[ie]s( ?\([^()]{0,40}\))?[ :=]+[1-9]\d?\b'
    # For one specimen: "two of ten lymph nodes", "(2/10)", "2N+/14", "2 ganglions sur 14".
    fraction:
      - '\b(grade|score|gleason)[^.(/]{0,20}\( ?\d\d? ?/ ?\d+ ?\)'  # for `exclude` to cancel
      - '\( ?(\d\d?|o)( ?/ ?| of | out of )\d{1,3} ?\)'
      - '(\b\d\d?|{number}([\s-]+{number})?)( ?\(\d+\))?\s({involved}\s)?(out\s)?of\W+(the\s|a total of\s)?(\d+|{number}([\s-]+{number})?)( ?\(\d+\))?\)?\.?\s([a-z-]+\.?\s){0,3}{node}'
      - '\b(\d\d?|o) ?/ ?\d+\)?,?\s((of\s)?[a-z-]+ ){0,3}(lymph\W+)?{node}'
      - '{node}[^\d.#(]{0,50}?[\s:(](\d\d?|o) ?/ ?\d+\b'
      - '(\b\d\d?|{number})( ?\(\d+\))?\s({of_node}[\s-])*{node},?\s(is\s|are\s)?(positive\sfor|with\smetastatic|involved\sby)'
      - '\bn ?(\d\d? ?\+|\+ ?\(?\d\d?) ?/ ?\d\d?'
      - '\b\d\d? ?(n|gs|gg) ?\+ ?(/|sur) ?\d\d?'
      - '(\b\d\d?|{number}) {node}( {of_node}| {involved}| {spared})* (sur|parmi) (les )?(\d\d?|{number})\b'
      - '(\b\d\d?|{number}) (des|sur) (les )?(\d\d?|{number}) {node}'
      - '\b(level|niveau|etage) (i{1,3}|iv|v|[1-5])[ab]?\W{1,3}(\d\d?|o) ?/ ?\d\d?\b'
      - '{node}:\s(\d\d?|{number})( \(\d+\))? (out )?of (\d\d?|{number})\b'
      - '\b\d\d? of \d\d? (contains?|with|positive for) metasta'
      - '(micro|macro)?metasta\w+[^.()]{0,40}\([\d.]+ ?[cm]m, \d\d? ?/ ?\d\d?\)'
      - '\bmetastatic\s(\w+\s){0,3}{carcinoma}\s(in|to|involving)\s(\d\d?|{number})\s({of_node}\s)*{node}'
      - '\bmetastases? (\w+ ){0,3}dans (\d\d?|{number}) {node}'
      - '{node} ?[:=] ?(\d\d?|{number}) {involved} ?([,;/]|(out )?of|sur) ?(\d\d?|{number})( {of_node}| ?[.\n]|$)'
      - '(\b\d\d?|{number}) {involved} ({of_node} )*{node} (out )?of (\d\d?|{number})\b'
      - '(\b\d\d?|{number}) {node}( {of_node})* (est|sont|etait|etaient) {involved} sur (les )?(\d\d?|{number})\b'
    # A positive specimen. With no count beside it, the sum would be too low, and none is given.
    some:
      - '(neck\sdissection|lymphadenectomy|\blevel\s\w+)\W+(\w\W+)?metastatic\s\w+'
      - '{node}[^.:]{0,40}(:\s?-?|\s--?) ?(micro)?metastatic\s?\w+'
      - '\bmetastatic\s(\w+\s){0,4}{carcinoma}\s(in|to|involving)\s(\w+\s){0,3}{node}'
      - '({node}|#\d)[^.\d]{0,25}positive for (\w+ ){0,3}(micro)?metasta(t|s[ie]s($|[^\w:/]|: ?[^0o ]))'
      - '{node} (\w+ )?replaced by (\w+ )?(metasta|tumou?r|carcinoma)'
      - '{node}[^.:]{0,40}(: ?-?| --?) ?(positive for (\w+ )?(carcinoma|tumou?r|malignancy)|m[ai]crometastas[ie]s([,.]| [a-z]))'
      - '{node} (with|shows?|showing|contains?|containing) (a )?(\w+ )?(m[ai]cro)?metasta(tic \w+ ?[^\w :]|tic \w+ [a-z]|s[ie]s([,.]| [a-z]))'
      - '\b(sentinelles?|gs)( (axillaire|gauche|droit|est|etait))* (micro|macro)?(metastatique|positif|positive|envahi)'
    total_first:
      - '\b(of|among) (the )?(\d\d?|{number}) ({of_node} )*{node}( {of_node})*, (\d\d?|{number}) (is |are |was |were )?({involved}|(shows?|contains?) metasta)'
      - '(\b\d\d?|{number}) ({of_node} )*{node}( {of_node})*,? (of which )?(\d\d?|{number}) (of which |of them )?(is |are |was |were )?({involved}|(with|shows?|contains?) metasta)'
      - '(\b\d\d?|{number}) {node}( {of_node})*,? dont (\d\d?|{number}) (sont |est |etaient |etait )?{involved}'
      - '{node}(, [a-z ]{1,25})? ?[:=] ?(\d\d?|{number})( {of_node})*( ?[,;(] ?| )(of which |dont |with |and |et )?(\d\d?|{number}|{no_node}) (is |are |sont |est |n.est )?({involved}|(with|shows?|contains?) \w*metasta)'
      - '(\b\d\d?|{number}) ({of_node} )*{node}( (are|were|ont ete))?( {of_node})*[,;] (\d\d?|{number}|{no_node}) (is |are |sont |est |n.est )?{involved}'
      - '{node}[ :]*\n[ -]*(number )?{of_node} ?[:=] ?\d\d?\W{1,4}(number )?{involved} ?[:=] ?\d\d?\b'
    # "Three lymph nodes, negative for carcinoma", "12N-/12".
    none:
      - '(\b\d\d?|{number}([\s-]+{number})?)( ?\(\d+\))?\s([a-z]+,?\s)?{spared}\.?\s([a-z-]+\.?\s){0,3}{node}'
      - '(\b\d\d?|{number}([\s-]+{number})?)( ?\(\d+\))?\s([a-z-]+\.?\s){0,3}{node}( \(\w\))?[\s,.:;-]+((all|are|is|and|with|identified|showing)[\s,]+)*({negative}|free\W+of|uninvolved|tumou?r.free|(no|without)\W+(evidence\W+of\W+)?({disease}|(\w+\s)?patholog))'
      - '{node}( \(\w\))?(,? (excision|biopsy))?[ ,:;-]+(all |are |is |with |tous )*({negative} for|free of|no (evidence of )?{disease})(\s(\w+\s){0,2}in\s(\d\d?|{number})\s(lymph\s)?{node})?'
      - '\b(no|negative\W+for)\W+(evidence\W+of\W+)?{disease}(\s[a-z]+){0,4}(\sin|:|,)\s(any of\s)?(the\s)?(\d\d?|{number}([\s-]+{number})?)( ?\(\d+\))?\s([a-z-]+\.?\s){0,3}{node}'
      - '{node}( #? ?\d)?(, [a-z #\d]{1,25}){0,3}: ?-? ?({negative} for|no (evidence of )?) ?{disease}( ?\.|$)'
      - '\ball ((\d\d?|{number}) )?({of_node} )*{node} (examined )?(are |were )?({negative}|free|benign|uninvolved)'
      - '\b(absence|pas|sans|aucune|ni) ((montre|revele|trouve|signes?|preuves?) )?(de )?metastases? (\w+ ){0,3}dans (les )?(\d\d?|{number}) {node}'
      - '\bnone of (the )?(\d\d?|{number}) ({of_node} )*{node}'
      - '(\b\d\d?|{number}) {node}( {of_node}| \w+(aux|iques|aires))*,? (tous )?(negatifs?|indemnes?|sains?|libres?|benins?|exempts?|sans (signes? d.\s?)?(metasta|infiltration|malignite|envahissement|atteinte))'
      - '{node} ?[:=] ?(\d\d?|{number})( {of_node})*,? (all|tous) {spared}'
      - '\b\d\d? ?(n|gs) ?- ?/ ?\d\d?'
      - '\b(pas d.|sans |absence d.|aucune? )(envahissement|atteinte) ganglionnaire( axillaire)?( ?[.,;]|$)'
    skip_sections: [gross, clinical information, frozen section diagnosis, intraoperative consultation,
                    intraoperative diagnosis, intraoperative consult diagnosis, fs diagnosis]
    exclude: [positive for isolated, node with isolated, isolated tumor cell present in one, isolated tumor cells in one, isolated tumor cells in 1,
              isolated tumour cells in one, isolated tumour cells in 1, node contains isolated, node shows isolated,
              and all, et tous, nottingham, score, grade, gleason]
    unless: ['{other_organs}', '\b(pain|douleurs?|douloureu\w+|strength|force|eva|acuit\w+|murmur|souffle|tit(er|re)s?|ana|antibod\w+|anticorps)\b']
  examined_nodes:
    type: count
    description: How many lymph nodes were examined, over all the specimens of a report.
    total_of: positive_nodes
    plausible: [0, 200]
    exclude: [sentinel nodes examined, sentinel lymph nodes examined, sided lymph nodes examined]
    keep: sum
    negated: any
    uncertain: any
    note: first
    overall:
      - '\b(number|no\.?)\W+(of\W+)?((regional|lymph|total)\W+)*({node}\W+)?(examined|sampled|identified)([\s:=._]+|\sis\s)(specify\W+)?(\d{1,3}|{number}([ -]{number})?)\b'
      - '{node}\sexamined ?[:=] ?\d{1,3}\b'
      - '\bnombre (total )?de ganglions (examines|preleves|analyses)[ :=]+\d\d?\b'

captions:
  positive_nodes:
    fr:
      label: Ganglions envahis
      description: Leur nombre, sur tous les prélèvements d'un compte rendu.
  examined_nodes:
    fr:
      label: Ganglions examinés
      description: Leur nombre, sur tous les prélèvements d'un compte rendu.

examples:
  - text: "Metastatic carcinoma in 2 of 14 lymph nodes."
    language: en
    expect: {positive_nodes: 2, examined_nodes: 14}
  - text: "Twelve lymph nodes, negative for carcinoma (0/12)."
    language: en
    expect: {positive_nodes: 0, examined_nodes: 12}
  - text: "Curage : 3 ganglions métastatiques sur 11 examinés."
    language: fr
    expect: {positive_nodes: 3, examined_nodes: 11}
  - text: "Ganglion sentinelle prévu le 3/11."
    language: fr
    expect: {positive_nodes: not stated, examined_nodes: not stated}
