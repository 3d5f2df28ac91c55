"""What kind of field a name shows, and where the text speaks of a field."""

import re
from functools import lru_cache

from spacy_proto.layouts.common.names import name_key, spellings, without_index

SPARE = r"(?:reserved|rese?r?v?e?d?|rsr?ve?d?|unused|spare|unassigned|not used|mbz)"
NO_NAME = r"(?!)"  # matches nothing

_SPARE_NAME = re.compile(rf"(?i)[\W0]*(?:{SPARE}|pad(?:ding)?)(?![a-z])")
_LENGTH_NAME = re.compile(r"(?i)(?:len|length|size)(?![a-z])")
_CODE_NAME = re.compile(
    r"(?i)type|code|vers?(?:ion)?\b|\b(?:kind|tag|class|tlv|afi|protocol|magic|cookie)\b"
    r"|^opt(?:ion)?[_-]|^(?:vn?|[bp]t)$"
)
_LONGEST_NAME = 8  # words


@lru_cache(maxsize=1024)
def is_filler(name: str) -> bool:
    return bool(_SPARE_NAME.match(name)) and not tells_size(name)


@lru_cache(maxsize=1024)
def tells_size(name: str) -> bool:
    return bool(_LENGTH_NAME.search(name)) and not re.search(r"(?i)type$", name)


def is_version(name: str) -> bool:
    return bool(re.search(r"(?i)\bver(?:s|sion)?\b|^vn?$", name))


@lru_cache(maxsize=1024)
def is_code(name: str) -> bool:
    """Whether the field says which message, option or version this is."""
    return bool(_CODE_NAME.search(name)) and not tells_size(name)


def is_title_of(text: str, name: str) -> bool:
    """Whether a caption, or one of some column headings, is a field's name."""
    key = name_key(without_index(name))
    cells = (re.sub(r"(?i) values?$", "", cell.strip()) for cell in re.split(r"  +|[|:]", text))
    keys = (key, key.removesuffix("value"))
    return len(key) > 1 and key != "value" and any(name_key(cell) in keys for cell in cells if cell)


@lru_cache(maxsize=1024)
def mention(name: str) -> re.Pattern[str]:
    """Finds any spelling of a name. Only its case tells a short name from a word."""
    forms = []
    for spelling in dict.fromkeys(
        s for each in spellings(name) for s in (each, without_index(each))
    ):
        words = re.findall(r"[^\W_]+", spelling)
        if 0 < len(words) <= _LONGEST_NAME and not "".join(words).isdecimal():
            phrase = r"[\W_]{0,2}".join(words)
            forms.append(phrase if len(phrase) <= 2 else f"(?i:{phrase}(?:e?s)?)")
    return re.compile(rf"(?<![\w-])(?:{'|'.join(forms)})(?!\w)" if forms else NO_NAME)
