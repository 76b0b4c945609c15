name: vaccine-dates
description: When the vaccine was given, when the reaction began, and when the patient died, if they did.
task: event_dates
events:
  vaccination: {keep: best}
  onset: {keep: best}
  death: {keep: best}
