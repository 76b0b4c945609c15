name: registre
description: Variables with no term or pattern, learned from the registry. An example for the generated hospitals.
task: variables
accuracy: 0.95

variables:
  site:
    type: category
    description: ICD-O-3 topography. Its values come from the registry.
    code: 'C\d\d'
  side:
    type: category
    description: Of a breast or a lung.
    values: {droit: [], gauche: []}
  operated:
    type: presence
    description: For this cancer.
