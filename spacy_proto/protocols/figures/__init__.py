"""One layout to one structure, with no regard to the others."""
