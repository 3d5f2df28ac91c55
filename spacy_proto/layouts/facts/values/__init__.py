"""The values that a field takes: one constant, or a list of named ones."""
