"""Links specifications that list their messages and information elements in tables (3GPP's)."""
