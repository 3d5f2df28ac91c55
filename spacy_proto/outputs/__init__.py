"""Results to terminal text, JSON, CSV, Parquet and HTML. Outputs only read results."""
