"""Removes what a page shows around its document, and what it does not show at all."""

import re

from ..common.tree import Node, Text

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_NEVER_TEXT = frozenset(
    {"script", "style", "template", "noscript", "title", "iframe", "canvas", "video", "audio"}
    | {"select", "textarea", "datalist", "rt", "del", "noframes", "xml"}
)
_OWN_PARTS = frozenset({"main", "article", "section", "figure", "blockquote", "table", "li"})
_ROLES = frozenset(
    {"navigation", "banner", "contentinfo", "search", "dialog", "alertdialog", "menu", "menubar"}
    | {"tablist", "tooltip", "toolbar"}
)
_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
_HIDING_CLASSES = frozenset(
    {"hidden", "hide", "d-none", "is-hidden", "sr-only", "visually-hidden", "screen-reader-text"}
)
_SHOWN_WHEN_WIDE = re.compile(r"\b(?:d-(?:sm|md|lg|xl)-|(?:sm|md|lg|xl):)(?:block|flex|grid|table)")
_ANYWHERE = re.compile(
    r"(?:(?:site|main|global|top|side|primary|mobile|mega)[-_]?)?(?:nav|navbar|navigation)"
    r"|(?:site|global)[-_]?(?:header|footer)|(?:.*[-_])?breadcrumbs?|headerlink|hash-link"
    r"|skip[-_]?(?:link|to).*|onetrust.*|cybotcookiebot.*|cc[-_](?:window|banner)"
    r"|.*(?:cookies?|consent|gdpr)[-_]{0,2}(?:banner|bar|consent|notice|popup|modal|law|dialog).*"
)
# Within an article these names are as likely to be those of its own parts.
_AROUND_CONTENT = re.compile(
    r"(?:(?:main|top|side|primary|mobile|mega)[-_]?)?(?:menu|bar)|(?:page[-_]?)?footer|masthead"
    r"|cookies?|consent|newsletter|social(?:[-_]\w+)?"
)
_LONGEST_NAME = 60


def visible_length(node: Node) -> int:
    return _measure(node, {})


def drop_furniture(root: Node) -> None:
    lengths: dict[Node, int] = {}
    total = _measure(root, lengths)
    holders = _holders_of_content(root)
    pending = [(root, False)]
    while pending:
        node, in_content = pending.pop()
        kept: list[Node | Text] = []
        for child in node.children:
            if isinstance(child, Node):
                if child.tag in _NEVER_TEXT:
                    continue
                # A wrapper may be named for what is beside it, or be hidden until a script runs.
                is_wrapper = child in holders or child.tag in ("html", "body")
                is_most = lengths[child] > 0.9 * total
                if not (is_wrapper or is_most) and _is_furniture(child, node, in_content):
                    if child.tag in ("td", "th"):
                        kept.append(Node(child.tag, child.line, [], child.attributes))
                    continue
                is_own = child.tag in _OWN_PARTS or child.get("role") == "main"
                pending.append((child, in_content or is_own))
            kept.append(child)
        node.children = kept


def _measure(node: Node, lengths: dict[Node, int]) -> int:
    length = 0
    for child in () if node.tag in _NEVER_TEXT else node.children:
        length += len(child.text.strip()) if isinstance(child, Text) else _measure(child, lengths)
    lengths[node] = length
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
        return parent.tag not in HEADINGS and parent.tag != "dt"
    if node.tag in ("nav", "dialog") or node.get("role") in _ROLES or _is_hidden(node):
        return True
    if not in_content and (node.tag in ("header", "footer", "aside") or node.get("id") == "header"):
        return True
    # Generators name a section after its title, which may well be "Navigation".
    is_titled = node.tag == "section" or node.tag in HEADINGS or "section" in node.classes
    names = [
        name[:_LONGEST_NAME].lower() for name in (*node.classes, node.get("id") * (not is_titled))
    ]
    return any(
        _ANYWHERE.fullmatch(name) or (not in_content and _AROUND_CONTENT.fullmatch(name))
        for name in filter(None, names)
    )


def _is_hidden(node: Node) -> bool:
    """A closed tab, where specifications often are, is only a click away."""
    if node.get("role") == "tabpanel" or "tab-pane" in node.classes:
        return False
    by_class = not _HIDING_CLASSES.isdisjoint(node.classes)
    return (
        ("hidden" in node.attributes and node.get("hidden") != "until-found")
        or node.get("aria-hidden") == "true"
        or _HIDING_STYLE.search(node.get("style")) is not None
        or (by_class and not _SHOWN_WHEN_WIDE.search(node.get("class")))
    )
