"""Which fields may be absent, and when they are present.

Each cell, description and sentence makes claims about fields; then a field's claims are weighed.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from spacy_proto.layouts.common.letters import folded
from spacy_proto.layouts.common.names import spellings
from spacy_proto.layouts.common.placed import FieldSource
from spacy_proto.model.document import Line
from spacy_proto.model.layout import Condition, Field

from ..context import Context, PlacedSentence
from . import patterns
from .clauses import clauses_in
from .field_phrases import FieldPhrases, ValueTest

_LONGEST_TEXT = 300
_MOST_OWNERS = 16
_ENDING = 120  # characters by which a sentence is known again


class _Claim(NamedTuple):
    """A statement that a field may be absent, with its condition if one is given."""

    field: int
    place: Line
    wording: str = ""
    test: ValueTest | None = None
    is_positive: bool = True


def read_presence(context: Context, fields: Sequence[Field]) -> list[Field]:
    """Mark the fields that may be absent as `optional`, and give them their `present_if`."""
    phrases = FieldPhrases(fields, context.evidence)
    claims: dict[int, list[_Claim]] = defaultdict(list)
    for claim in _claims(context, fields, phrases):
        for index in _absent_together(fields, claim.field):
            claims[index].append(claim)
    return [
        replace(field, optional=True, present_if=_best_condition(claims[index], fields))
        if index in claims and not field.present_if
        else field
        for index, field in enumerate(fields)
    ]


def _absent_together(fields: Sequence[Field], index: int) -> range:
    """Add a parameter's Tag and Length to it. Drawn alone, it is optional only elsewhere."""
    tag, length = (fields[max(index - back, 0)].name for back in (2, 1))
    if index < 2 or not patterns.TAG.match(tag) or length != "Length":
        return range(index, index + 1)
    return range(index - 2, index + 1) if len(fields) > 3 else range(0)


def _best_condition(claims: Sequence[_Claim], fields: Sequence[Field]) -> Condition | None:
    """Choose a field's condition. "Present if" outweighs "absent if"."""
    worded = [claim for claim in claims if claim.wording]
    worded = [claim for claim in worded if claim.is_positive] or worded
    if not worded:
        return None
    # Each of several flags may be said to bring a field, and one sentence to list them all.
    best = max(worded, key=lambda claim: len(claim.test.indexes) if claim.test else 0)
    test, place = best.test, best.place
    condition = Condition(text=best.wording, page=place.page, line=place.number)
    others = [claim.test for claim in worded if claim.test]
    if not test or any(o.value != test.value or o.indexes - test.indexes for o in others):
        return condition
    indexes = tuple(sorted(test.indexes))
    names = tuple(fields[index].name for index in indexes)
    return replace(condition, fields=names, indexes=indexes, value=test.value)


def _claims(context: Context, fields: Sequence[Field], phrases: FieldPhrases) -> Iterator[_Claim]:
    for index, (field, shown) in enumerate(zip(fields, context.evidence, strict=True)):
        yield from _claims_in_cell(index, shown, phrases)
        if _head_says_optional(field, shown, is_last=index == len(fields) - 1):
            yield _Claim(index, shown.cell)
    partial = {text[-_ENDING:] for text in _conditional_items(context.prose)}
    for sentence, owners in _sentences_with_owners(context):
        if not patterns.HINT_OF_PRESENCE.search(folded(sentence.text)):
            continue
        # A description may have run a list's items together.
        stands_alone = sentence.text[-_ENDING:] not in partial
        yield from _claims_in_sentence(sentence, owners, phrases, stands_alone)
        for index in _called_optional(sentence.text[:_LONGEST_TEXT], owners, phrases):
            if not _is_always_sent(fields[index], context.evidence[index]):
                yield _Claim(index, sentence.line)


def _claims_in_cell(index: int, shown: FieldSource, phrases: FieldPhrases) -> Iterator[_Claim]:
    label = shown.label[:_LONGEST_TEXT]
    if patterns.OPTIONAL_CELL.search(label):
        yield _Claim(index, shown.cell)
    found = patterns.CELL_CONDITION.search(label)
    if found and not patterns.OPTIONAL_CELL.search(found[1]):
        wording = found[1].strip(" .")
        yield _Claim(index, shown.cell, wording, _if_earlier(phrases.test(wording, []), index))


def _head_says_optional(field: Field, shown: FieldSource, is_last: bool) -> bool:
    """Whether the description opens by calling the field optional, as "Stamp (optional)" does.

    In mid-message, a fixed field with "an optional checksum" is there, and may hold nothing.
    """
    text = shown.passage.text if shown.passage else ""
    names = (name for name in (field.name, *spellings(field.name)) if name)
    head = next((name for name in names if text.lower().startswith(name.lower())), None)
    if not head:
        return False
    found = patterns.OPTIONAL_AFTER_NAME.match(text[len(head) :][:_LONGEST_TEXT])
    if found and found["adjective"]:
        is_whole = (field.bits or 0) % 8 == 0
        return field.bits is None or (is_last and is_whole and not _is_always_sent(field, shown))
    return bool(found)


def _sentences_with_owners(context: Context) -> Iterator[tuple[PlacedSentence, list[int]]]:
    """Each sentence once, with the fields that it describes or that cite it as a note."""
    owners: dict[PlacedSentence, list[int]] = defaultdict(list)
    citing: dict[str, list[int]] = defaultdict(list)
    for index, shown in enumerate(context.evidence):
        for sentence in context.description_of(index):
            owners[sentence].append(index)
        for number in {a or b for a, b in patterns.CITED_NOTE.findall(shown.label[:_LONGEST_TEXT])}:
            citing[number].append(index)
    yield from ((each, indexes[:_MOST_OWNERS]) for each, indexes in owners.items())
    described = {sentence.text for sentence in owners}
    for sentence in context.prose:
        if (note := patterns.NOTE.match(sentence.text)) and note[1] in citing:
            yield sentence._replace(text=sentence.text[note.end() :]), citing[note[1]]
        elif sentence.text not in described:
            yield sentence, []


def _conditional_items(prose: Sequence[PlacedSentence]) -> Iterator[str]:
    """The sentences of the lists that are introduced by "If ..., as follows:".

    A list goes on until an item ends in a full stop and the next opens with another word.
    """
    is_open, opening = False, None
    for _, sentences in groupby(prose, lambda sentence: sentence.line):
        texts = [sentence.text for sentence in sentences]
        first_word = texts[0].partition(" ")[0]
        is_item = is_open or first_word == opening
        if is_item:
            yield from texts
        opening = first_word if is_item else None
        leads_in = bool(patterns.CONDITION_BEFORE_LIST.search(texts[-1][-_LONGEST_TEXT:]))
        is_open = (leads_in or is_item) and not texts[-1].endswith(".")


def _claims_in_sentence(
    sentence: PlacedSentence, owners: Sequence[int], phrases: FieldPhrases, stands_alone: bool
) -> Iterator[_Claim]:
    for clause in clauses_in(sentence.text):
        test = phrases.test(clause.condition, owners) if clause.is_exact and stands_alone else None
        if clause.needs_test and not test:
            continue
        if test and not clause.is_present:
            test = phrases.opposite(test)
        wording = clause.wording
        if patterns.UNNAMED_FLAG.search(wording):
            # The entry's title shows which flag is meant.
            wording = sentence.text[: sentence.text.find(wording) + len(wording)]
        # "If X is used, it must be present" is said of its value.
        used, is_used, _ = clause.condition.partition(" is used")
        itself = phrases.subject(used, owners) if is_used else []
        for index in phrases.subject(clause.before, owners):
            if index and index not in itself:  # a first field is absent only with the whole
                place = sentence.line
                yield _Claim(index, place, wording, _if_earlier(test, index), clause.is_present)


def _if_earlier(test: ValueTest | None, index: int) -> ValueTest | None:
    """Keep a test only if its fields come before this one."""
    return test if test and max(test.indexes) < index else None


def _called_optional(text: str, owners: Sequence[int], phrases: FieldPhrases) -> Iterator[int]:
    """The fields of "X, if present,", "X is optional" and "the optional X field"."""
    subjects = [found[1] for found in patterns.CALLED_OPTIONAL.finditer(text)]
    # "This optional parameter" is the whole that the figure draws.
    subjects = [p for p in subjects if p != "parameter"]
    subjects = [p if len(p.split()) > 1 and "-bit" not in p else "this field" for p in subjects]
    if found := patterns.MAY_BE_ABSENT.match(text):
        subjects.append(found["before"] or found["after"] or "")
    for phrase in filter(None, subjects):
        yield from (index for index in phrases.subject(phrase, owners) if index)


def _is_always_sent(field: Field, shown: FieldSource) -> bool:
    """Whether the field keeps its place even when unused: it is zeroed, or a numbered octet.

    Of a numbered octet, 3GPP says "when present" and means the whole element.
    """
    if shown.octets and shown.octets.first is not None:
        return not any(letter for letter in shown.octets.first)
    text = shown.passage.text if shown.passage else ""
    return field.bits is not None and bool(patterns.ZERO_IF_UNUSED.search(text))
