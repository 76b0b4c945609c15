"""The shapes of a language's wording, one file for each concern. Each is frozen, and has empty defaults."""
