"""Training across sites. Holds no code yet; the `federation` extra installs what it will need."""
