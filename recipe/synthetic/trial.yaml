name: essai-adjuvant
description: Cancer du sein opéré, sans récidive. An example for the generated hospitals.
task: cohort
language: fr

lists:
  chimiothérapie: [chimiothérapie, EC100, FEC, paclitaxel | taxol, docétaxel | taxotère]

criteria:
  cancer du sein:
    terms: [cancer du sein, carcinome du sein, carcinome canalaire, carcinome lobulaire]
  opérée:
    terms: [tumorectomie, mastectomie, zonectomie]
    unless: ['\b(prévue?|programmée?|annulée?|reportée?)\b']
  chimiothérapie récente:
    terms: ["{chimiothérapie}"]
    within: 3 mois
  récidive:
    terms: [récidive, rechute, progression, métasta*]

eligible:
  include: [cancer du sein, opérée]
  exclude: [chimiothérapie récente, récidive]
