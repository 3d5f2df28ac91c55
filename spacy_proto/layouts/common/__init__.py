"""What the parsers of several notations share."""
