# The Gleason score of a prostate cancer.
task: variables

variables:
  gleason:
    type: category
    description: The sum of the primary and the secondary pattern.
    terms: [gleason]
    negated: any
    uncertain: any
    keep: first
    values:
      "6": {after: ['3 ?\+ ?3', '\b6\b']}
      "7": {after: ['3 ?\+ ?4|4 ?\+ ?3', '\b7\b']}
      "8": {after: ['4 ?\+ ?4|3 ?\+ ?5|5 ?\+ ?3', '\b8\b']}
      "9": {after: ['4 ?\+ ?5|5 ?\+ ?4', '\b9\b']}
      "10": {after: ['5 ?\+ ?5', '\b10\b']}
