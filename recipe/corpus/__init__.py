"""Reading a site's notes and tables, and checking them."""
