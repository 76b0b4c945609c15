"""A study over several sites, from sums of their counts."""
