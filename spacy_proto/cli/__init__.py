"""The `spacy-proto` command. spaCy is imported only once a command has work for it."""

from .commands import main as main
