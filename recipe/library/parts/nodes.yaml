# Positive and examined lymph nodes, added up over the specimens of a report.
include: pathology-words

lists:
  node: [node, lymphnode, lymphonode, ln, sln, ganglion, adénopathie, gg, gs]
  involved: [positive, involved, positif, envahi, atteint, métastatique, infiltré, infiltrée, affecté, atteinte, envahie]
  number: [one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen,
           sixteen, seventeen, eighteen, nineteen, twenty, thirty, single, un, deux, trois, quatre, cinq, sept, huit, neuf,
           dix, onze, douze, treize, quatorze, quinze, seize, vingt]
  of_node: [lymph, iymph, axilla, ipsilateral, sampled, removed, recovered, submitted,
            sentinel, sentinal, axillary, regional, examined, additional, total, non, nonsentinel, intramammary,
            left, right, dissected, benign, reactive, lymphatique, axillaire, sentinelle, examiné, prélevé, retiré, isolé,
            analysé, réséqué, enlevé, identified, retrieved, harvested, found, retrouvé]
  spared: [negative, benign, uninvolved, reactive, négatif, indemne, sain, libre, bénin, non envahi, non métastatique]
  no_node: [none, aucun, zero]

variables:
  positive_nodes:
    type: count
    description: Summed over the specimens of a report.
    plausible: [0, 90]
    keep: sum
    negated: any
    uncertain: any
    note: first
    # For the whole report: "Number of nodes positive: 3".
    overall:
      - '\b(number|no\.?|#) (of )?({of_node} )*({node} )?(positive|involved|with metasta\w+)( ({of_node} )*{node})?( for \w+)?(/total number (of )?nodes \w+)?[ :=.]+(\d\d?|o)\b( ?/ ?\d\d?\b)?'
      - '\bnombre de ganglions {involved}[ :=]+\d\d?\b( ?/ ?\d\d?\b)?'
      - '{node} (positive|involved) ?[:=] ?(\d\d?|o)\b( ?/ ?\d\d?\b)?'
      - '\b(total )?(positive|involved|metastatic) ({of_node} )*{node} ?[:=] ?\d\d?\b( ?/ ?\d\d?\b)?'
      - '\bnumber of ({of_node} )*{node} (with|containing|involved by) (tumou?r|carcinoma)[ :=]+\d\d?\b( ?/ ?\d\d?\b)?'
      - '\bpn ?[0-3o][a-c]?(mi)? ?(\(sn\) ?)?\(\d\d? ?/ ?\d\d?\)'
      - '(\by?p|pt\d[a-d]?[ ,]*y?p?)n[0-3][a-c]?(mi)? ?(\(sn\) ?)?[(\[]\d\d? ?/ ?\d\d?[)\]]'
    # The synoptic report counts macrometastases, then micrometastases. Isolated tumour cells do not count.
    added:
      - '\bwith macrometastas[ie]s( ?\([^()]{0,40}\))?[ :=]+(\d\d?|o)\b[ .\n-]*(number of )?(\w+ )?(nodes )?with micrometastas[ie]s( ?\([^()]{0,90}\))?[ :=]+(\d\d?|o)\b'
      - '\bwith macrometastas[ie]s( ?\([^()]{0,40}\))?[ :=]+[1-9]\d?\b'
    # For one specimen: "two of ten lymph nodes", "nodes (2/10)", "2N+/14", "2 ganglions sur 14".
    fraction:
      - '\b(\d\d?|{number}(-{number})?)( \(\d+\))? (out )?of (the )?(\d\d?|{number}([ -]{number})?)( \(\d+\))?\)? ({of_node}[ -])*{node}([^.\d(]{0,70}\((\d\d?|o) ?/ ?\d\d?\))?'
      - '\b(\d\d?|o) ?/ ?\d\d?\)? ({of_node} |{involved} )*{node}'
      - '{node}[^\d.#]{0,70}?[ (:](\d\d?|o) ?/ ?\d\d?\b'
      - '\b(\d\d?|{number})( \(\d+\))? ({of_node}[ -])*{node},? (is |are )?(positive for|with metastatic|involved by)([^.\d(]{0,50}\(\d\d? ?/ ?\d\d?\))?'
      - '\bn ?\d\d? ?\+ ?/ ?\d\d?'
      - '\b\d\d? ?(n|gs|gg) ?\+ ?(/|sur) ?\d\d?'
      - '\b(\d\d?|{number}) {node}( {of_node}| {involved}| {spared})* (sur|parmi) (les )?(\d\d?|{number})\b'
      - '\b(\d\d?|{number}) (des|sur) (\d\d?|{number}) {node}'
      - '\b(level|niveau|etage) (i{1,3}|[123])\W{1,3}(\d\d?|o) ?/ ?\d\d?\b'
      - '{node}: (\d\d?|{number})( \(\d+\))? (out )?of (\d\d?|{number})\b'
      - '(micro|macro)?metasta\w+[^.()]{0,40}\(([\d.]+ ?[cm]m, )?\d\d? ?/ ?\d\d?\)'
      - '\bmetastatic (\w+ ){0,2}{carcinoma} (in|to|involving) (\d\d?|{number}) ({of_node} )*{node}( ?\(\d\d? ?/ ?\d\d?\))?'
      - '{node} ?[:=] ?(\d\d?|{number}) {involved} ?([,;/]|(out )?of|sur) ?(\d\d?|{number})( {of_node}| ?[.\n]|$)'
      - '\b(\d\d?|{number}) {involved} ({of_node} )*{node} (out )?of (\d\d?|{number})\b'
      - '\b(\d\d?|{number}) {node}( {of_node})* (est|sont|etait|etaient) {involved} sur (les )?(\d\d?|{number})\b'
    # A positive specimen. With no count beside it, the sum would be too low, and none is given.
    some:
      - '{node}[^.:]{0,40}(: ?-?| --?) ?(micro)?metastatic \w+'
      - '\bmetastatic (\w+ ){0,4}{carcinoma} (in|to|involving) (\w+ ){0,3}{node}'
      - '({node}|#\d)[^.\d]{0,25}positive for (\w+ ){0,3}(micro)?metasta(t|s[ie]s($|[^\w:/]|: ?[^0o ]))'
      - '{node} (\w+ )?replaced by (\w+ )?(metasta|tumou?r|carcinoma)'
      - '{node}[^.:]{0,40}(: ?-?| --?) ?(positive for (\w+ )?(carcinoma|tumou?r|malignancy)|m[ai]crometastas[ie]s([,.]| [a-z]))'
      - '{node} (with|shows?|showing|contains?|containing) (a )?(\w+ )?(m[ai]cro)?metasta(tic|s[ie]s([,.]| [a-z]))'
      - '\b(sentinelles?|gs)( (axillaire|gauche|droit|est|etait))* (micro|macro)?(metastatique|positif|positive|envahi)'
    total_first:
      - '\b(of|among) (the )?(\d\d?|{number}) ({of_node} )*{node}( {of_node})*, (\d\d?|{number}) (is |are |was |were )?({involved}|(shows?|contains?) metasta)'
      - '\b(\d\d?|{number}) ({of_node} )*{node}( {of_node})*,? (of which )?(\d\d?|{number}) (of which |of them )?(is |are |was |were )?({involved}|(with|shows?|contains?) metasta)'
      - '\b(\d\d?|{number}) {node}( {of_node})*,? dont (\d\d?|{number}) (sont |est |etaient )?{involved}'
      - '{node}(, [a-z ]{1,25})? ?[:=] ?(\d\d?|{number})( {of_node})*( ?[,;(] ?| )(of which |dont |with |and |et )?(\d\d?|{number}|{no_node}) (is |are |sont |est |n.est )?({involved}|(with|shows?|contains?) \w*metasta)'
      - '\b(\d\d?|{number}) ({of_node} )*{node}( (are|were|ont ete))?( {of_node})*[,;] (\d\d?|{number}|{no_node}) (is |are |sont |est |n.est )?{involved}'
      - '{node}[ :]*\n[ -]*(number )?{of_node} ?[:=] ?\d\d?\W{1,4}(number )?{involved} ?[:=] ?\d\d?\b'
    # "Three lymph nodes, negative for carcinoma", "12N-/12".
    none:
      - '\b(\d\d?|{number})( \(\d+\))? (benign|negative|reactive) ({of_node}[ -])*{node}( ?\([0o] ?/ ?\d\d?\))?'
      - '\b(\d\d?|{number}) (out )?of (\d\d?|{number}) ({of_node}[ -])*{node},? (are |is )?({negative}|free of)'
      - '(\b(\d\d?|{number}([ -]{number})?)( \(\d+\))? )?({of_node}[ -])*{node}( \(\w\))?(,? (excision|biopsy))?[ ,:;-]+(all |are |is |with |tous )*({negative} for|free of|no (evidence of )?(tumor|malign|metasta|carcinoma))([^.\d(]{0,50}\(?[0o] ?/ ?\d\d?\b)?'
      - '\b(no|negative for) (evidence of )?(metasta\w+|tumou?r|carcinoma|malignancy)( \w+){0,2}( in|:|,) (\d\d?|{number})( \(\d+\))? ({of_node}[ -])*{node}([^.\d(]{0,20}\([0o] ?/ ?\d\d?\))?'
      - '{node}( #? ?\d)?(, [a-z #\d]{1,25}){0,3}: ?-? ?({negative} for|no (evidence of )?) ?(malignancy|metasta\w+|tumou?r|carcinoma)([^.\d(]{0,50}\(?[0o] ?/ ?\d\d?\b)?'
      - '\ball ((\d\d?|{number}) )?({of_node} )*{node} (examined )?(are |were )?({negative}|free|benign|uninvolved)'
      - '\bnone of (the )?(\d\d?|{number}) ({of_node} )*{node}'
      - '\b(\d\d?|{number}) (tumou?r.free|uninvolved) ({of_node} )*{node}'
      - '\b(\d\d?|{number}) ({of_node} )*{node},? (without (evidence of )?(metasta|tumou?r|carcinoma)|tumou?r.free)'
      - '\b(\d\d?|{number}) {node}( {of_node})*,? (tous )?(negatifs?|indemnes?|sains?|libres?|benins?)'
      - '{node} ?[:=] ?(\d\d?|{number})( {of_node})*,? (all|tous) {spared}'
      - '\b\d\d? ?(n|gs) ?- ?/ ?\d\d?'
      - '\b(pas d.|sans |absence d.|aucune? )(envahissement|atteinte) ganglionnaire( axillaire)?( ?[.,;]|$)'
    skip_sections: [gross, clinical information, frozen section diagnosis, intraoperative consultation,
                    intraoperative diagnosis, intraoperative consult diagnosis, fs diagnosis]
    exclude: [positive for isolated, node with isolated, isolated tumor cells in one, isolated tumor cells in 1,
              isolated tumour cells in one, isolated tumour cells in 1, node contains isolated, node shows isolated,
              nottingham, score, grade]
    unless: ['{other_organs}']
  examined_nodes:
    type: count
    total_of: positive_nodes
    negated: any
    overall:
      - '\b(number|no\.?) (of )?({of_node} )*{node} (examined|sampled)[ :=.]+\d\d?\b'
      - '{node} examined ?[:=] ?\d\d?\b'
      - '\bnombre de ganglions (examines|preleves)[ :=]+\d\d?\b'
