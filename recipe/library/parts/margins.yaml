# Whether the tumour reaches a margin of the resection.
include: pathology-words

variables:
  margins:
    type: category
    description: Positive if any margin is.
    terms: [margin, marge, limite d'exérèse, limite de résection, berge]
    prevails: positive
    values:
      negative: ["{negative}", free, uninvolved, not involved, clear, sain, saine, libre, indemne]
      positive: ["{positive}", involved, envahi, envahie, atteinte]
