"""A specification's clauses: their titles, text, figures and tables, by number and by name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from spacy_proto.layouts.common.letters import letters_of
from spacy_proto.model.document import PROSE_KINDS, Block
from spacy_proto.model.outline import Table, tables_of
from spacy_proto.model.protocol import Place

from ..specification import Figure, Specification
from . import patterns

_LONGEST_NAME = 200


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """A name as it is compared: "probekind" for "Probe-kind (PK) information element"."""
    bare = " ".join(patterns.REMARK.sub(" ", name[:_LONGEST_NAME]).split())
    return letters_of(patterns.NAME_END.sub("", bare)).lower()


def outwards(clause: str | None) -> Iterator[str]:
    """The clause, and those that it lies in: "8.2.1", "8.2" and "8"."""
    while clause:
        yield clause
        clause = clause.rpartition(".")[0]


class Clauses:
    def __init__(self, specification: Specification, figures: Sequence[Figure]) -> None:
        self.source = specification.source
        self.figures = [each for each in figures if each.specification is specification]
        self.tables = tables_of(specification.blocks)
        self.titles: dict[str, str] = {}
        self.prose: dict[str | None, list[Block]] = defaultdict(list)
        self.tables_in: dict[str | None, list[Table]] = defaultdict(list)
        self.figures_under: dict[str | None, list[Figure]] = defaultdict(list)
        for block in specification.blocks:
            if block.kind == "heading" and block.section:
                self.titles.setdefault(
                    block.section, block.text.removeprefix(block.section).strip()
                )
            elif block.kind in PROSE_KINDS:
                self.prose[block.section].append(block)
        for table in self.tables:
            self.tables_in[table.section].append(table)
        for figure in self.figures:
            for clause in outwards(figure.layout.section):
                self.figures_under[clause].append(figure)
        drawn = (each.layout.section for each in reversed(self.figures))
        self._by_title = {key_of(self.titles[x]): x for x in drawn if x in self.titles}

    def cited(self, name: str, reference: str) -> str | None:
        """The clause on an element. Where its title belies the number, the name is trusted."""
        if patterns.OTHER_DOCUMENT.search(reference):
            return None
        numbers = patterns.CLAUSE.findall(reference)
        number = next((each for each in reversed(numbers) if each in self.titles), None)
        if number and key_of(self.titles[number]) == key_of(name):
            return number
        return self._by_title.get(key_of(name), number)

    def place(self, of: Table | Block) -> Place:
        return Place(source=self.source, line=of.line, page=of.page, section=of.section)
