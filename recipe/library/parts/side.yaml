description: The side of a tumour, from the organ that is said to be the left or the right one.
version: "1.0"
include: pathology-words

lists:
  left: [left, gauche]
  right: [right, droit, droite]
  sided_organ: [kidney, renal mass, renal tumor, renal tumour, nephrectomy, nephroureterectomy, adrenalectomy, adrenal mass,
                adrenal tumor, breast, mastectomy, lumpectomy, lung, upper lobe, middle lobe, lower lobe, pneumonectomy, ovary,
                ovarian mass, testis, testicle, testicular, orchiectomy, orchidectomy, tonsil, tonsillectomy, parotid, parotidectomy,
                glossectomy, hemiglossectomy, tongue, floor of mouth, buccal, retromolar, mandibulectomy, maxillectomy,
                brain, frontal, fronto*, temporal, temporo*, parietal, parieto*, occipital, insula, insular, thalamic,
                rein, masse rénale, tumeur rénale, néphrectomie, surrénalectomie, sein, mammaire, mastectomie, tumorectomie, poumon,
                lobe supérieur, lobe inférieur, lobectomie supérieure, lobectomie inférieure, pneumonectomie, ovaire, ovarienne,
                testicule, testiculaire, orchidectomie, amygdale, parotide, frontale, temporale, pariétale, occipitale]
  of_organ: [radical, partial, total, simple, modified, lateral, anterior, posterior, oral, base of, radicale, partielle, totale,
             élargie, inguinale]

variables:
  side:
    type: category
    description: The side of the body that the tumour is on. Organs of both sides give none, unless the tumour is said to be on both.
    prevails: both
    near: ['(carcin|cyt|gli|sarc|blast|melan|semin)om|tumou?r|tumeur|cancer|neopla|\bmass|ectom|resect|biops|excision|lateralit|involv|bilateral disease']
    unless: ['\bmetastas[ie]']
    negated: any
    uncertain: any
    note: first
    values:
      left:
        patterns:
          - '\blateralit[ey]\W{1,3}{left}'
          - '\bleft[,;]?\s({of_organ}\s){0,2}{sided_organ}'
          - '{sided_organ}(\s?[,.(]\s?"?left\b|( {of_organ})? gauche\b)'
      right:
        patterns:
          - '\blateralit[ey]\W{1,3}{right}'
          - '\bright[,;]?\s({of_organ}\s){0,2}{sided_organ}'
          - '{sided_organ}(\s?[,.(]\s?"?right\b|( {of_organ})? droite?\b)'
      both:
        patterns:
          - '\b(tumou?r |lobe )?lateralit[ey]\W{1,3}(bilateral|both|(right|left) and (right|left))'
          - '\bbilateral,?\s(\w+\s){0,2}{carcinoma}|{carcinoma}( (du|de la|de l.) ?\w+| mammaire| infiltrant)?,? bilaterale?( ?[.,;(]| de| du)'
          - '\b(involv\w+|envahi\w+|infiltr\w+|atteint):?\s(both\s(the\s)?(lobes|sides|ovaries)|les deux (lobes|ovaires))'
          - '\binvolv\w+\s(both\s)?(the\s)?(right\sand\s(the\s)?left|left\sand\s(the\s)?right)\s(lobes|sides)|\bbilateral\s(disease|involvement)'
          - '{carcinoma}\s([a-z]+\s){0,3}on\sboth\ssides'
    exclude: [specimen laterality bilateral]

captions:
  side:
    fr:
      label: Côté
      description: Celui de la tumeur.

examples:
  - text: "Left kidney, nephrectomy: clear cell renal cell carcinoma."
    language: en
    expect: {side: left}
  - text: "The patient left the clinic right after the visit."
    language: en
    expect: {side: not stated}
  - text: "Carcinome infiltrant du sein droit."
    language: fr
    expect: {side: right}
