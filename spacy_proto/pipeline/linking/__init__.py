"""What `proto_linker` is made of: knowledge bases, mentions, candidates and their ranking."""
