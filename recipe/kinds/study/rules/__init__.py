"""The ways to fill a column. Each gives a query with some of the columns of `cells.py`."""
