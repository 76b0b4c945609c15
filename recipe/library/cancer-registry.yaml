name: cancer-registry
task: variables
description: What a cancer registry records of a tumour of any organ, from French or English notes.
include: [stage, nodes, grade, gleason, side, spread, margins, tumor-size]

# The most trusted first. The site file's `note_types` binds each name to the site's own.
sources: [addendum, pathology, meeting, letter]

variables:
  n_stage:
    derive:
      - {value: N0, when: {positive_nodes: {max: 0}}}
  grade:
    exclude: [high grade, low grade]
    values:
      "1": {terms: [well differentiated, bien différencié]}
      "2": {terms: [moderately differentiated, moyennement différencié]}
      "3": {terms: [poorly differentiated, peu différencié]}
      "4": {after: ['^\W{0,4}g?(4|iv)\b']}
