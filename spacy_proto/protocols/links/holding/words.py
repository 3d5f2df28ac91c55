"""Names as the words that matter in them: "Optional Lamp Sub-TLVs" is ("lamp", "subtlv")."""

from functools import lru_cache

from spacy_proto.layouts.field_roles import measured_part

from ...names import singular
from ...patterns import CAMEL_CASE_JOINT
from . import patterns

Words = tuple[str, ...]

_LONGEST = 160


def _set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


# What is usually a list of items with a type and a length.
_ITEMS = "tlv option parameter attribute object avp extension chunk tag element cause capability"
ITEM_NOUNS = _set_of(_ITEMS) | {f"sub{noun}" for noun in [*_ITEMS.split(), "subtlv"]}
# These alone say nothing of which structure is meant.
VAGUE_NOUNS = _set_of(
    "data value payload body content header message packet address information name type length id"
    " identifier key string text flag padding prefix section number code frame datagram"
)
_NOISE = _set_of(
    "the a an of format structure substructure encoding layout definition description field general"
    " generic common basic optional variable s es"
)
_SHORT_FORMS = {
    "addr": "address", "attr": "attribute", "ext": "extension", "hdr": "header", "msg": "message",
    "opt": "option", "param": "parameter", "parm": "parameter", "info": "information",
}  # fmt: skip


def written_words(text: str) -> list[str]:
    text = CAMEL_CASE_JOINT.sub(" ", patterns.TLV.sub("TLV", text[:_LONGEST]))
    words = patterns.WORD.findall(patterns.SUB.sub("sub", text))
    return [word for word in map(str.lower, words) if singular(word) not in _NOISE]


def stem(word: str) -> str:
    word = singular(word)
    return _SHORT_FORMS.get(word, word)


def _bare(name: str) -> str:
    name = name[:_LONGEST]
    bare = patterns.REMARK.sub(" ", name).strip()
    return patterns.NOT_OF_NAME.sub(" ", bare if patterns.WORD.search(bare) else name)


@lru_cache(maxsize=8192)
def words_of(name: str) -> Words:
    return tuple(map(stem, written_words(_bare(name))))


def measured_words(name: str) -> Words:
    """What a length's name says that it measures: ("lamp",) for "Lamp Size (optional)"."""
    return words_of(measured_part(patterns.REMARK.sub("", name).strip()) or "")


def is_plural(name: str) -> bool:
    last = "".join(written_words(_bare(name))[-1:])
    return singular(last) != last or bool(patterns.MANY.search(name))


def plural(noun: str) -> str:
    """A name for a list: "Options" for "option"."""
    noun = noun.replace("tlv", "TLV").replace("avp", "AVP").replace("sub", "sub-")
    ending = (
        "ies" if noun.endswith("y") else f"{noun[-1]}es" if noun[-1] in "sx" else f"{noun[-1]}s"
    )
    name = noun[:-1] + ending
    return name[0].upper() + name[1:]


def shared_end(first: Words, second: Words) -> int:
    """How many words two names have in common at their ends."""
    pairs = zip(reversed(first), reversed(second), strict=False)
    return next((n for n, (a, b) in enumerate(pairs) if a != b), min(len(first), len(second)))
