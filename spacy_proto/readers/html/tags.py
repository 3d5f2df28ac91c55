"""What HTML's tags are, and the roles that make other elements act as them."""

from ..common.tree import Node

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCK_TAGS = """address article aside blockquote body caption center dd details dir div dl dt
    fieldset figcaption figure footer form header hgroup hr html legend li main menu nav ol p pre
    section summary table tbody td tfoot th thead tr ul"""
BLOCKS = HEADINGS.union(_BLOCK_TAGS.split())
CELLS = frozenset({"td", "th", "dd"})
_TAG_BY_ROLE = {
    **dict.fromkeys(("table", "grid", "treegrid"), "table"),
    **dict.fromkeys(("cell", "gridcell"), "td"),
    **dict.fromkeys(("columnheader", "rowheader"), "th"),
    **{"row": "tr", "list": "ul", "listitem": "li", "deletion": "del", "superscript": "sup"},
}


def apply_roles(root: Node) -> None:
    """Give each element the tag that its ARIA role, or a diagram's class, stands for."""
    for node in root.walk():
        role = node.get("role")
        if role in _TAG_BY_ROLE and node.tag not in ("td", "th", "ol"):
            node.tag = _TAG_BY_ROLE[role]
            for span in ("colspan", "rowspan"):
                node.attributes.setdefault(span, node.get(f"aria-{span}"))
        elif role == "heading" and node.tag not in HEADINGS:
            node.tag = f"h{min(node.number('aria-level') or 2, len(HEADINGS))}"
        elif node.tag == "div" and node.get("class") == "mermaid" and not node.elements():
            node.tag = "pre"
