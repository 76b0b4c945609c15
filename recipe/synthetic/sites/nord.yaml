# A generated hospital whose exports were saved from French Excel: cp1252, semicolons, dd/mm/yyyy.
site: nord
recipe: biopsy-date  # a built-in recipe, or the path of a recipe file
language: fr
date_order: dmy

notes:
  source: comptes_rendus.csv  # a file, a glob or a folder, relative to this file
  columns: {person_id: IPP, note_id: N° document, note_date: Rédigé le, text: Texte}

events:
  - source: biopsies.csv  # in-house biopsies only: the others are what we look for in the notes
    event_type: biopsy
    columns: {person_id: IPP, event_date: Date de prélèvement}
  - source: chirurgies.csv
    event_type: surgery
    columns: {person_id: IPP, event_date: Date d'intervention}
    complete: true  # every surgery is listed, so a patient with no row had none
  - source: deces.csv  # every death up to the end of 2025
    event_type: death
    columns: {person_id: IPP, event_date: Date de décès}

persons:
  source: patients.csv
  columns: {person_id: IPP, birth_date: Date de naissance, sex: Sexe}
