# How far the tumour goes.
include: pathology-words

variables:
  perineural_invasion:
    type: category
    terms: [perineural invasion, perineural infiltration, engainement périnerveux, invasion périneurale]
    prevails: "yes"
    values:
      "no": [absent, not identified, "no", not present, negative, not seen, none]
      "yes": [present, identified, "yes", positive]
  vascular_invasion: {type: presence, hidden: true, terms: [vascular invasion, lymphovascular invasion, angiolymphatic invasion]}
  extranodal_extension: {type: presence, hidden: true, terms: [extranodal extension, extracapsular spread]}
  extraprostatic_extension: {type: presence, hidden: true, terms: [extraprostatic extension]}
