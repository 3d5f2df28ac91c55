"""Files and strings to blocks. Readers know formats, and nothing of models."""
