"""Studies: one row for each patient, from the answers of other recipes."""
