"""Names and ids. An id is of ASCII letters, digits and underscores, so no name can become code."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from spacy_proto.model.protocol import OUTER_TYPE, ProtocolField

from . import patterns

_MOST_WORDS = 7
_SMALL_WORDS = "a an and as by for from if in is of on or the to when with"
_LONGEST_WORD = 30


class UniqueNames:
    """Hands out names that differ in more than underscores, which camel case would lose."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.replace("_", "") for name in taken}
        self._tries: dict[str, int] = {}

    def take(self, wanted: str) -> str:
        name = wanted
        while name in self:
            self._tries[wanted] = self._tries.get(wanted, 1) + 1
            name = f"{wanted.rstrip('_')}_{self._tries[wanted]}"
        self._taken.add(name.replace("_", ""))
        return name

    def take_all(self, wanted: Sequence[str]) -> list[str]:
        """Take the free names first, so that a second "Flag" cannot get that of "Flag 2"."""
        free = [None if name in self else self.take(name) for name in wanted]
        return [name or self.take(again) for name, again in zip(free, wanted, strict=True)]

    def __contains__(self, name: str) -> bool:
        return name.replace("_", "") in self._taken


def snake_case(text: str, fallback: str) -> str:
    """Turn "Hop Count" into "hop_count". `fallback` leads where no letter would."""
    text = unicodedata.normalize("NFKD", text[:200]).encode("ascii", "ignore").decode()
    text = patterns.CAMEL_CASE_JOINT.sub(" ", text)
    text = patterns.NUMBER_SIGN.sub("num ", text).replace("'", "")
    words = patterns.WORD.findall(text.lower())
    if len(words) > _MOST_WORDS:
        words = [word for word in words if word not in _SMALL_WORDS.split()][:_MOST_WORDS]
    name = "_".join(word[:_LONGEST_WORD] for word in words)
    return name if name[:1].isalpha() else f"{fallback}_{name}".rstrip("_")


def singular(word: str) -> str:
    if word.endswith("ies") and len(word) > 4:
        return f"{word[:-3]}y"
    if word.endswith(("sses", "xes")):
        return word[:-2]
    is_plural = len(word) > 2 and word.endswith("s") and not word.endswith(("ss", "tus", "sis"))
    return word[:-1] if is_plural else word


def unnumbered(label: str) -> str:
    """A name without any of its item numbers: "Address" for "Address [n]"."""
    return " ".join(patterns.ITEM_NUMBER.sub("", label).split()) or label


def one_line(text: str, most: int | None = None) -> str:
    """One line of printable characters, so that no language finds a line break in it."""
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if most is None or len(text) <= most:
        return text
    return text[: most - 3].rsplit(" ", 1)[0].rstrip(",;:") + "..."


def place(**parts: str | int | None) -> str:
    """The parts that are known, as in "section 3.1, figure 4, line 836"."""
    return one_line(", ".join(f"{name} {value}" for name, value in parts.items() if value))


def structure_id(title: str) -> str:
    """The id that a title asks for: "lamp_report" for "Format of the Lamp Report"."""
    title = patterns.TITLE_NOISE.sub("", patterns.REMARK.sub("", title).strip())
    return snake_case("" if patterns.VAGUE_TITLE.fullmatch(title) else title, "message")


def give_ids(
    fields: Sequence[ProtocolField], taken: Iterable[str] = (), is_item: bool = False
) -> None:
    """Give each field an id of its own, which is none of those `taken`."""
    stems = [unnumbered(field.name) for field in fields]
    counts = Counter(stems)
    wanted = [
        # Within an item, "Digit 1" and "Digit 2" are numbered for another reason than the item is.
        _wanted_id(field, stem if field.repeats or (is_item and counts[stem] == 1) else field.name)
        for field, stem in zip(fields, stems, strict=True)
    ]
    for field, name in zip(fields, UniqueNames([*taken, OUTER_TYPE]).take_all(wanted), strict=True):
        field.id = name


def _wanted_id(field: ProtocolField, label: str) -> str:
    if field.id:
        return field.id
    bare = patterns.REMARK.sub("", label)
    if not field.drawn_again and patterns.LETTER.search(bare):
        label = bare
    label = patterns.LEADING_BITS.sub("", label)
    if not patterns.BARE_VALUE.fullmatch(label):
        return snake_case(label, "field")
    if field.category in ("reserved", "padding", "data"):
        return field.category
    return "unnamed" if field.constant is None else "constant"
