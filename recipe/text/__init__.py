"""The algorithms that read clinical text. They take a language's code, and hold no word of any language."""
