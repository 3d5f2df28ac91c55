"""Takes many documents through a pipeline: in this process, in workers, or on a Ray cluster.

Nothing here prints. Results and failures are yielded, and what ends a run is raised.
"""
