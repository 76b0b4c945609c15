"""A finished run's results, in other tools' formats."""
