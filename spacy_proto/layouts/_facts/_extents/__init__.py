"""How long a field is and how often it stands, and which other field says so."""

from ._counts import read_counts
from ._general_formats import GeneralFormats
from ._lengths import read_lengths, stated_measures
from ._repeats import read_repeats

__all__ = ["GeneralFormats", "read_counts", "read_lengths", "read_repeats", "stated_measures"]
