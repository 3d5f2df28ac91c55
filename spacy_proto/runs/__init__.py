"""Many documents through workers, here or on a Ray cluster, and into a folder of tables."""
