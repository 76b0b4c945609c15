"""What describes a study's table: Table 1 and the survival curves."""
