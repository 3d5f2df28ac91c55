"""Choosing, for each field of a figure, the passage that explains it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from ..common.names import is_distinctive_name, name_key
from ..common.placed import Passage
from ..common.sheet import SheetLine
from ..common.titles import section_titles
from ..field_roles import has_own_name
from .checksums import find_calculation, lacks_calculation, with_calculation
from .matches import LEAST_SCORE, Match, exact_keys, match_names
from .mentions import Mentions
from .order import fill_by_order
from .paragraphs import Paragraph, Paragraphs
from .passages import entry_lines, read_passage
from .places import BEFORE_FIGURE, FAR_BEFORE, Place, is_within, places_around
from .positions import Position, terms_by_position
from .reuse import Families, Format, states_own_value
from .terms import Cue, Term, head_terms, sentence_terms

_LATER_IN_PARAGRAPH = 0.1
_ONE_OF_A_LIST = 0.3
_FAR = 4.0


class Describer:
    """Finds descriptions for the figures of one document, each a range of the sheet's lines.

    Figures are described in the order of the text, since a later one may share an earlier entry.
    """

    def __init__(self, sheet: Sequence[SheetLine], figures: Sequence[range]) -> None:
        self._sheet = sheet
        self._text = Paragraphs(sheet, figures)
        self._head_terms: dict[Paragraph, list[Term]] = {}
        self._sentence_terms: dict[Paragraph, list[Term]] = {}
        self._families = Families()
        # The lines of entries such as "Type: 5", which an earlier figure has used up.
        self._spent: set[int] = set()

    def describe(
        self, figure: range, names: Sequence[str], positions: Mapping[int, Position]
    ) -> list[Passage | None]:
        """`positions` has what is known of where the fields stand, under their numbers."""
        drawn = [positions.get(number, Position(None, None)) for number in range(len(names))]
        places = places_around(self._text, figure)
        nearby = [
            match for match in self._candidates(figure, names, places) if match.score >= LEAST_SCORE
        ]
        chosen = _in_turn(names, match_names(names, drawn, nearby))
        for number, placed in self._by_position(positions, places, chosen).items():
            term = chosen[number]
            if not term or term.cue < placed.cue or term.line < figure.start:
                chosen[number] = placed
        chosen = fill_by_order(self._sheet, names, chosen, nearby)
        prose = [place.paragraph for place in places if place.penalty in (0, BEFORE_FIGURE)]
        chosen = self._with_mentions(figure, names, chosen, prose)
        terms = list(dict.fromkeys(filter(None, chosen)))
        read = {term: read_passage(self._text, figure, term, terms) for term in terms}
        passages = [read[term] if term else None for term in chosen]
        start, widths = figure.start, [each.bits for each in drawn]
        home = Format(self._sheet[start].section or "", self._titles[start] or "", names, widths)
        return [
            with_calculation(passage, self._calculation)
            if passage and lacks_calculation(name, passage)
            else passage
            for name, passage in zip(names, self._share(home, chosen, passages), strict=True)
        ]

    def _by_position(
        self,
        positions: Mapping[int, Position],
        places: Sequence[Place],
        chosen: Sequence[Term | None],
    ) -> dict[int, Term]:
        # Inside a field's entry, bits are counted from the start of that field.
        entries = {term.paragraph for term in chosen if term and term.cue == Cue.ENTRY}
        taken = {index for entry in entries for index in entry_lines(self._text, entry)[1:]}
        after = [
            paragraph
            for paragraph, penalty, rivals in places
            if (not penalty or paragraph.kind == "heading")
            and not (rivals or paragraph.lines.start in taken)
        ]
        terms = terms_by_position(positions, after)
        for number, position in positions.items():
            if position.entry is not None and (paragraph := self._text.at(position.entry)):
                terms[number] = Term(Cue.ENTRY, paragraph)
        return terms

    def _candidates(
        self, figure: range, names: Sequence[str], places: Sequence[Place]
    ) -> Iterator[Match]:
        own, coined = (
            exact_keys(names),
            {name_key(name) for name in names if is_distinctive_name(name) and has_own_name(name)},
        )
        for paragraph, penalty, rivals in places:
            for term in self._terms(paragraph, penalty):
                is_spent = term.line < figure.start and term.line in self._spent
                if is_spent or (not rivals.isdisjoint(term.keys) and own.isdisjoint(term.keys)):
                    continue
                if penalty > _FAR and term.is_common_noun:
                    continue
                if penalty == FAR_BEFORE and (term.cue < Cue.ENTRY or coined.isdisjoint(term.keys)):
                    continue
                is_later = bool(term.sentence) and term.line > figure.start
                price = _LATER_IN_PARAGRAPH * is_later + _ONE_OF_A_LIST * term.is_listed
                yield Match(term.cue - penalty - price, term)

    def _terms(self, paragraph: Paragraph, penalty: float) -> list[Term]:
        """Sentences are read only where one of them could score enough."""
        if paragraph not in self._head_terms:
            self._head_terms[paragraph] = list(head_terms(self._sheet, paragraph))
        if Cue.SUBJECT - penalty < LEAST_SCORE:
            return self._head_terms[paragraph]
        if paragraph not in self._sentence_terms:
            self._sentence_terms[paragraph] = list(sentence_terms(paragraph))
        return self._head_terms[paragraph] + self._sentence_terms[paragraph]

    def _with_mentions(
        self,
        figure: range,
        names: Sequence[str],
        chosen: Sequence[Term | None],
        prose: Sequence[Paragraph],
    ) -> list[Term | None]:
        entries = {term.paragraph for term in chosen if term and term.sentence is None}
        taken = [entry_lines(self._text, each) for each in entries]
        chosen = [
            None if _is_of_a_part(name, term, taken) else term
            for name, term in zip(names, chosen, strict=True)
        ]
        entries |= {each for each in prose if each.kind == "entry" and not each.leads_in}
        mentions = Mentions(figure, names, prose, [entry_lines(self._text, e) for e in entries])
        pairs = list(zip(names, chosen, strict=True))
        lacking = {name for name, term in pairs if not term or self._is_borrowed(term, figure)}
        found = {name: mentions.find(name) for name in lacking}
        return [found.get(name) or term for name, term in pairs]

    def _is_borrowed(self, term: Term, figure: range) -> bool:
        """Whether it stands in an earlier section that this one is no part of."""
        theirs, ours = self._sheet[term.line].section, self._sheet[figure.start].section
        return term.line < figure.start and theirs != ours and not is_within(ours, theirs)

    def _share(
        self, home: Format, chosen: Sequence[Term | None], passages: Sequence[Passage | None]
    ) -> Iterator[Passage | None]:
        """Lends general entries to the fields that have no description, and keeps this figure's."""
        for number, (term, passage) in enumerate(zip(chosen, passages, strict=True)):
            yield passage or self._families.lend(home, number)
            if term and passage and term.cue >= Cue.SUBJECT and has_own_name(home.names[number]):
                if states_own_value(passage):
                    self._spent.add(term.line)
                else:
                    self._families.remember(home, number, passage)

    @cached_property
    def _calculation(self) -> str | None:
        return find_calculation(self._text)

    @cached_property
    def _titles(self) -> list[str | None]:
        return section_titles(self._sheet)


def _is_of_a_part(name: str, term: Term | None, entries: Sequence[range]) -> bool:
    """In another field's entry, "The Length is ..." speaks of something that this field holds."""
    if not term or term.sentence is None or name.lower() not in ("type", "length"):
        return False
    return any(term.line in entry for entry in entries)


def _in_turn(names: Sequence[str], best: Mapping[str, Sequence[Match]]) -> list[Term | None]:
    """Fields of one name take that name's entries in turn, or share the last."""
    chosen: list[Term | None] = []
    seen: Counter[str] = Counter()
    for name in names:
        terms = [match.term for match in best.get(name, ())]
        turn = min(seen[name], len(terms) - 1) if terms and terms[0].sentence is None else 0
        chosen.append(terms[turn] if terms else None)
        seen[name] += 1
    return chosen
