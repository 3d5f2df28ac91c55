"""The TLS presentation language: RFC 8446 section 3, and RFC 5246 section 4 before it."""
