"""How long a field is and how often it stands, and which other field says so."""
