"""Tells which mark an icon shows from its name: a class, a file, a short code or its label."""

from pathlib import PurePosixPath

from spacy_proto.text.answers import word_stance
from spacy_proto.text.marks import USUAL_FORMS

from . import inline_patterns as patterns

_LONGEST_NAME = 80
_TYPED = {**USUAL_FORMS, "×": "✗", "□": ""}
_YES = "yes check checkmark checked tick ticked supported included available true compliant"
_NO = """no not none cross crossmark xmark unsupported excluded unavailable false nocheck
    notsupported notincluded notavailable"""
# These are also names of styles and buttons, and count only in what is known to be an icon.
_ICON_YES = "ok done y pass passed correct marked"
_ICON_NO = """x n times close remove clear cancel ban block forbidden prohibited wrong fail failed
    multiplication negative dismiss"""
_EMPTY = "unchecked unticked blank empty"
_BOX = "box checkbox square ballot"
_DASH = "minus dash"
_ICON_SETS = """icon icons ico ic fa fas far fab fal fontawesome bi glyphicon glyphicons mdi
    material octicon octicons lucide feather ion ti pi ri bx bxs ph la las uil dashicons aui
    iconfont"""
_OTHER_WORDS = """mark sign symbol img image svg emoji circle circled round rounded squared outline
    outlined fill filled solid regular light bold thick thin heavy sharp line alt o lg sm md xs
    large small big green red blue black white with is feature status table list entry
    bullet button"""
_WORDS = {
    word: group
    for group, words in {
        "yes": _YES,
        "no": _NO,
        "icon yes": _ICON_YES,
        "icon no": _ICON_NO,
        "empty": _EMPTY,
        "box": _BOX,
        "dash": _DASH,
        "set": _ICON_SETS,
        "other": _OTHER_WORDS,
    }.items()
    for word in words.split()
}


def mark_named(name: str, *, is_icon: bool = True) -> str:
    """The mark for "fa-check", "x-circle" or "Not supported"; nothing for "cross-section".

    Unless the name `is_icon`, a word such as "close" counts only beside that of an icon set.
    """
    if typed := _TYPED.get(name.lstrip().partition(" ")[0].strip("\ufe0f\n")):
        return typed
    words = patterns.NAME_WORD.findall(name) if len(name) <= _LONGEST_NAME else []
    groups = {_WORDS.get(word.lower()) for word in words if word}
    if None in groups:
        return "✗" if is_icon and word_stance(name) == "lacks" else ""
    if patterns.NO_STYLE.search(name):
        return ""
    if not is_icon and patterns.NO_DECORATION.match(name):
        return ""
    if not (is_icon or "set" in groups):
        groups -= {"icon yes", "icon no", "dash", "box", "empty"}
    if groups & {"no", "icon no"}:
        return "✗"
    if ("empty" in groups and groups & {"box", "yes"}) or "unchecked" in name.lower():
        return "☐"
    if groups & {"yes", "icon yes"}:
        return "☑" if "box" in groups else "✓"
    if "dash" in groups:
        return "–"
    return "☐" if "box" in groups and patterns.OPEN_SQUARE.search(name) else ""


def mark_of_file(address: str) -> str:
    """The mark that a picture's file, or the part of it after "#", is named for."""
    path, _, part = address[-500:].partition("#")
    stem = PurePosixPath(path.partition("?")[0].replace("\\", "/")).name.partition(".")[0]
    return "" if address.startswith("data:") else mark_named(part) or mark_named(stem)
