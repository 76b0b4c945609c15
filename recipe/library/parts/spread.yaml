description: How far the tumour goes, in the report's own words.
version: "1.0"
# All are hidden: a learned T, N, M or stage draws on them.
include: pathology-words

lists:
  invades: [invad*, invasion, invasive, infiltrat*, extend*, extension, involve, involving, involvement, penetrat*, perforat*, permeat*, spread*, reach*,
            envahi*, infiltr*, atteignant, atteint, atteinte, franchi*, dépass*, étend*, étendu*, travers*]
  invaded: [invasion, infiltration, involvement, extension, invaded, infiltrated, involved, envahi, envahie, infiltré, infiltrée]
  # May stand between the verb and what is invaded.
  toward: [into, to, in, of, the, through, and, but, up, by, tumor, tumour, carcinoma, focal, focally, directly, extensively, deeply,
           deep, superficial, superficially, outer, inner, half, full, entire, thickness, wall, bowel, colonic, bladder, gastric,
           surrounding, adjacent, underlying, overlying, attached, left, right, both, bilateral, main, muscularis, propria, muscle,
           submucosa, soft, tissue, capsule, renal, le, la, les, l, de, du, des, d, à, au, aux, dans, et, jusqu, toute,
           paroi, épaisseur, couche, tumorale, deux]
  submucosa: [submucosa, submucosal, lamina propria, subepithelial, sous muqueuse, chorion]
  muscle_layer: [muscularis propria, muscular layer, muscle layer, muscular wall, detrusor, muscularis, musculeuse, musculaire propre]
  fat: [fat, fatty, adipose, subserosa*, adventitia, pericol*, perirectal, perivesic*, perinephric, perirenal, perigastric,
        periesophageal, peripancreatic, perimuscular, mesocol*, mesorect*, renal sinus, sinus fat, graisse, adipeux, sous séreuse,
        adventice, mésorectum]
  serosa: [serosa, serosal, visceral peritoneum, gerota*, séreuse, péritoine viscéral]
  other_structure: [adjacent organ, adjacent structure, prostatic stroma, vagina, uterus, abdominal wall, pelvic wall, chest wall,
                    small bowel, small intestine, duodenum, duodenal, spleen, diaphragm, adrenal, trachea, skin, organes voisins,
                    vagin, paroi abdominale, paroi thoracique, duodénum, rate, diaphragme, surrénale, trachée, peau]
  large_vein: [renal vein, vena cava, portal vein, hepatic vein, veine rénale, veine cave, veine porte]
  bone: [bone, bony, cartilage, mandible, mandibular, maxilla, os, osseuse, mandibule, cartilagineuse]
  distant_site: [liver, hepatic, lung, pulmonary, bone, brain, adrenal, distant, foie, hépatique, poumon, pulmonaire, osseuse,
                 cérébrale, surrénalienne, à distance]
  peritoneum: [omentum, omental, peritoneum, peritoneal, épiploon, épiploïque, péritoine, péritonéale]

variables:
  deepest_layer:
    type: category
    hidden: true
    keep: highest
    values:
      submucosa: {patterns: '{invades}(\W+{toward})*\W+{submucosa}'}
      muscle: {patterns: '{invades}(\W+but\W+not\W+through|\W+{toward})*\W+{muscle_layer}'}
      fat: {patterns: '{invades}(\W+{toward})*\W+({fat}|(through|beyond)\W+(the\W+)?(\w+\W+)?(muscularis|detrusor|wall)(\W+propria)?)|\btransmural\w*\W+{invades}'}
      serosa: {patterns: '{invades}(\W+{toward}|\W+{fat})*\W+{serosa}'}
      other structure: {patterns: '{invades}(\W+{toward})*\W+{other_structure}'}
  confined:
    <<: &finding {type: presence, hidden: true}
    patterns: ['\b(confined|limited)\W+(to|within)\W+(the\W+)?(kidney|renal|prostat|liver|thyroid|organ|pancrea|cervix|ovary|test[ie]|gland|capsule)\w*',
               '\borgan.confined|\b(limitee?|confinee?) (a la|au|a l.) ?(rein|prostate|foie|thyroide|organe|glande)']
  beyond_capsule:
    <<: *finding
    description: Of the prostate or the thyroid.
    patterns: ['\bextra.?(prostati|thyroid)\w*\W+(tumou?r\W+)?(extension|invasion|spread|growth)', '{invades}(\W+{toward})*\W+(peri|extra).?(prostati|thyroid)\w*']
  seminal_vesicle_invasion:
    <<: *finding
    patterns: ['{invades}(\W+{toward})*\W+(seminal\W+vesicle|vesicules?\W+seminale)s?', '\b(seminal\W+vesicle|vesicules?\W+seminale)s?\s((is|are|est|sont)\s)?{invaded}']
  large_vein_invasion:
    <<: *finding
    patterns: ['({invades}|thromb\w+)(\W+{toward})*\W+{large_vein}', '{large_vein}\s((is|est)\s)?({invaded}|(tumou?r )?thromb\w+)']
  vascular_invasion:
    <<: *finding
    patterns: ['(vascular|angiolymphatic|lymphatic|venous|vessel\)?)\W+(space\W+)?(invasion|permeation)|\bangioinvasion',
               '\b(emboles?|invasions?|envahissements?) (tumoraux )?(lympho.?vasculaire|vasculaire|lymphatique|veineu\w+)s?']
  bone_invasion:
    <<: *finding
    description: Or of cartilage.
    patterns: ['{invades}(\W+{toward}|\W+(thyroid|cricoid|cortical))*\W+{bone}', '{bone}\s{invaded}']
  parametrial_invasion:
    <<: *finding
    patterns: ['{invades}(\W+{toward})*\W+parametr(i\w+|es?)\b', '\bparametri\w+\s((is|are)\s)?{invaded}']
  pleural_invasion:
    <<: *finding
    patterns: ['{invades}(\W+{toward}|\W+(visceral|parietal))*\W+(pleura\w*|plevre)', '\bpleural?\s{invaded}']
  multifocal:
    <<: *finding
    patterns: ['\b(multi.?focal|multi.?centri|pluri.?focal)\w*|\bsatellite (nodule|lesion)s?|\bmultiple tumou?r(s| nodules| foci)|\bfocality\W+multiple']
  extranodal_extension:
    <<: *finding
    follows: ['nodal|metasta|gangli']  # a prostate has a capsule too
    patterns: ['\b(extra.?nodal|extra.?capsular|perinodal)\W+(\w+\s)?(extension|spread|invasion)', '\b(rupture|effraction)s? capsulaires?']
  node_metastasis:
    <<: *finding
    patterns: ['\b(lymph\W+node|nodal)\smetastas[ie]s', '\b(metastases?|envahissement|atteinte) ganglionnaires?']
  distant_metastasis:
    <<: *finding
    patterns:
      - '\b(liver|hepatic|lung|pulmonary|bone|brain|adrenal)\smetastas[ie]s|\bmetastases? {distant_site}'
      - '\bmetasta\w+\s(\w+\s){0,4}(to|in|involving)\s(the\s)?{distant_site}'
  biopsied_metastasis:
    <<: *finding
    description: A specimen of a distant site has it.
    patterns:
      - '{distant_site}[^.:]{0,60}:\W{0,4}(positive for\s)?metasta(tic|s[ie]s? d)'
      - '\b(biopsie|ponction) (\w+ ){0,3}{distant_site}[^.]{0,60}\bmetastas\w+'
    exclude: [lymph node, distant metastasis]
  peritoneal_metastasis:
    <<: *finding
    patterns:
      - '{peritoneum}\s(metastas[ie]s|implants?|carcinomatosis)|\bcarcinose|\b(metastases?|implants?) {peritoneum}'
      - '\bmetasta\w+\s(\w+\s){0,4}(to|in|involving)\s(the\s)?{peritoneum}'
      - '{peritoneum}[^.:]{0,60}:\W{0,4}(positive for|metastatic|involved by|(\w+\s){0,3}{carcinoma})'

  invasion_depth:
    <<: &length {type: number, hidden: true, unit: mm, plausible: [0.01, 300], keep: highest, uncertain: any}
    terms: [depth of invasion, depth of stromal invasion, invasion depth, tumor thickness, tumour thickness, breslow,
            profondeur d'invasion, profondeur d'infiltration, épaisseur tumorale]
  mass_size:
    <<: *length
    description: Any mass that is measured, even by eye.
    patterns:
      - '\b(tumou?r|mass|lesion|neoplasm|tumeur|masse)\b[a-z ,\n-]{0,35}?\b(measur|mesur)\w+\s([a-z]+\s){0,2}\d[\d.,x\s]{0,22}[cem]m\b'
      - '\b\d[\d.,x\s]{0,22}[cem]m,? ([a-z-]+,?\s){0,5}(tumou?r|mass|lesion|neoplasm)\b'
      - '\b(tumou?r|mass|lesion|tumeur|masse)(\s?\(|,\s|\sde\s)\d[\d.,x\s]{0,22}[cem]m\b'
    exclude: [from the tumor, from the mass, from the lesion, from tumor, to the tumor, to the mass, to the lesion, of the tumor, no tumor]
  node_metastasis_size:
    <<: *length
    terms: [largest metastasis, largest metastatic focus, largest metastatic deposit, largest metastatic node, largest positive node,
            largest positive lymph node, largest involved node, largest lymph node metastasis, plus grande métastase]
