"""reStructuredText, with the directives and roles that Sphinx adds."""
