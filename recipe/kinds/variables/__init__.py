"""The variables task: one value per patient and variable, with its evidence."""
