"""Learned criteria: a silver standard of patients, a model of their notes, and its decisions."""
