"""How long a field is and how often it stands, and which other field says so."""

from .counts import read_counts
from .find import read_lengths, stated_measures
from .general_formats import GeneralFormats
from .repeats import read_repeats

__all__ = ["GeneralFormats", "read_counts", "read_lengths", "read_repeats", "stated_measures"]
