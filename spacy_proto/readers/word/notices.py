"""Turns what paragraphs note as unread into warnings, each with its place."""

from collections import Counter

from spacy_proto.model.results import DocWarning

from ..common.notices import Notice, counted
from .model import Item, Table, WordParagraph

_QUOTED_WORDS = 8


class Notices:
    """Gives one warning for each kind of thing in a clause, and one for all struck text."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[str, str, str | None]] = Counter()
        self._places: dict[tuple[str, str, str | None], str] = {}
        self._last_text = ""

    def see(self, item: Item, section: str | None) -> None:
        """Note an item of the body, in order. A Word file has no pages, so text is the place."""
        if isinstance(item, Table):
            for row in item.rows:
                contents = [inner for cell in row for inner in cell.content]
                texts = (
                    p.text for p in contents if isinstance(p, WordParagraph) and p.text.strip()
                )
                self._last_text = next(texts, self._last_text)
                for inner in contents:
                    if isinstance(inner, Table):
                        self.see(inner, section)
                    elif inner.notices:
                        self._see_paragraph(inner, section)
        else:
            self._last_text = item.text.strip() or self._last_text
            self._see_paragraph(item, section)

    def _see_paragraph(self, paragraph: WordParagraph, section: str | None) -> None:
        for notice in paragraph.notices:
            code, what = (
                notice.value if isinstance(notice, Notice) else (notice.code, notice.message)
            )
            key = (code, what, None if notice is Notice.STRUCK else section)
            self._counts[key] += 1
            if key not in self._places:
                words = " ".join(self._last_text[:200].split()[:_QUOTED_WORDS])
                near = f'near "{words}"' if words else "at the start"
                self._places[key] = f"in clause {section}, {near}" if section else near

    def warnings(self) -> list[DocWarning]:
        return [
            DocWarning(code, counted(what, count, self._places[code, what, section]))
            for (code, what, section), count in self._counts.items()
        ]
