"""Two groups of patients, side by side on every variable."""
