# A generated hospital that exports Parquet from its data warehouse.
site: sud
recipe: biopsy-date  # a built-in recipe, or the path of a recipe file
language: fr

notes:
  source: documents.parquet  # a file, a glob or a folder, relative to this file
  columns: {person_id: pat_num, note_id: doc_num, note_date: doc_dt, text: doc_txt}

events:
  - source: actes.parquet  # in-house acts only; acte_type holds the recipe's names, biopsy and surgery
    columns: {person_id: pat_num, event_type: acte_type, event_date: acte_dt}
  - source: deces.parquet  # every death up to the end of 2025
    event_type: death
    columns: {person_id: pat_num, event_date: deces_dt}

persons:
  source: patients.parquet
  columns: {person_id: pat_num, birth_date: naiss_dt, sex: sexe}
