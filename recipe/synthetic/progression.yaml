# No table of the hospital lists this event. A few seeds stand in for one, and the model finds other wordings.
name: progression-date
description: When an examination showed a new lesion.
task: event_dates
events:
  progression:
    seeds: {terms: [apparition, nouvelle lésion, lésion suspecte]}
model: {steps: 40}  # enough for a few hundred patients
