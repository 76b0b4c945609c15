name: cancer-registry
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
