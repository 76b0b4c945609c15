name: biopsy-date
version: "1.0"
description: When each patient had a biopsy, here or elsewhere. Surgery is learned too, so that it is not taken for one.
task: event_dates
events:
  biopsy: {keep: all}
  surgery: {keep: all}

captions:
  biopsy:
    fr: Biopsie
  surgery:
    fr: Chirurgie

examples:
  - text: "Core biopsy on March 3, 2021, then lumpectomy on 04/12/2021."
    language: en
    date: 2021-05-02
    expect: {biopsy: 2021-03-03, surgery: 2021-04-12}
  - text: "Biopsy done yesterday. Surgery is scheduled for June 20."
    language: en
    date: 2021-06-02
    expect: {biopsy: 2021-06-01, surgery: not stated}
  - text: "Microbiopsies le 12/03/2020 et le 2 avril 2020. Tumorectomie le 05/05/2020."
    language: fr
    date: 2020-06-01
    expect: {biopsy: [2020-03-12, 2020-04-02], surgery: 2020-05-05}
  - text: "Sa mère a eu une biopsie en 2009."
    language: fr
    date: 2020-06-01
    expect: {biopsy: not stated}
