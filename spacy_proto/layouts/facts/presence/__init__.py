"""Which fields may be absent, and under what condition."""
