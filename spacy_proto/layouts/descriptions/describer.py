"""Choosing, for each field of a figure, the passage that explains it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from ..common.names import is_distinctive_name, name_key
from ..common.placed import Passage
from ..common.sheet import SheetLine
from ..field_roles import has_own_name
from . import patterns
from .matches import LEAST_SCORE, Match, exact_keys, match_names
from .mentions import Mentions
from .order import fill_by_order, fill_by_value, fill_series
from .paragraphs import Paragraph, Paragraphs
from .passages import checksum_definition, entry_lines, read_passage
from .places import BEFORE_FIGURE, FAR_BEFORE, Place, is_within, places_around
from .positions import Position, terms_by_position, terms_by_run
from .reuse import EarlierEntries, is_reusable
from .terms import Cue, Term, head_terms, sentence_terms

_LATER_IN_PARAGRAPH = 0.1
_ONE_OF_A_LIST = 0.3
_IN_OTHER_ENTRY = 1.5
_FAR = 4.0


class Describer:
    """Finds descriptions for the figures of one document, each a range of the sheet's lines.

    Figures are described in the order of the text, since a later one may share an earlier entry.
    """

    def __init__(self, sheet: Sequence[SheetLine], figures: Sequence[range]) -> None:
        self._sheet = sheet
        self._text = Paragraphs(sheet, figures)
        self._head_terms = cache(lambda paragraph: list(head_terms(sheet, paragraph)))
        self._sentence_terms = cache(lambda paragraph: list(sentence_terms(paragraph)))
        self._checksum_definition = cache(partial(checksum_definition, self._text))
        self._earlier = EarlierEntries()
        # The lines of entries such as "Type: 5", which an earlier figure has used up.
        self._spent: set[int] = set()

    def describe(
        self, figure: range, names: Sequence[str], positions: Mapping[int, Position]
    ) -> list[Passage | None]:
        """Find a passage for each name. `positions` says, by number, where fields are drawn."""
        drawn = [positions.get(number, Position(None, None)) for number in range(len(names))]
        places = places_around(self._text, figure)
        nearby = [m for m in self._candidates(figure, names, places) if m.score >= LEAST_SCORE]
        chosen = _in_turn(names, match_names(names, drawn, nearby))
        if (outside := self._with_inner_terms_lowered(nearby, chosen)) != nearby:
            nearby = outside
            chosen = _in_turn(names, match_names(names, drawn, nearby))
        for number, placed in self._by_position(names, positions, places, chosen).items():
            term = chosen[number]
            if not term or term.cue < placed.cue or term.line < figure.start:
                chosen[number] = placed
        chosen = fill_by_order(self._sheet, names, chosen, nearby)
        chosen = fill_series(names, fill_by_value(names, chosen, nearby, figure))
        prose = [place.paragraph for place in places if place.penalty in (0, BEFORE_FIGURE)]
        chosen = self._with_mentions(figure, names, positions, chosen, prose)
        terms = list(dict.fromkeys(filter(None, chosen)))
        read = {term: read_passage(self._text, figure, term, terms) for term in terms}
        fields = [(name, each.bits) for name, each in zip(names, drawn, strict=True)]
        passages = []
        for (name, bits), term in zip(fields, chosen, strict=True):
            own = read[term] if term else None
            passage = own or self._earlier.find(name, bits, fields)
            passages.append(passage and self._with_checksum_definition(name, passage))
            if term and own and term.cue >= Cue.SUBJECT and has_own_name(name):
                if is_reusable(name, own):
                    self._earlier.add(name, bits, fields, own)
                else:
                    self._spent.add(term.line)
        return passages

    def _with_inner_terms_lowered(
        self, nearby: Sequence[Match], chosen: Sequence[Term | None]
    ) -> list[Match]:
        """What stands inside a field's entry is mostly of its own values or parts."""
        entries = {term.paragraph for term in chosen if term and term.cue == Cue.ENTRY}
        inner = {
            index
            for entry in entries
            for index in range(entry.lines.stop, entry_lines(self._text, entry).stop)
        }
        return [
            Match(score - _IN_OTHER_ENTRY * (term.line in inner), term) for score, term in nearby
        ]

    def _by_position(
        self,
        names: Sequence[str],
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
        terms = terms_by_position(positions, after, _unnamed(names))
        for number, position in positions.items():
            if position.entry is not None and (paragraph := self._text.at(position.entry)):
                terms[number] = Term(Cue.ENTRY, paragraph)
        return terms

    def _candidates(
        self, figure: range, names: Sequence[str], places: Sequence[Place]
    ) -> Iterator[Match]:
        """The terms that the places explain, each scored by its cue and its place."""
        own = exact_keys(names)
        rare = {name_key(n) for n in names if is_distinctive_name(n) and has_own_name(n)}
        for paragraph, penalty, rivals in places:
            terms = self._head_terms(paragraph)
            # Sentences are read only where one of them could score enough.
            if Cue.SUBJECT - penalty >= LEAST_SCORE:
                terms = terms + self._sentence_terms(paragraph)
            for term in terms:
                is_spent = term.line < figure.start and term.line in self._spent
                if is_spent or (not rivals.isdisjoint(term.keys) and own.isdisjoint(term.keys)):
                    continue
                if penalty > _FAR and term.is_common_noun:
                    continue
                if penalty == FAR_BEFORE and (term.cue < Cue.ENTRY or rare.isdisjoint(term.keys)):
                    continue
                is_later = bool(term.sentence) and term.line > figure.start
                price = _LATER_IN_PARAGRAPH * is_later + _ONE_OF_A_LIST * term.is_listed
                yield Match(term.cue - penalty - price, term)

    def _with_mentions(
        self,
        figure: range,
        names: Sequence[str],
        positions: Mapping[int, Position],
        chosen: Sequence[Term | None],
        prose: Sequence[Paragraph],
    ) -> list[Term | None]:
        """Fall back on a passing mention for the fields that nothing nearby explains."""
        entries = {term.paragraph for term in chosen if term and term.sentence is None}
        taken = [entry_lines(self._text, each) for each in entries]
        chosen = [
            None if _is_of_a_part(name, term, taken) else term
            for name, term in zip(names, chosen, strict=True)
        ]
        entries |= {each for each in prose if each.kind == "entry" and not each.leads_in}
        mentions = Mentions(figure, names, prose, [entry_lines(self._text, e) for e in entries])
        in_turn = sorted(
            mentions.close, key=lambda p: (p.lines.start < figure.start, p.lines.start)
        )
        runs = terms_by_run(positions, in_turn, _unnamed(names))
        pairs = [(name, chosen[number] or runs.get(number)) for number, name in enumerate(names)]
        lacking = {name for name, term in pairs if not term or self._is_foreign(term, figure)}
        bits = {names[number]: position.bits for number, position in positions.items()}
        found = {name: mentions.find(name, bits.get(name)) for name in lacking}
        return [found.get(name) or term for name, term in pairs]

    def _is_foreign(self, term: Term, figure: range) -> bool:
        """Whether it stands in an earlier section that this one is no part of."""
        theirs, ours = self._sheet[term.line].section, self._sheet[figure.start].section
        return term.line < figure.start and theirs != ours and not is_within(ours, theirs)

    def _with_checksum_definition(self, name: str, passage: Passage) -> Passage:
        """Add how the checksum is computed, which a section of its own often says."""
        # A longer name, such as "Block Checksum", may be that of another checksum.
        lacks_it = name.lower() == "checksum" and not patterns.CHECKSUM_METHOD.search(passage.text)
        definition = lacks_it and self._checksum_definition()
        return replace(passage, text=f"{passage.text} {definition}") if definition else passage


def _unnamed(names: Sequence[str]) -> set[int]:
    return {number for number, name in enumerate(names) if not has_own_name(name)}


def _is_of_a_part(name: str, term: Term | None, entries: Sequence[range]) -> bool:
    """Whether "The Length is ..." stands in another field's entry, and so means a part of that."""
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
