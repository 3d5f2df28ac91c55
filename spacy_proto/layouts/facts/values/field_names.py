"""Finds a field's name in sentences, captions and column headings."""

import re
from functools import lru_cache

from spacy_proto.layouts.common.names import name_key, spellings, without_index
from spacy_proto.text.patterns import WORD

from . import list_patterns as patterns

NO_NAME = r"(?!)"  # matches nothing

_LONGEST_NAME = 8  # words


def is_title_of(text: str, name: str) -> bool:
    """Whether a caption, or one of some column headings, is a field's name."""
    key = name_key(without_index(name))
    cells = (
        patterns.TRAILING_VALUES.sub("", cell.strip())
        for cell in patterns.BETWEEN_TITLES.split(text)
    )
    keys = (key, key.removesuffix("value"))
    return len(key) > 1 and key != "value" and any(name_key(cell) in keys for cell in cells if cell)


@lru_cache(maxsize=1024)
def name_pattern(name: str) -> re.Pattern[str]:
    """A pattern for any spelling of a name. A short name must match in case, to be no word."""
    forms = []
    for spelling in dict.fromkeys(
        s for each in spellings(name) for s in (each, without_index(each))
    ):
        words = WORD.findall(spelling)
        if 0 < len(words) <= _LONGEST_NAME and not "".join(words).isdecimal():
            phrase = r"[\W_]{0,2}".join(words)
            forms.append(phrase if len(phrase) <= 2 else f"(?i:{phrase}(?:e?s)?)")
    return re.compile(rf"(?<![\w-])(?:{'|'.join(forms)})(?!\w)" if forms else NO_NAME)
