name: biopsy-date
description: When each patient had a biopsy, here or elsewhere. Surgery is learned too, so that it is not taken for one.
task: event_dates
events:
  biopsy: {keep: all}
  surgery: {keep: all}
