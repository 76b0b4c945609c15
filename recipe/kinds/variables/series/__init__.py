"""All the values of a variable, each with its date, side and specimen."""
