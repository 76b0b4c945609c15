# For a site that has no table of these events: a few words for each stand in for one.
name: vaccine-dates-from-seeds
description: When the vaccine was given, when the reaction began, and when the patient died, if they did.
task: event_dates
events:
  vaccination:
    description: The patient was given the vaccine that this report is about.
    keep: best
    seeds:
      terms: [vaccinated, immunized, administered, given, booster, shot]
  onset:
    description: The first symptom of the reaction appeared.
    keep: best
    seeds:
      terms: [developed, experienced, onset, began, started, noticed, woke, awoke, broke out]
  death:
    description: The patient died.
    keep: best
    seeds:
      terms: [died, passed away, dead, deceased]
