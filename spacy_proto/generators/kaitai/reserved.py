"""Words that cannot be identifiers. The compiler does not rename what its languages reserve."""

from keyword import kwlist

_WORDS = """
    abstract alignas alignof and arguments asm auto await bitand bitor bool boolean byte case catch
    char compl const constructor debugger default delete do double end enum eval explicit export
    extends extern false final float friend function goto implements inline instanceof int interface
    let long mutable namespace native new nil none null operator package private protected public
    register self short signed sizeof static struct super switch synchronized template then this
    throw throws transient true typedef typeid typename typeof union unsigned until using var
    virtual void volatile xor
    close from_bytes from_file from_io mro
"""
RESERVED = frozenset([*_WORDS.split(), *kwlist])
