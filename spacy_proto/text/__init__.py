"""English as specifications write it: sentences, normative keywords, sizes and numbers."""
