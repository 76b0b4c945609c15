"""edsnlp's rule-based pipes, as finders beside terms and patterns. Only `pipeline` and `components` import edsnlp."""
