"""edsnlp's rule-based pipes, as finders beside terms and patterns. Importing `finder` loads edsnlp."""
