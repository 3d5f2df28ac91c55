"""Results to terminal text, JSON and CSV. Outputs only read results."""
