"""The paper's experiments on a site's own data."""
