description: Whether the tumour reaches a margin of the resection.
version: "1.0"
include: pathology-words

lists:
  margin: [margin, marge, limite, berge, recoupe, tranche de section]
  # May stand between a margin and its state.
  of_margin: [of, resection, excision, surgical, are, is, all, status, microscopically, de, d, résection, exérèse, chirurgicale,
              profonde, latérale, sont, est, étaient, était, toutes]
  clear: ["{negative}", free, tumor free, uninvolved, not involved, clear, sain, saine, libre, indemne, non envahie, non atteinte]
  reached: ["{positive}", involved, envahie, atteinte, infiltrée, affectée]

variables:
  margins:
    type: category
    description: The surgical margins, which are positive if the tumour reaches any.
    prevails: positive
    skip_sections: [gross]
    values:
      negative:
        patterns:
          - '{margin}(\W+{of_margin})*[\s:,-]+{clear}'
          - '\b(negative|free|clear|uninvolved)\s((surgical|resection)\s)*margins?\b'
          - '\b(resection|exerese|pn ?[0-3ox][a-c]?|[lv][01o])[\s,;]+r[0o]\b|\bin sano\b'
      positive:
        patterns:
          - '{margin}(\W+{of_margin})*[\s:,-]+(focally\s)?{reached}'
          - '\b(positive|involved)\s((surgical|resection)\s)+margins?\b|\bpositive margins?\b'
          - '(\bpresent\sat|\bextend\w*\sto|\binvolves)\s(the\s)?((inked|surgical|resection|radial|deep|distal|proximal)\s)*margins?\b'
          - '\b(resection|exerese|pn ?[0-3ox][a-c]?|[lv][01o])[\s,;]+r[12]\b'

captions:
  margins:
    fr:
      label: Marges d'exérèse
      description: Atteintes si la tumeur en touche une.
      values: {negative: Saines, positive: Atteintes}

examples:
  - text: "All resection margins are free of carcinoma."
    language: en
    expect: {margins: negative}
  - text: "Carcinoma is present at the inked margin."
    language: en
    expect: {margins: positive}
  - text: "Les limites d'exérèse sont saines."
    language: fr
    expect: {margins: negative}
