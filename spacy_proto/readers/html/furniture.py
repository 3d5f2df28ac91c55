"""Removes a page's furniture (menus, banners, footers) and what it does not show at all."""

from ..common.tree import Node, Text
from . import patterns
from .icons import read_icon
from .styles import is_hidden_by_style
from .tags import HEADINGS

_NEVER_TEXT = frozenset(
    {"script", "style", "template", "noscript", "title", "iframe", "canvas", "video", "audio"}
    | {"datalist", "rt", "noframes", "xml"}
)
_OWN_PARTS = frozenset({"main", "article", "section", "figure", "blockquote", "table", "li"})
_ROLES = frozenset(
    {"navigation", "banner", "contentinfo", "search", "dialog", "alertdialog", "menu", "menubar"}
    | {"tablist", "tooltip", "toolbar"}
)
_HIDING_CLASSES = frozenset({"hidden", "hide", "d-none", "is-hidden"})
_LONGEST_NAME = 60


def drop_furniture(root: Node) -> None:
    counts: dict[Node, int] = {}
    total = text_length(root, counts)
    holders = _holders_of_content(root)
    pending = [(root, False)]
    while pending:
        node, in_content = pending.pop()
        kept: list[Node | Text] = []
        for child in node.children:
            if isinstance(child, Node):
                if child.tag in _NEVER_TEXT and not _is_formula(child):
                    continue
                # A wrapper may be named for what is beside it, or be hidden until a script runs.
                is_wrapper = child in holders or child.tag in ("html", "body")
                is_most = counts[child] > 0.9 * total
                if not (is_wrapper or is_most) and _is_furniture(child, node, in_content):
                    if child.tag in ("td", "th"):
                        kept.append(_emptied(child))
                    continue
                is_own = child.tag in _OWN_PARTS or child.get("role") == "main"
                if child.tag not in ("svg", "math"):  # their titles are not the page's
                    pending.append((child, in_content or is_own))
            kept.append(child)
        node.children = kept


def drop_hidden(root: Node) -> None:
    """Remove only what is never shown, from HTML that an author wrote amid other markup."""
    for node in root.walk():
        for child in node.elements():
            is_code = child.tag in ("script", "style") and not _is_formula(child)
            if is_code or _is_hidden(child):
                child.children, child.attributes = [], _emptied(child).attributes
                child.tag = child.tag if child.tag in ("td", "th") else "span"


def _emptied(cell: Node) -> Node:
    return Node(cell.tag, cell.line, [], {name: cell.get(name) for name in ("colspan", "rowspan")})


def _is_formula(node: Node) -> bool:
    return node.get("type").startswith("math/tex")


def text_length(node: Node, counts: dict[Node, int]) -> int:
    """Count the characters of text under `node`. `counts` gets the count of each element."""
    length = 0
    for child in () if node.tag in _NEVER_TEXT else node.children:
        length += len(child.text.strip()) if isinstance(child, Text) else text_length(child, counts)
    counts[node] = length
    return length


def _holders_of_content(root: Node) -> set[Node]:
    """The page's main part and its title block, and the elements that they are in."""
    holders: set[Node] = set()
    if len(list(root.walk("h1"))) == 1:  # a site's header, in contrast, has links
        headers = (header for header in root.walk("header") if header.child("h1"))
        holders.update(header for header in headers if not any(header.walk("a", "nav")))
    for node in reversed(list(root.walk())):
        is_main = (node.tag == "main" or node.get("role") == "main") and not _is_hidden(node)
        if is_main or not holders.isdisjoint(node.elements()):
            holders.add(node)
    return holders


def _is_furniture(node: Node, parent: Node, in_content: bool) -> bool:
    if node.tag == "a" and node.text in ("¶", "#", "§"):
        return True
    if node.tag == "button":  # one that unfolds a passage is its title
        is_answer = parent.tag == "td" and len(parent.children) < 4 and parent.text == node.text
        return parent.tag not in HEADINGS and parent.tag != "dt" and not is_answer
    if node.tag in ("nav", "dialog") or node.get("role") in _ROLES or _is_hidden(node):
        return True
    if not in_content and (node.tag in ("header", "footer", "aside") or node.get("id") == "header"):
        return True
    # Generators name a section after its title, which may well be "Navigation".
    is_titled = node.tag == "section" or node.tag in HEADINGS or "section" in node.classes
    names = node.classes if is_titled else [*node.classes, node.get("id")]
    return any(
        patterns.SITE_PART.fullmatch(name)
        or (not in_content and patterns.SITE_PART_OUTSIDE_CONTENT.fullmatch(name))
        for name in (name[:_LONGEST_NAME].lower() for name in names if name)
    )


def _is_hidden(node: Node) -> bool:
    """Whether an element is hidden. A closed tab is not: it often holds the specifications."""
    if node.get("role") == "tabpanel" or "tab-pane" in node.classes:
        return False
    by_class = not _HIDING_CLASSES.isdisjoint(node.classes)
    return (
        ("hidden" in node.attributes and node.get("hidden") != "until-found")
        or (node.get("aria-hidden") == "true" and not _is_sign(node))
        or (
            is_hidden_by_style(node)
            and node.tag not in ("math", "input")
            and not node.child("math")
        )
        or (by_class and not patterns.SHOWN_WHEN_WIDE.search(node.get("class")))
    )


def _is_sign(node: Node) -> bool:
    """Whether an element is an icon or a mark, which pages hide only from screen readers."""
    return read_icon(node) is not None or not any(map(str.isalnum, node.text))
