"""Rewrites the elements of version 2, which drafts still use, as those of version 3."""

from ..common.tree import Node, Text

_TITLED = frozenset({"section", "note", "references", "figure", "texttable"})
_SPAN_STYLES = {"strong": "strong", "verb": "tt"}
_COUNTERS = {"numbers": "1", "letters": "a"}


def upgrade(node: Node, list_style: str = "empty") -> None:
    if node.tag in _TITLED and node.get("title") and not node.child("name"):
        node.children.insert(0, Node("name", node.line, [Text(node.get("title"), node.line)]))
    if node.tag == "list":
        list_style = node.get("style") or list_style
    for child in node.elements():
        upgrade(child, list_style)
    match node.tag:
        case "list":
            _upgrade_list(node, list_style)
        case "texttable":
            _upgrade_table(node)
        case "spanx":
            node.tag = _SPAN_STYLES.get(node.get("style"), "em")
        case "vspace":
            node.tag = "br"
        case "preamble" | "postamble":
            node.tag = "t"
        case "relref":
            node.tag = "xref"
            node.attributes["sectionFormat"] = node.get("displayFormat")
        case "?rfc" if node.get("include"):
            node.tag, node.attributes = "include", {"href": node.get("include")}


def _upgrade_list(node: Node, style: str) -> None:
    counter = style.removeprefix("format ") if "%" in style else _COUNTERS.get(style)
    node.tag = "dl" if style == "hanging" else "ol" if counter else "ul"
    node.attributes |= {
        "type": counter or "",
        "group": node.get("counter"),
        "indent": node.get("hangIndent"),
        "empty": "false" if style == "symbols" else "true",
    }
    items, node.children = node.elements(), []
    for item in items:
        if item.tag == "t" and node.tag == "dl":
            node.children.append(Node("dt", item.line, [Text(item.get("hangText"), item.line)]))
            item.tag = "dd"
        elif item.tag == "t":
            item.tag = "li"
        node.children.append(item)


def _upgrade_table(node: Node) -> None:
    """Make a <table> of a <texttable>, whose flat list of cells the column count cuts into rows."""
    heads, cells = node.elements("ttcol"), node.elements("c")
    width = len(heads) or 1
    rows = [heads, *(cells[start : start + width] for start in range(0, len(cells), width))]
    node.tag = "table"
    node.children = [child for child in node.elements() if child.tag not in ("ttcol", "c")]
    for row in filter(None, rows):
        for cell in row:
            cell.tag = "th" if row is heads else "td"
        node.children.append(Node("tr", row[0].line, [*row]))
