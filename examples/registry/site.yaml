# Pathology reports, and a tumour registry that has some of their patients. See README.md.
site: my-hospital
recipe: cancer-registry
language: en
date_order: mdy

notes:
  source: data/reports.csv
  columns: {person_id: MRN, note_id: ACCESSION, note_date: SIGNED, text: REPORT}

known:
  source: data/registry.csv  # a row for each tumour
  where: {SEQUENCE: "00"}  # patients with a single tumour
  columns:
    person_id: MRN
    site: PRIMARY_SITE  # C509 gives C50
    histology: MORPHOLOGY  # 85003 gives 8500/3
    t_stage: PATH_T  # pT2a gives T2, and pTX no value
    n_stage: PATH_N
    m_stage: PATH_M
    stage: PATH_STAGE
    grade: GRADE
    side: LATERALITY
    positive_nodes: NODES_POSITIVE
    examined_nodes: NODES_EXAMINED
  values:  # the recipe's value, then the registry's codes for it
    side: {right: 1, left: 2, both: 4, unknown: [0, 3, 5, 9]}
    grade: {unknown: 9}
    positive_nodes: {unknown: [95, 97, 98, 99]}
    examined_nodes: {unknown: [95, 96, 97, 98, 99]}
