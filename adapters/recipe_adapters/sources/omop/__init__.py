"""OMOP CDM 5.4, in files or in a database."""
