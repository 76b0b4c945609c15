"""Finds what a site writes in place of a term, from its own notes alone."""
