"""Many documents through workers, here or on a Ray cluster, and into a folder of tables.

Nothing here knows of spaCy: the work is any picklable object whose `start` gives a function.
"""
