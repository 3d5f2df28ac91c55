"""Message fields, security sentences and vendor claims from technical documents."""

__version__ = "0.1.0"
