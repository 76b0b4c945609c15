name: breast-survival
description: Survival after a breast cancer's first biopsy, by grade. An example for the generated hospitals.
task: study
uses: [biopsy-date, breast-pathology, trial.yaml]

index_date: {first: biopsy}
population:
  breast cancer: cancer du sein
  adult: age >= 18

columns:
  age: {age_at: index_date}
  grade: {variable: grade, as_of: index_date + 6 months}
  subtype:
  surgery: {first: surgery, from: index_date}
  operated: surgery >= index_date
  days_to_surgery: {delay_to: surgery}
  survival: {time_to: death, followed_until: 2025-12-31, unit: months}  # the table of deaths ends there

group_by: grade
