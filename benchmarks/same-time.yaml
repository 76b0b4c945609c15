# The paper's five methods on vaers-dates, each shortened to a little over the default method's training time.
event_sets: [[vaccination, onset, death]]
negatives: [proximity]
seeds: [0]
expert_documents: []
settings:
  ce: &plain
    labels: &labels {priority: [death, vaccination, onset]}
    model: {steps: 300}
  nce-rce: *plain
  o2u-ce: &o2u
    labels: *labels
    model: {steps: 150}
    noise: {cycles: 1, cycle_epochs: 1}
  o2u-nce-rce: *o2u
  lrt:
    labels: *labels
    noise: {epochs: 2, first_flip: 1}
