"""The notation of RFC 9000 section 1.3."""
