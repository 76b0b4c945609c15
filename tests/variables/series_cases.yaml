# Notes, and the rows that they give: value, date, side, specimen and its type.
# A note with no date is of 2023-06-01. A star marks a date that is only the note's.

en:
  sentence:
    notes: "PSA 4.2 on 03/02/2021, then 6.1 in June."
    rows: ["4.2 2021-03-02", "6.1 2021-06"]
  brackets:
    notes: "PSA: 12 (01/2020), 8 (06/2020)"
    rows: ["12 2020-01", "8 2020-06"]
  dates first:
    notes: "PSA 01/2020: 12, 06/2020: 8, 01/2021: 3"
    rows: ["12 2020-01", "8 2020-06", "3 2021-01"]
  no commas:
    notes: "PSA 12 in January 2020 and 8 in June 2020."
    rows: ["12 2020-01", "8 2020-06"]
  columns:
    notes: "Test\t01/05/2020\t06/05/2020\nPSA\t12\t8\nHb\t13\t14"
    rows: ["12 2020-01-05", "8 2020-06-05"]
  aligned:
    notes: "Test   01/05/2020   06/05/2020\nPSA    12           8\n"
    rows: ["12 2020-01-05", "8 2020-06-05"]
  rows:
    notes: "Date\tPSA\n01/05/2020\t12\n06/05/2020\t<0.1\n"
    rows: ["12 2020-01-05", "<0.1 2020-06-05"]
  bars:
    notes: "| Date | Hb | PSA |\n| 01/05/2020 | 13 | 12 |\n| 06/05/2020 | 14 | 8 |\n"
    rows: ["12 2020-01-05", "8 2020-06-05"]
  list:
    notes: "PSA history:\n01/05/2020: 12\n06/05/2020: 8\n"
    rows: ["12 2020-01-05", "8 2020-06-05"]
  lines:
    notes: "01/05/2020 PSA 12\n06/05/2020 PSA 8\n"
    rows: ["12 2020-01-05", "8 2020-06-05"]
  labs of a day:
    notes: "Labs on 01/05/2020: Hb 13, creatinine 1.1, PSA 12."
    rows: ["12 2020-01-05"]
  now:
    notes: "PSA 45 at diagnosis, now 3."
    rows: ["45", "3 2023-06-01*"]
  rise:
    notes: "PSA rose from 4 to 6."
    rows: ["4", "6 2023-06-01*"]
  compared:
    notes: "PSA 6 (4 in 2019)."
    rows: ["4 2019", "6 2023-06-01*"]
  undetectable:
    notes: "PSA 45 at first, now undetectable."
    rows: ["45", "<=0 2023-06-01*"]
  history:
    notes: "Past medical history: prostate cancer, PSA 45."
    rows: ["45"]
  collected:
    notes: "Collected: 05/28/2023 08:10\nPSA: 4.2 ng/mL"
    rows: ["4.2 2023-05-28"]
  fall:
    notes: "PSA fell from 239 to 2 in November 2013."
    rows: ["239", "2 2013-11"]
  law:
    notes: "FOR OFFICIAL USE ONLY UNDER THE ACT OF 1974 SURGICAL REPORT CONTINUED FROM THE PAGE BEFORE THIS ONE WITH THE RESULTS OF THE STAINS ER POSITIVE"
    rows: ["positive"]
  report title:
    notes: "LUMPECTOMY\nCarcinoma.\nER positive."
    rows: ["positive 2023-06-01* resection"]
  other operation:
    notes: "Dear colleague,\nShe once had an appendectomy.\nHer tumor is ER positive."
    rows: ["positive 2023-06-01*"]
  plural:
    notes: "SPECIMEN (S) RECEIVED: skin.\nER positive."
    rows: ["positive 2023-06-01*"]
  title:
    notes: "Blood tests (March 2014):\nHb normal.\nPSA 4.2.\n\nPSA 6."
    rows: ["4.2 2014-03", "6 2023-06-01*"]
  story:
    notes: "In March 2014 he had a prostatectomy. Then his PSA fell to 0.2."
    rows: ["0.2 2014-03"]
  some time since:
    notes: "He had surgery in 2014. His PSA was 0.2."
    rows: ["0.2"]
  not a result:
    notes: "Call if PSA 4 or 5. His father had a PSA of 40, then 60."
    rows: []
  pasted:
    notes:
      - ["2021-03-02", "Mr X came back to the clinic with his wife, and his PSA is 4.2 ng/mL on a fasting sample."]
      - ["2021-09-01", "Well. Mr X came back to the clinic with his wife, and his PSA is 4.2 ng/mL on a fasting sample."]
      - ["2022-03-01", "Mr X came back to the clinic with his wife, and his PSA is 4.2 ng/mL on a fasting sample."]
    rows: ["4.2 2021-03-02*"]
  pasted yesterday:
    notes:
      - ["2021-03-02", "PSA 4.2 yesterday."]
      - ["2021-09-01", "PSA 4.2 yesterday."]
    rows: ["4.2 2021-03-01"]
  measured twice:
    notes:
      - ["2021-03-02", "Doing well. PSA <0.1. Back in six months."]
      - ["2021-09-01", "No complaint. PSA <0.1."]
    rows: ["<0.1 2021-03-02*", "<0.1 2021-09-01*"]
  same form:
    notes:
      - ["2021-03-02", "Collected: 03/01/2021\nLab\nPSA: <0.1\nEnd"]
      - ["2021-09-02", "Collected: 09/01/2021\nLab\nPSA: <0.1\nEnd"]
    rows: ["<0.1 2021-03-01", "<0.1 2021-09-01"]
  recalled:
    notes:
      - ["2021-03-02", "PSA 4.2."]
      - ["2021-09-01", "His last PSA was 4.2."]
      - ["2022-01-01", "PSA 4.2 in March 2021, now 5."]
    rows: ["4.2 2021-03-02*", "5 2022-01-01*"]
  dated later:
    notes:
      - ["2021-03-02", "PSA 4.2."]
      - ["2021-09-01", "PSA was 4.2 on 02/26/2021."]
    rows: ["4.2 2021-02-26"]
  erratum:
    notes:
      - ["2021-01-02", "PSA 3."]
      - ["2021-03-02", "PSA 42."]
      - ["2021-03-09", "Erratum: read PSA 4.2 instead of PSA 42."]
    rows: ["3 2021-01-02*", "4.2 2021-03-02*"]
  corrected:
    notes:
      - ["2021-03-02", "ER negative."]
      - ["2021-03-09", "Amended report: ER changed from negative to positive."]
    rows: ["positive 2021-03-02*"]
  corrected back:
    notes:
      - ["2021-01-02", "PSA 4."]
      - ["2021-03-02", "Seen. PSA 40."]
      - ["2021-03-09", "Correction: PSA 4 instead of 40."]
    rows: ["4 2021-01-02*", "4 2021-03-02*"]
  addendum:
    notes: "DIAGNOSIS:\nER negative.\n\nADDENDUM:\nER positive."
    rows: ["positive 2023-06-01*"]
  two reports:
    notes:
      - ["2021-03-02", "Procedure: core biopsy\nER positive.", "pathology"]
      - ["2021-04-02", "Procedure: mastectomy\nThere are biopsy site changes.\nER positive.", "pathology"]
      - ["2021-05-02", "Her tumor is ER positive, and she starts tamoxifen.", "letter"]
    rows: ["positive 2021-03-02* biopsy", "positive 2021-04-02* resection"]
  two samples:
    notes: "Ki-67 20% on the biopsy and 35% on the resection."
    rows: ["20 2023-06-01* biopsy", "35 2023-06-01* resection"]
  one name:
    notes: "ER was positive on the biopsy and negative on the resection."
    rows: ["positive 2023-06-01* biopsy", "negative 2023-06-01* resection"]
  sides:
    notes: "ER positive in the left breast, ER negative in the right breast."
    rows: ["positive 2023-06-01* left", "negative 2023-06-01* right"]
  letters:
    notes: "A. Breast, left, biopsy:\n1. Carcinoma.\n2. ER positive.\nB. Breast, right, biopsy:\nER positive.\nComment: Ki-67 5%."
    rows: ["positive 2023-06-01* left A biopsy", "positive 2023-06-01* right B biopsy", "5 2023-06-01*"]
  parts:
    notes: "PART 1: BREAST, LEFT, MASTECTOMY: A. CARCINOMA. B. ER POSITIVE. PART 2: SKIN, RIGHT: A. ER NEGATIVE."
    rows: ["positive 2023-06-01* left 1 resection", "negative 2023-06-01* right 2"]
  reference:
    notes: "Specimen A: left axilla\nSpecimen B: right axilla\nComment: ER is positive in specimen A."
    rows: ["positive 2023-06-01* left A"]
  inventory:
    notes: "A. Left nipple excision\nB. Right nipple excision\nER positive."
    rows: ["positive 2023-06-01*"]
  block:
    notes: "A. Left nipple excision: tumor.\nB. Right nipple excision: benign.\nOn block A3, ER is positive."
    rows: ["positive 2023-06-01* left A"]
  problems:
    notes: "1. Cancer, repeat fna: ER positive.\n2. Hypertension: stable."
    rows: ["positive 2023-06-01*"]
  initial:
    notes: "Seen by John A. Smith. ER positive."
    rows: ["positive 2023-06-01*"]
  prostate:
    notes: "A. Left apex: Gleason 8, 2 of 3 cores. Perineural invasion.\nB. Right apex: Gleason 6, 1 of 4 cores. No perineural invasion."
    rows: ["2/3 2023-06-01* left A", "1/4 2023-06-01* right B", "yes 2023-06-01* left A", "no 2023-06-01* right B", "high 2023-06-01* left A", "low 2023-06-01* right B"]

fr:
  phrase:
    notes: "PSA à 4,2 le 03/02/2021, puis 6,1 en juin 2021."
    rows: ["4.2 2021-02-03", "6.1 2021-06"]
  contre:
    notes: "PSA à 6 ng/mL contre 4 en mars 2021."
    rows: ["4 2021-03", "6 2023-06-01*"]
  preleve:
    notes: "Prélevé le 28/05/2023\nPSA : 4,2 ng/mL"
    rows: ["4.2 2023-05-28"]
  numeros:
    notes: "Prélèvement n°1 : biopsie du sein gauche\nRE positif.\nPrélèvement n° 2 : tumorectomie droite\nRE négatif."
    rows: ["positive 2023-06-01* left 1 biopsy", "negative 2023-06-01* right 2 resection"]
  flacons:
    notes: "Flacon 3 (côté droit) : Ki-67 à 10 %.\nFlacon 4 : Ki-67 à 10 %."
    rows: ["10 2023-06-01* right 3", "10 2023-06-01* 4"]
  parentheses:
    notes: "1) Recoupe gauche : RE positif.\n2) Ganglion sentinelle droit : RE négatif.\nConclusion : RE positif."
    rows: ["positive 2023-06-01* left 1", "negative 2023-06-01* right 2"]
  romains:
    notes: "I - Recoupe gauche : RE positif.\nII - Curage droit : RE négatif."
    rows: ["positive 2023-06-01* left I", "negative 2023-06-01* right II"]
  mesure:
    notes: "Prélèvement 3 cm de long. RE positif."
    rows: ["positive 2023-06-01*"]
