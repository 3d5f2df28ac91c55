"""Plain data that imports nothing else of ours: documents, layouts and results."""
