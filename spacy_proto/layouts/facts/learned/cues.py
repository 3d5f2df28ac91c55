"""The cues that the models weigh: a figure's shape, and the words of names and descriptions.

They rest on no other length, so that training finds the same ones in a finished layout.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from spacy_proto.layouts.common.names import spellings, split_index
from spacy_proto.layouts.field_roles import is_length, is_length_of_whole, is_padding
from spacy_proto.model.layout import Field

from ..field_names import is_headed_by, singular
from ..lengths.runs import scope_of
from . import patterns
from .weights import Cues

_OPENING = 130  # characters of a description in which it says what the field is
_STATEMENT = 300
_MOST_CANDIDATES = 8
_WIDEST_SIZE = 32
_VAGUE = frozenset({"length", "len", "size", "of", "the", "number", "num", "count", "#", "field"})


def length_candidates(fields: Sequence[Field], index: int) -> dict[int, Cues]:
    """The fields that may give the size of the variable field at `index`."""
    field = fields[index]
    sizes = [n for n, other in enumerate(fields) if n != index and _may_be_size(other)]
    parts = [n for n in sizes if _kind(fields[n]) == "part"]
    variable = [n for n, other in enumerate(fields) if other.bits is None]
    best = max((_overlap(fields[n], field) for n in sizes), default=0)
    found = {}
    for n in sorted(sizes, key=lambda n: abs(n - index))[:_MOST_CANDIDATES]:
        size, between = fields[n], range(min(n, index) + 1, max(n, index))
        overlap = _overlap(size, field)
        shape = {
            f"distance {max(min(index - n, 3), -1)}",
            f"open between {min(sum(fields[i].bits is None for i in between), 2)}",
            f"overlap {overlap} {overlap == best}",
            f"names another {any(_overlap(size, fields[i]) > overlap for i in variable)}",
            f"in turn {n in parts and parts.index(n) == variable.index(index)}",
            f"only {len(sizes) == 1} {len(variable) == 1}",
            f"mentions {_mentions(size, field)}",
            f"mentioned {_mentions(field, size)}",
            f"padding {is_padding(field.name)}",
            f"last {index == variable[-1]}",
            f"constant {bool(size.constant)}",
            f"described {_is_own(size)}",
            *(f"{_kind(fields[i])} between" for i in between if i in sizes),
        }
        cues = shape | {f"{_kind(size)} {cue}" for cue in shape}
        cues |= {f"size {word}" for word in _name_words(size.name)}
        cues |= {f"field {word}" for word in _name_words(field.name)[-1:]}
        found[n] = cues | set(_tokens(_text(size, _OPENING)))
    return found


def extent_candidates(fields: Sequence[Field], size: int, index: int) -> dict[range, Cues]:
    """The runs that a length may measure, given one field in it. The empty run is "not stated"."""
    scope = scope_of(fields, size)
    if index not in scope:
        scope = range(len(fields))
    stop = scope.stop - (is_padding(fields[scope.stop - 1].name) and index < scope.stop - 1)
    items = [n for n in scope if _name_words(fields[n].name) == _name_words(fields[index].name)]
    is_list = fields[index].repeats and not fields[size].repeats and items[0] > size
    own = range(items[0], items[-1] + 1) if is_list else range(index, index + 1)
    # A length that is named after something else does not measure just a distant field.
    is_foreign = _kind(fields[size]) == "part" and not _overlap(fields[size], fields[index])
    runs = [("open", range(0))] + [("own", own)] * (own.start == size + 1 or not is_foreign)
    for kind, start in (("whole", scope.start), ("after", size + 1)) if size < index else ():
        runs += [(kind, range(start, stop)), (kind, range(start, scope.stop))]
        runs += [("padded", range(start, scope.stop))] * (stop < scope.stop)
    text = _tokens(statement(fields[size]))
    octets = {
        str(sum(fields[n].bits or 0 for n in range(start, index)) // 8): f"({name} octets)"
        for name, start in (("after", size + 1), ("whole", scope.start))
    }
    cues = set(_grams([octets.get(each, "0" if each.isdecimal() else each) for each in text]))
    cues |= {
        "",
        f"{_kind(fields[size])} {_overlap(fields[size], fields[index])} {index == size + 1}",
        f"mentions {_mentions(fields[size], fields[index])}",
        f"mentions first {_mentions(fields[size], fields[scope.start])}",
        f"text {min(len(text) // 4, 3)} {_is_own(fields[size])}",
        f"last {index == stop - 1}",
    }
    found: dict[range, Cues] = {}
    for kind, run in runs:
        found.setdefault(run, set()).update(f"{kind}: {cue}" for cue in cues)
    return found


def octet_cues(size: Field) -> Cues:
    """Whether a length's description shows that it counts octets."""
    text = _tokens(statement(size))
    return set(_grams(["0" if each.isdecimal() else each for each in text]))


def _may_be_size(field: Field) -> bool:
    if not 1 < (field.bits or 0) <= _WIDEST_SIZE or field.values:
        return False
    text = f"{field.name} {_text(field, _OPENING) if _is_own(field) else ''}"
    return is_length(field.name) or bool(patterns.SPEAKS_OF_SIZE.search(text))


def _kind(size: Field) -> str:
    return "whole" if is_length_of_whole(size.name) else "part" if is_length(size.name) else "other"


def _overlap(number: Field, field: Field) -> int:
    """2 if the field's name has all the telling words of the number's, 1 if it has some."""
    theirs = [singular(word) for word in _name_words(field.name)]
    ours = [singular(word) for word in _name_words(number.name) if word not in _VAGUE]
    shared = [any(word.startswith(each) for word in theirs) for each in ours]
    return any(shared) + (any(shared) and all(shared))


def _mentions(field: Field, other: Field) -> int:
    """2 if a field's description has all the words of the other's name, 1 if it has the last."""
    text = {singular(word) for word in _name_words(statement(field), whole=True)}
    shared = [singular(word) in text for word in _name_words(other.name)]
    return bool(shared) and shared[-1] + all(shared)


def statement(field: Field) -> str:
    """The part of a length's description that may say what it measures."""
    return _text(field, _STATEMENT)


def _text(field: Field, size: int) -> str:
    """The start of the description, after the field's name."""
    return field.description.text.removeprefix(field.name)[:size] if field.description else ""


def _is_own(field: Field) -> bool:
    return bool(field.description and is_headed_by(field.description.text[:_OPENING], field.name))


@lru_cache(maxsize=1024)
def _name_words(name: str, whole: bool = False) -> tuple[str, ...]:
    """The words of a name without its index and remarks, or of a `whole` text."""
    if not whole:
        name = next(iter(spellings(split_index(name)[0])), name[:_OPENING])
    return tuple(word.lower() for word in patterns.WORD_OF_NAME.findall(name))


def _tokens(text: str) -> list[str]:
    return patterns.TOKEN.findall(text.lower())


def _grams(tokens: Sequence[str]) -> Iterator[str]:
    yield from tokens
    yield from map(" ".join, pairwise(tokens))
