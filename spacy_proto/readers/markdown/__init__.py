"""Markdown, including what converters make of PDF and Word files."""
