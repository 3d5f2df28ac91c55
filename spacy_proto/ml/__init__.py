"""The networks behind the registered architectures. They see texts and vectors, not Docs."""
