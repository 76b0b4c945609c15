"""The common schema, and the readers that map a site's data to it."""
