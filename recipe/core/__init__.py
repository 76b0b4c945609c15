"""What every floor shares: the types, the schemas of tables, stored formats and hashes."""
