"""Plain text: RFCs as they are published, and any other prose."""
