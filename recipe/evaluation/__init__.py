"""Gold, scores and their intervals."""
