"""Rules that read French and English clinical text."""
