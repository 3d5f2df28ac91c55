"""ASCII packet diagrams."""
