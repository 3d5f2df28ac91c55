"""Small linear models for the lengths that no pattern reads."""
