"""Finders of a recipe's terms, and the vocabularies that they use."""
