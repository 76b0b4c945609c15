"""One package for each kind of recipe. Tasks never import each other."""
