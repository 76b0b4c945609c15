"""`recipe search`. Only `indexing` imports heavy libraries, so a search of a current index starts at once."""
