# The same on French notes, where a step of the whole multilingual encoder costs about three times as much.
event_sets: [[birth, death, deputy_start, government_start, government_end]]
methods: [ce]
negatives: [proximity]
seeds: [0]
expert_documents: []
settings:
  ce: {model: {steps: 120}}
