"""Gives sections, figures, tables and list items a `label`, and cross-references their text.

A prepared RFC states most of these. In a draft they are counted.
"""

from collections import Counter
from collections.abc import Callable
from string import ascii_uppercase

from ..common.numbers import to_roman
from ..common.tree import Node, Text
from . import patterns

_SECTIONS = ("section", "references")
_COUNTER_BY_TYPE = {"a": "c", "A": "C", "1": "d"}
_LONGEST_LABEL = 200  # a label is repeated wherever it is cited


def add_numbers(root: Node) -> None:
    _number_sections(root)
    _number_figures(root)
    _number_items(root)
    names = _names_by_anchor(root)
    for xref in root.walk("xref"):
        _write_xref(xref, names)


def _label(node: Node, counted: str) -> str:
    stated = patterns.PART_NUMBER.fullmatch(node.get("pn")[:_LONGEST_LABEL])
    node.attributes["label"] = stated[1].upper() if stated else counted
    return node.get("label")


def _number_sections(root: Node) -> None:
    body = [section for part in root.elements("middle") for section in part.elements(*_SECTIONS)]
    appendices = []
    for back in root.elements("back"):
        lists = back.elements("references")
        if len(lists) > 1:  # xml2rfc puts them under one heading
            name = Node("name", lists[0].line, [Text("References", lists[0].line)])
            others = [child for child in back.elements() if child.tag != "references"]
            back.children = [Node("references", name.line, [name, *lists]), *others]
        body += back.elements("references")
        appendices += back.elements("section")
    _count_sections(body, str)
    _count_sections(appendices, _letters)


def _count_sections(sections: list[Node], write: Callable[[int], str], prefix: str = "") -> None:
    numbered = (each for each in sections if each.get("numbered") not in ("false", "no"))
    for count, section in enumerate(numbered, 1):
        number = _label(section, prefix + write(count))
        _count_sections(section.elements(*_SECTIONS), str, f"{number}.")


def _number_figures(root: Node) -> None:
    counts: Counter[str] = Counter()
    for node in root.walk("figure", "table"):
        if node.tag == "table" or root.get("version") == "3" or _is_numbered_in_version_2(node):
            counts[node.tag] += 1
            _label(node, str(counts[node.tag]))


def _is_numbered_in_version_2(figure: Node) -> bool:
    """Version 2 needed a figure around any artwork, and xml2rfc removes the bare ones."""
    is_named = figure.get("anchor") or figure.child("name")
    return bool(figure.get("pn") or (is_named and figure.get("suppress-title") != "true"))


def _number_items(root: Node) -> None:
    next_in_group: dict[str, int] = {}
    pending = [(root, "")]  # each element, and the label of the item that it is in
    while pending:
        node, outer = pending.pop()
        if node.tag == "ol":
            count = node.number("start", next_in_group.get(node.get("group"), 1))
            style = node.get("type")[:_LONGEST_LABEL] or "1"
            pattern = style if len(style) > 1 else f"%{_COUNTER_BY_TYPE.get(style, style)}."
            for item in node.elements("li"):
                counted = _format_counter(pattern, count).replace("%p", outer, 1)
                item.attributes["label"] = item.get("derivedCounter") or counted
                count += 1
            if node.get("group"):
                next_in_group[node.get("group")] = count
        elif node.tag == "li":
            outer = node.get("label")[:_LONGEST_LABEL] or outer
        pending += [(child, outer) for child in reversed(node.elements())]


def _format_counter(pattern: str, count: int) -> str:
    forms = {"d": str(count), "c": _letters(count).lower(), "i": to_roman(count)}
    forms |= {"o": f"{count:o}", "x": f"{count:x}"}
    forms |= {sign.upper(): form.upper() for sign, form in forms.items()}
    return patterns.COUNTER.sub(lambda found: forms[found[1]], pattern, count=1).replace("%%", "%")


def _letters(count: int) -> str:
    rest, last = divmod(count - 1, 26)
    return (_letters(rest) if rest > 0 else "") + ascii_uppercase[last]


def _names_by_anchor(root: Node) -> dict[str, dict[str, str]]:
    """What a cross-reference says of each target, in each format. Citations have a "citation"."""
    names: dict[str, dict[str, str]] = {}
    pending = [(root, "")]
    while pending:
        node, place = pending.pop()
        label, anchor = node.get("label"), node.get("anchor")
        front = node.child("front")
        name = front.child("title") if front else node.child("name")
        title = name.text[:_LONGEST_LABEL] if name else anchor
        if node.tag in _SECTIONS:
            place = f"{_section_word(label)} {label}" if label else f'Section "{title}"'
        own = f"{node.tag.title()} {label}" if node.tag in ("figure", "table") else place
        forms = {"default": own or anchor, "counter": label.rstrip("."), "title": title}
        if node.tag in ("reference", "referencegroup"):
            forms |= {"default": anchor, "citation": anchor}
        for key in filter(None, (anchor, node.get("pn"), node.get("slugifiedName"))):
            names[key] = forms
        pending += [(child, place) for child in node.elements()]
    for alias in root.walk("displayreference"):
        shown = alias.get("to")[:_LONGEST_LABEL]
        names.setdefault(alias.get("target"), {}).update(default=shown, citation=shown)
    return names


def _section_word(number: str) -> str:
    if number[:1].isdigit():
        return "Section"
    return "Appendix" if patterns.APPENDIX_NUMBER.match(number) else "Part"


def _write_xref(xref: Node, names: dict[str, dict[str, str]]) -> None:
    """Add a cross-reference's text, such as "Section 3 of [LAMP]", around its own words."""
    target, form, section = xref.get("target"), xref.get("format") or "default", xref.get("section")
    # A target that the file lacks is a reference that it would have included.
    forms = names.get(target, {"default": target, "title": target, "citation": target})
    derived = "" if form == "none" else xref.get("derivedContent") or forms.get(form, "")
    has_words = any(text.text.strip() for text in xref.texts())
    gap = " " * has_words
    before, after = "", ""
    if section:
        part, citation = f"{_section_word(section)} {section}", f"{gap}[{derived or target}]"
        before, after = {
            "comma": ("", f"{citation}, {part}"),
            "parens": ("", f"{citation} ({part})"),
            "bare": (f"{section} (", ")") if has_words else (section, ""),
        }.get(xref.get("sectionFormat"), (f"{part} of ", citation))
        if xref.get("sectionFormat") == "bare" and xref.text == section:
            before, after = "", ""
    elif derived and "citation" in forms and form != "title":
        after = f"{gap}[{derived}]"
    elif derived and not (form == "title" and xref.text == derived):
        after = f" ({derived})" if has_words else derived
    xref.children = [Text(before, xref.line), *xref.children, Text(after, xref.line)]
