"""The passages of plain text that explain the fields of a figure.

lines -> paragraphs -> terms that they explain -> matches with the fields' names -> passages
"""
