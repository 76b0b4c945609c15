description: 'The Gleason score of a prostate cancer: "Gleason 3+4=7", "Gleason score 7", "primary pattern 3, secondary pattern 4".'
version: "1.0"
task: variables

lists:
  # May stand between "Gleason" and its figures.
  of_gleason: [s, score, sum, grade, total, combined, overall, of, is, pattern, de, à, est, global, coté]

variables:
  gleason:
    type: category
    description: The Gleason score, which is the sum of the primary and the secondary pattern. The highest, if specimens differ.
    skip_sections: [clinical information]
    negated: any
    uncertain: any
    keep: highest
    values:
      "6":
        patterns:
          - 'gleason(\W+{of_gleason})*[^\w<>~]*(3\s?\+\s?3(\W{0,2}=\s?\w+)?|6\b(\s?=)?)'
          - '\bprima\w+ (gleason )?(pattern|grade)\W+(grade )?3[^+]{1,12}?second\w+ (gleason )?(pattern|grade)\W+(grade )?3'
      "7":
        patterns:
          - 'gleason(\W+{of_gleason})*[^\w<>~]*((3\s?\+\s?4|4\s?\+\s?3)(\W{0,2}=\s?\w+)?|7\b(\s?=)?)'
          - '\bprima\w+ (gleason )?(pattern|grade)\W+(grade )?3[^+]{1,12}?second\w+ (gleason )?(pattern|grade)\W+(grade )?4'
          - '\bprima\w+ (gleason )?(pattern|grade)\W+(grade )?4[^+]{1,12}?second\w+ (gleason )?(pattern|grade)\W+(grade )?3'
      "8":
        patterns:
          - 'gleason(\W+{of_gleason})*[^\w<>~]*((4\s?\+\s?4|3\s?\+\s?5|5\s?\+\s?3)(\W{0,2}=\s?\w+)?|8\b(\s?=)?)'
          - '\bprima\w+ (gleason )?(pattern|grade)\W+(grade )?4[^+]{1,12}?second\w+ (gleason )?(pattern|grade)\W+(grade )?4'
          - '\bprima\w+ (gleason )?(pattern|grade)\W+(grade )?3[^+]{1,12}?second\w+ (gleason )?(pattern|grade)\W+(grade )?5'
          - '\bprima\w+ (gleason )?(pattern|grade)\W+(grade )?5[^+]{1,12}?second\w+ (gleason )?(pattern|grade)\W+(grade )?3'
      "9":
        patterns:
          - 'gleason(\W+{of_gleason})*[^\w<>~]*((4\s?\+\s?5|5\s?\+\s?4)(\W{0,2}=\s?\w+)?|9\b(\s?=)?)'
          - '\bprima\w+ (gleason )?(pattern|grade)\W+(grade )?4[^+]{1,12}?second\w+ (gleason )?(pattern|grade)\W+(grade )?5'
          - '\bprima\w+ (gleason )?(pattern|grade)\W+(grade )?5[^+]{1,12}?second\w+ (gleason )?(pattern|grade)\W+(grade )?4'
      "10":
        patterns:
          - 'gleason(\W+{of_gleason})*[^\w<>~]*(5\s?\+\s?5(\W{0,2}=\s?\w+)?|10\b(\s?=)?)'
          - '\bprima\w+ (gleason )?(pattern|grade)\W+(grade )?5[^+]{1,12}?second\w+ (gleason )?(pattern|grade)\W+(grade )?5'

captions:
  gleason:
    en: Gleason score
    fr:
      label: Score de Gleason
      description: La somme des deux grades. Le plus élevé, si les prélèvements diffèrent.

examples:
  - text: "Prostatic adenocarcinoma, Gleason score 3+4=7."
    language: en
    expect: {gleason: 7}
  - text: "Benign prostatic tissue. Gleason score: not applicable."
    language: en
    expect: {gleason: not stated}
  - text: "Adénocarcinome prostatique, score de Gleason 9 (4+5)."
    language: fr
    expect: {gleason: 9}
