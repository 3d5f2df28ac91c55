"""Cuts a document into the passages that are weighed as evidence, each with its context."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from spacy.tokens import Doc

from spacy_proto.model.document import Block
from spacy_proto.model.results import Evidence
from spacy_proto.model.tables import Row, TableCell
from spacy_proto.pipeline import store
from spacy_proto.text.answer_patterns import (
    DEMAND,
    IEC_REQUIREMENT,
    REMARK_HEADER,
    REQUIREMENT,
    ROW_NUMBER,
    TITLE_HEADER,
)
from spacy_proto.text.answers import CLAIMING, Stance, Statement, split_answer, word_stance
from spacy_proto.text.lead_ins import is_title
from spacy_proto.text.sentences import sentences_in
from spacy_proto.text.stated import LONGEST_ANSWERED_TEXT, block_statements

from . import passage_patterns as patterns
from .features import features_in

Answer = Literal["yes", "no", "partial", "planned", "blank"]

_ANSWERS: dict[Stance, Answer] = {
    "has": "yes",
    "lacks": "no",
    "partial": "partial",
    "planned": "planned",
}
_STRUCK_OUT = {"none": 1.0}  # the scores of a sentence that a user has labelled
# These are repeated for each feature, so their lengths multiply.
_LONGEST_CONTEXT, _LONGEST_QUOTE = 120, 1000


class Passage(NamedTuple):
    """A sentence, a heading, a row, or one feature out of many.

    `text` is what a model reads, and lacks the `answer` that the document gives outright.
    "blank" is never a claim: a header, a question, a quoted requirement, the customer's duty.
    `claim` has the pipeline's scores. `stance` is the answer as it was read, also where the text
    names no feature, as in "Status: Planned".
    """

    quote: Evidence
    text: str
    context: str = ""
    kind: str = "paragraph"
    answer: Answer | None = None
    claim: Mapping[str, float] | None = None
    stance: Stance | None = None
    block: Block | None = None


def passages_of(doc: Doc) -> Iterator[Passage]:
    """Yield the passages of a Doc that `proto_structure` has run on, in order."""
    data, blocks = store.get(doc), store.blocks(doc)
    sentences = defaultdict(list)
    for sentence in data["sentences"]:
        sentences[store.block_index(data, sentence["end"] - 1)].append(sentence)
    statements = block_statements(blocks, store.text(doc))
    source, heading = doc.user_data.get("source"), None
    for index, block in enumerate(blocks):
        text, own = block.text, sentences[index]
        if block.kind == "heading":
            own = [store.sentence_record(block.start, block.end, text)]
        if not own or patterns.CONTENTS_LINE.search(text[-20:]):
            continue
        said = statements[index]
        # "Is it signed? No" is two sentences, and one quote.
        is_parted_row = block.row and _cells_of_demand(block.row.cells)
        if is_parted_row or (said and (block.row or len(text) <= LONGEST_ANSWERED_TEXT)):
            below = statements[index + 1][:1] if index + 1 < len(blocks) else []
            if said and said == [Statement(text, x.stance) for x in below if not x.subject]:
                text = f"{text} {blocks[index + 1].text}"
            own = [{**own[0], "text": text}]
        for sentence in own:
            place = store.place_at(data, sentence["start"])
            quote = Evidence(sentence["text"], 0.0, source, **place, heading=heading)
            cells = block.row.cells if block.row and len(own) == 1 else None
            quote = replace(quote, lead_in=sentence["lead_in"], cells=cells)
            claim = sentence["claim"] and sentence["claim"]["scores"]
            context = _context(heading, quote.lead_in)
            whole = Passage(quote, quote.text, context, block.kind, claim=claim, block=block)
            stated = [each._replace(subject=whole.text) for each in said] if len(own) > 1 else said
            yield from map(_finished, _answered(whole, stated) if said else _unanswered(whole))
        if block.kind == "heading":
            heading = block.text[:_LONGEST_QUOTE]


def _context(*parts: str | None) -> str:
    return " > ".join(dict.fromkeys(each[-_LONGEST_CONTEXT:] for each in parts if each))


def _answered(whole: Passage, said: Sequence[Statement]) -> Iterator[Passage]:
    """Yield each subject with its answer. Only the remark beside a yes may be a claim."""
    for subject, stance in dict.fromkeys(each[:2] for each in said):
        text = _without_bars(subject or whole.text)
        answer = _ANSWERS.get(stance, "blank") if subject else "blank"
        stated = whole._replace(text=text, answer=answer, stance=stance)
        yield from [stated] if answer == "blank" or DEMAND.search(text) else _parted(stated)
    remarks = {each.remark: each.subject for each in said if each.stance in CLAIMING}
    for remark, subject in remarks.items():
        context = " > ".join(filter(None, [whole.context, subject[:_LONGEST_CONTEXT]]))
        for text in filter(patterns.WORDS.search, sentences_in(remark)):
            yield from _parted(whole._replace(text=text, context=context))


def _unanswered(whole: Passage) -> Iterator[Passage]:
    row, lead_in = whole.block and whole.block.row, whole.quote.lead_in or ""
    demands = [] if row else [whole.text, lead_in] if lead_in.endswith(":") else [whole.text]
    is_question = whole.text.endswith("?") and whole.kind in ("paragraph", "bullet")
    if is_question or _is_only_title(whole) or any(map(patterns.QUOTED_DEMAND.search, demands)):
        yield whole._replace(text=_without_bars(whole.text), answer="blank")
    elif row:
        yield from _of_row(whole, row)
    else:
        yield from [whole] if whole.kind == "heading" else _parted(whole)


def _is_only_title(whole: Passage) -> bool:
    """Whether it is "CR 2.5 Session lock" and no more."""
    if cells := whole.quote.cells:
        others = [each for each in cells if not TITLE_HEADER.fullmatch((each.header or "").lower())]
        has_id = any(IEC_REQUIREMENT.match(each.text) for each in cells)
        rest = " ".join(each.text for each in others if not IEC_REQUIREMENT.match(each.text))
        return has_id and len(others) < len(cells) and not patterns.WORDS.search(rest)
    return (
        bool(IEC_REQUIREMENT.match(whole.text)) and is_title(whole.text) and ": " not in whole.text
    )


def _of_row(whole: Passage, row: Row) -> Iterator[Passage]:
    """Yield a row as "name: value". A requirement and the response beside it are parted."""
    cells = [cell for cell in row.cells if cell.text] if whole.quote.cells else []
    if count := _cells_of_demand(cells):
        asked = " ".join(cell.text for cell in cells[:count])
        yield whole._replace(text=asked, answer="blank")
        context = " > ".join(filter(None, [whole.context, asked[-_LONGEST_CONTEXT:]]))
        for cell in cells[count:]:
            for text in filter(patterns.WORDS.search, sentences_in(cell.text)):
                yield from _parted(whole._replace(text=text, context=context))
        return
    name, count = _row_name(row)
    if cells:
        values = [cell.text for cell in cells[count:]]
    else:  # a sentence of a long row
        text = _without_bars(whole.text, "; ")
        values = [text.removeprefix(name.replace(" / ", "; ")).lstrip(":; ") or text]
    sentences = [each for value in values for each in sentences_in(value)]
    parts = [list(_parted(whole._replace(text=each), name)) for each in sentences]
    yield from (passage for each in parts if len(each) > 1 for passage in each)
    rest = [text for text, each in zip(sentences, parts, strict=True) if len(each) == 1]
    if rest:
        values = values if len(rest) == len(sentences) else rest
        yield whole._replace(text=": ".join(filter(None, [name, "; ".join(values)])))


def _cells_of_demand(cells: Sequence[TableCell]) -> int:
    """How many of a row's first cells put a question or quote a requirement."""
    for count, cell in enumerate(cells, 1):
        header = (cell.header or "").lower()
        if DEMAND.search(cell.text) and not REMARK_HEADER.search(header):
            is_numbered = REQUIREMENT.match(cells[0].text) or ROW_NUMBER.fullmatch(cells[0].text)
            if is_numbered or cell.text.endswith("?") or TITLE_HEADER.fullmatch(header):
                return count
    return 0


def _row_name(row: Row) -> tuple[str, int]:
    """The words that name a row, and how many cells they fill: "Security / Login" has two."""
    names: list[str] = []
    for cell, _ in zip(row.cells[:4], row.cells[1:5], strict=False):
        if len(cell.text) > _LONGEST_CONTEXT:
            break
        if cell.text:
            names.append(cell.text.rstrip(": "))
            if not (cell.from_above or ROW_NUMBER.fullmatch(cell.text)):
                break
    names = names[: sum(bool(cell.text) for cell in row.cells[:8]) - 1]
    return " / ".join(names), len(names)


def _parted(whole: Passage, name: str = "") -> Iterator[Passage]:
    """Yield each feature of a list under its row's name, or else the passage itself."""
    features = features_in(whole.text)
    for feature in features:
        part = whole._replace(quote=replace(whole.quote, feature=feature.name))
        label, wording = feature.label, feature.wording
        said = split_answer(wording) if len(wording) <= LONGEST_ANSWERED_TEXT else None
        if said:  # "FTP (not supported)"
            wording, stance = said.subject, said.stance
        else:  # "Not supported: FTP"
            stance = word_stance(label or name) or "has"
        if not whole.answer and (said or stance != "has"):
            part = part._replace(answer=_ANSWERS.get(stance, "blank"), stance=stance)
        words = [each for each in (name, label) if each and not (part.answer and word_stance(each))]
        yield part._replace(text=": ".join([*words, wording]))
    if not features:
        yield whole._replace(text=": ".join(filter(None, [name, whole.text])))


def _finished(passage: Passage) -> Passage:
    if passage.claim == _STRUCK_OUT and passage.answer in (None, "yes", "partial"):
        passage = passage._replace(answer="blank", stance="no-claim")
    if len(passage.quote.text) > _LONGEST_QUOTE > len(passage.text):
        text = passage.text if passage.quote.feature else passage.quote.text[:_LONGEST_QUOTE] + "…"
        passage = passage._replace(quote=replace(passage.quote, text=text, cells=None))
    return passage


def _without_bars(text: str, gap: str = " ") -> str:
    return gap.join(filter(None, (part.strip() for part in f" {text} ".split(" |"))))
