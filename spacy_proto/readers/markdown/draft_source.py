"""Takes the extensions of kramdown-rfc and mmark out of a draft, which leaves plain Markdown."""

from dataclasses import dataclass, field

from ..common.artwork import is_drawn
from . import draft_patterns as patterns

Attributes = dict[str, str]


@dataclass(slots=True)
class DraftSource:
    """A draft's lines, and what was taken out of them, by their index.

    A definition's ":" has become a "+", so that it is parsed as an item of a list.
    """

    header: str
    lines: list[str]
    parts: dict[int, str] = field(default_factory=dict)  # "abstract", "middle", "back" or a note
    attributes: dict[int, Attributes] = field(default_factory=dict)
    definitions: set[int] = field(default_factory=set)
    includes: dict[int, str] = field(default_factory=dict)

    def attributes_of(self, start: int, end: int) -> Attributes:
        """Those of the block on a range of lines. They stand under it, or else above it."""
        found: Attributes = {}
        while end > start + 1 and not self.lines[end - 1].strip():
            end -= 1
        above = start - 1
        while above in self.attributes:
            above -= 1
        is_apart = above < 0 or not self.lines[above].strip()
        for index in range(above + 1, start) if is_apart else ():
            found |= self.attributes[index]
        while end in self.attributes:
            found |= self.attributes[end]
            end += 1
        return found


def split_draft(source: str) -> DraftSource | None:
    """The draft, or None if `source` is other Markdown."""
    header = patterns.HEADER.match(source)
    if not (header and (patterns.SIGN_OF_DRAFT.search(header[0]) or patterns.PART.search(source))):
        return None
    blanked = "\n" * header[0].count("\n") + source[header.end() :]
    draft = DraftSource(header[0], blanked.split("\n"))
    fence, in_comment, in_footnote = "", False, False
    for index, line in enumerate(draft.lines):
        extension, mark = patterns.EXTENSION.match(line), patterns.FENCE.match(line)
        is_indented = not line[:1].strip()
        in_footnote = not fence and (
            bool(patterns.FOOTNOTE.match(line)) or (in_footnote and is_indented)
        )
        if extension and extension["name"].startswith("include"):
            draft.includes[index] = extension["rest"]
        if extension and (extension["name"] == "comment" or extension["end"] == "/"):
            in_comment = extension["end"] == ":"
        if extension or in_comment or in_footnote:  # footnotes are editors' comments
            draft.lines[index] = ""
        elif fence:
            fence = "" if mark and mark[1].startswith(fence) and mark[0] == line.rstrip() else fence
        else:
            fence = mark[1] if mark else ""
            draft.lines[index] = _plain_line(line, index, draft)
    return draft


def read_attributes(text: str) -> Attributes:
    """Read '#wick title="Wick" unnumbered'. An id is the "anchor", and a bare word is "true"."""
    found = {}
    for name, double, single, bare, sign, word in patterns.ATTRIBUTE.findall(text):
        if name:
            found["anchor" if name == "id" else name] = double or single or bare
        elif sign == "#":
            found["anchor"] = word
        else:
            found[word] = "true"
    return found


def _plain_line(line: str, index: int, draft: DraftSource) -> str:
    if part := patterns.PART.match(line):
        draft.parts[index] = part[1] or {"main": "middle", "back": "back"}[part[2]]
    elif attributes := patterns.ATTRIBUTES.match(line):
        draft.attributes[index] = read_attributes(attributes[1])
    elif caption := patterns.CAPTION.match(line):
        anchor = patterns.HEADING_ATTRIBUTES.search(caption[1])
        title = patterns.HEADING_ATTRIBUTES.sub("", caption[1])
        draft.attributes[index] = {"title": title, **read_attributes(anchor[1] if anchor else "")}
    elif included := patterns.FILE.match(line):
        draft.includes[index] = included[1]
    elif (colon := patterns.DEFINITION.match(line)) and not _is_drawing(line):
        draft.definitions.add(index)
        return f"{colon[1]}+ {(line[colon.end() :].strip() and line[colon.end() + 1 :]) or '&#32;'}"
    elif not patterns.UNPRINTED.match(line):
        if line.startswith(".#"):
            return f"{line[1:]} {{-}}"
        return patterns.MMARK_MARK.sub("", line)
    return ""


def _is_drawing(line: str) -> bool:
    return line.rstrip().endswith(("  :", "|")) or (line.startswith("    ") and is_drawn(line))
