"""How long a field is and how often it stands, and which other field says so."""

from ._counts import read_counts
from ._general_formats import inherit_lengths
from ._lengths import read_lengths
from ._repeats import read_repeats

__all__ = ["inherit_lengths", "read_counts", "read_lengths", "read_repeats"]
