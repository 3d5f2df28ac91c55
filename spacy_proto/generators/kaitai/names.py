"""The names that a specification cannot use: the compiler does not rename them."""

from keyword import kwlist

from spacy_proto.protocols.names import UniqueNames, snake_case

from .. import patterns
from ..identifiers import NamingRules

_KEYWORDS = """
    abstract alignas alignof and arguments asm auto await bitand bitor bool boolean byte case catch
    char compl const constructor debugger default delete do double end enum eval explicit export
    extends extern false final float friend function goto implements inline instanceof int interface
    let long mutable namespace native new nil none null operator package private protected public
    register self short signed sizeof static struct super switch synchronized template then this
    throw throws transient true typedef typeid typename typeof union unsigned until using var
    virtual void volatile xor
    close from_bytes from_file from_io mro
"""
_RESERVED = frozenset([*_KEYWORDS.split(), *kwlist])
NAMING = NamingRules(
    forbids_field=_RESERVED.__contains__,
    forbids_message=lambda name: name in _RESERVED or bool(patterns.TAKEN_KAITAI_TYPE.match(name)),
    field_suffix="_field",
)


def enum_ids(values: dict[int, str]) -> dict[int, str]:
    names, ids = UniqueNames(), {}
    for value in sorted(values):
        wanted = snake_case(values[value], "value")
        is_taken = wanted in _RESERVED or wanted in ("name", "value")
        ids[value] = names.take(wanted + "_value" * is_taken)
    return ids
