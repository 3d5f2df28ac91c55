"""Tables in plain text.

lines -> a table's lines, cut into slots (ruled.py, columns.py, separated.py) -> rows (rows.py)
"""
