"""From a few labels or weak ones, a label for every date: the words and the place of a date teach each other."""
