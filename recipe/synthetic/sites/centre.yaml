# A generated hospital whose exports already use the common column names, so nothing needs mapping.
site: centre
recipe: biopsy-date  # a built-in recipe, or the path of a recipe file
language: fr

notes:
  source: notes.jsonl  # person_id, note_id, note_date, text

events:
  - source: events.csv  # person_id, event_type, event_date; in-house acts only
  - source: deaths.csv  # the same columns; every death up to the end of 2025

persons:
  source: persons.csv  # person_id, birth_date, sex
