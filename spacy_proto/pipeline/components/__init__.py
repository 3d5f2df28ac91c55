"""The pipeline components, one module a factory, and what they share."""
