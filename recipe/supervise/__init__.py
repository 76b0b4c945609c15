"""Where labels come from: one file for each source."""
