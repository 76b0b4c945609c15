"""Cohort selection: whether each patient meets each criterion of a trial."""
