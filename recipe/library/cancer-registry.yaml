name: cancer-registry
version: "1.0"
task: variables
description: What a cancer registry records of a tumour of any organ, from French or English notes.
include: [site, histology, stage, nodes, implied-grade, gleason, side, perineural-invasion, spread, margins, tumor-size]

# The most trusted first. The site file's `note_types` binds each name to the site's own.
sources: [addendum, pathology, meeting, letter]

variables:
  t_stage:
    derive:
      - {value: T1, when: {unprefixed_t: T1}}
      - {value: T2, when: {unprefixed_t: T2}}
      - {value: T3, when: {unprefixed_t: T3}}
      - {value: T4, when: {unprefixed_t: T4}}
  n_stage:
    derive:
      - {value: N0, when: {unprefixed_n: N0}}
      - {value: N1, when: {unprefixed_n: N1}}
      - {value: N2, when: {unprefixed_n: N2}}
      - {value: N3, when: {unprefixed_n: N3}}
      - {value: N0, when: {positive_nodes: {max: 0}}}

examples:
  - text: "Right colon, hemicolectomy: moderately differentiated adenocarcinoma of the cecum.\nTumor size: 4.5 cm. Metastatic carcinoma in 2 of 18 lymph nodes. pT3 pN1b M0, stage IIIB."
    language: en
    expect: {site: C18, histology: 8140/3, grade: 2, tumor_size: 45, positive_nodes: 2, examined_nodes: 18,
             t_stage: T3, n_stage: N1, m_stage: M0, stage: III}
  - text: "Radical prostatectomy: adenocarcinoma, Gleason 4+3. Five lymph nodes, negative for tumor (0/5)."
    language: en
    expect: {site: C61, gleason: 7, n_stage: N0}
  - text: "MRI: the lesion is bright on T2 images."
    language: en
    expect: {t_stage: not stated}
  - text: "Néphrectomie gauche : carcinome à cellules claires du rein, de grade 2 de Fuhrman, pT1b N0 M0."
    language: fr
    expect: {site: C64, histology: 8310/3, side: left, grade: 2, t_stage: T1, n_stage: N0, m_stage: M0}
  - text: "Sa sœur a eu un carcinome canalaire infiltrant du sein gauche."
    language: fr
    expect: {site: not stated, histology: not stated, side: not stated}
