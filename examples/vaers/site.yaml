# The public VAERS download of the CDC and FDA (https://vaers.hhs.gov/data/datasets.html), as it comes.
# Unzip one year or more into a folder named data beside this file, then: recipe run site.yaml --out run
site: vaers
recipe: recipe.yaml
language: en
date_order: mdy

notes:
  source: data/*VAERSDATA.csv
  columns: {person_id: VAERS_ID, note_id: VAERS_ID, note_date: RECVDATE, text: SYMPTOM_TEXT}

# The form's own date fields are in the same file. An empty one means no event.
events:
  - source: data/*VAERSDATA.csv
    event_type: vaccination
    columns: {person_id: VAERS_ID, event_date: VAX_DATE}
  - source: data/*VAERSDATA.csv
    event_type: onset
    columns: {person_id: VAERS_ID, event_date: ONSET_DATE}
  - source: data/*VAERSDATA.csv
    event_type: death
    columns: {person_id: VAERS_ID, event_date: DATEDIED}
