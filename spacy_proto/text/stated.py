"""Finds where a vendor says outright that a product has or lacks a feature.

"Secure boot" is a claim in a list of features, and the opposite beside a cross, after an empty box,
or under "Not supported".
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from spacy_proto.model.document import PROSE_KINDS, Block
from spacy_proto.model.outline import rows_by_table

from . import answer_patterns as patterns
from .answers import (
    Marks,
    Stance,
    Statement,
    Surroundings,
    asks,
    marked_statements,
    split_answer,
    word_stance,
)
from .lead_ins import Chain, is_title, lead_in_chains
from .legends import Legend
from .list_patterns import ANNOUNCEMENT
from .marks import TICKS
from .sentences import sentences_in
from .table_answers import TableAnswers

_LISTS: dict[Stance, re.Pattern[str]] = {
    "planned": patterns.LIST_OF_PLANS,
    "lacks": patterns.LIST_OF_LACKS,
    "duty": patterns.LIST_OF_DUTIES,
}
# In a longer paragraph, a mark or a "No" is part of the prose, unless it opens or ends that.
LONGEST_ANSWERED_TEXT = 400


def block_statements(blocks: Sequence[Block], text: str) -> list[list[Statement]]:
    """What each block states. It is empty for most, whose wording only a model can judge.

    A statement has no subject if the block is only an answer, such as "Status: Planned".
    """
    everywhere = Marks.used_in(text)
    below = list(_answers_below(blocks, everywhere))
    listed = list(_under_lacks(blocks, {answers[0] for _, answers, _ in below}))
    found: list[list[Statement]] = []
    chains = lead_in_chains(blocks, text)
    for kind, group in groupby(blocks, lambda block: block.kind):
        texts = [block.text for block in group]
        around = Marks.used_in(" ".join(texts)), everywhere
        for own, chain in zip(texts, chains, strict=False):
            said = _line_statements(own, around) if kind in PROSE_KINDS else []
            if kind == "heading" and patterns.MARK.search(own):
                said = _line_statements(own, around)
            is_item = kind == "bullet" or (kind == "paragraph" and _is_name(own))
            if not said and is_item and (stance := _led_to(chain, listed[len(found)], around)):
                said = [Statement(own, stance)]
            found.append(said)
    for question, answers, stance in below:
        found[question] = found[question] or [Statement(blocks[question].text, stance)]
        for index in answers:
            found[index] = [Statement("", stance if index == answers[0] else "no-claim")]
    for index in list(_blank_answers(blocks, found)):
        found[index] = [Statement(blocks[index].text, "no-claim")]
    legend = Legend(blocks)
    for rows in rows_by_table(blocks):
        around = Marks.used_in(" ".join(blocks[index].text for index in rows)), everywhere
        table = TableAnswers(list(rows.values()), around, legend.codes_in(rows))
        band = listed[min(rows)]
        for index, row in rows.items():
            own, filled = blocks[index].text, [cell.text for cell in row.cells if cell.text]
            is_band = len(filled) == 1 and (word_stance(own) or _lists_lacks(own, strict=True))
            if row.is_header or is_band:
                if filled and (len(filled) == 1 or _lists_lacks(filled[0], strict=True)):
                    band = _lists_lacks(filled[0]) or (band if row.is_header else None)
                found[index] = [Statement(own, "no-claim")]
                continue
            if len(row.cells) == 1 and row.cells[0].columns > 1:
                band = listed[min(rows)]
            is_line = len(filled) == 1 or (len(filled) == 2 and asks(filled[0]))
            said = table.statements(row) or (found[index] if is_line else [])
            is_open = all(each.stance == "no-claim" for each in said)
            found[index] = [Statement(own, band)] if band and is_open else said
    for index in legend.used_blocks():
        found[index] = [Statement("", "no-claim")]
    return [[_tidied(each) for each in said] for said in found]


def _line_statements(text: str, around: Surroundings) -> list[Statement]:
    if len(text) > LONGEST_ANSWERED_TEXT:
        mark = patterns.MARK.match(text) or patterns.MARK.search(text[-2:])
        ends = marked_statements(mark[0], around) if mark else []
        is_bullet = not any(around[0][1:]) and not around[-1].crosses
        return [Statement(text, x.stance) for x in ends if x.stance != "has" or not is_bullet]
    if said := marked_statements(text, around):
        if patterns.LEGEND.fullmatch(text) and not patterns.ONLY_AN_ANSWER.fullmatch(text):
            return [Statement("", "no-claim")]
        # Where nothing near it says no, a tick is a bullet, which may stand before advice too.
        is_bullet = text[0] in TICKS and not any(around[0][1:])
        return [each for each in said if not (is_bullet and each.stance == "has")]
    several = [split_answer(part) for part in patterns.BETWEEN_ANSWERS.split(text)]
    answers = several if all(several) else [split_answer(text)]
    return [each for each in answers if each]


def _answers_below(
    blocks: Sequence[Block], marks: Marks
) -> Iterator[tuple[int, list[int], Stance]]:
    """Yield the index of each text that only "☐ Yes ☑ No" follows, the answer's, and its stance."""
    for is_answer, group in groupby(range(1, len(blocks)), lambda n: _is_only_answer(blocks[n])):
        if not is_answer:
            continue
        indexes = list(group)
        question, text = blocks[indexes[0] - 1], " ".join(blocks[n].text for n in indexes)
        said = marked_statements(text, (marks,))
        stance = said[0].stance if said else word_stance(text)
        # "Not supported" may be the title of the list after it.
        after = blocks[indexes[-1] + 1 : indexes[-1] + 2]
        is_title_of = len(text) > len("Yes") and not said and is_title(text)
        is_asked = question.kind == "heading" or patterns.REQUIREMENT.search(question.text)
        is_list_title = is_title_of and (
            not is_asked or any(each.kind in ("bullet", "row") for each in after)
        )
        if stance and question.kind in ("paragraph", "bullet", "heading") and not is_list_title:
            yield indexes[0] - 1, indexes, stance


def _blank_answers(blocks: Sequence[Block], found: Sequence[list[Statement]]) -> Iterator[int]:
    """Yield the index of each "Secure boot:" that stands beside a line such as "Logs: Yes"."""
    for index, block in enumerate(blocks):
        if found[index] or block.kind not in ("paragraph", "bullet") or len(block.lines) > 1:
            continue
        text, place = block.lines[0].text.rstrip(), (block.kind, block.level)
        around = [n for n in (index - 1, index + 1) if 0 <= n < len(blocks)]
        peers = [n for n in around if (blocks[n].kind, blocks[n].level) == place]
        leads_on = index + 1 in around and index + 1 not in peers
        if not text.endswith((":", "?")) or (leads_on and blocks[index + 1].kind != "heading"):
            continue
        if any(found[n] and f"{text[-1]} " in blocks[n].text for n in peers):
            yield index


def _is_only_answer(block: Block) -> bool:
    is_short = block.kind in ("paragraph", "bullet") and len(block.lines) == 1
    return is_short and bool(patterns.ONLY_AN_ANSWER.fullmatch(block.lines[0].text.strip()))


def _is_name(text: str) -> bool:
    """Whether a paragraph is an item of a list that has no markers."""
    return is_title(text) and not text.endswith(":") and not _lists_lacks(text)


def _lists_lacks(text: str, *, strict: bool = False) -> Stance | None:
    """Whether a text leads into features that are missing, planned or the customer's duty.

    If `strict`, it names none itself.
    """
    for stance, form in _LISTS.items():
        if (found := form.search(text)) and not patterns.CONDITION.search(text):
            if strict:
                return stance if len(text.split()) - len(found[0].split()) <= 1 else None
            return stance if is_title(text) or ANNOUNCEMENT.search(text) else None
    return None


def _under_lacks(blocks: Sequence[Block], answers: set[int]) -> Iterator[Stance | None]:
    """Yield for each block what a heading, lead-in or caption such as "Unsupported" says of it."""
    level = 0  # of an open heading of that kind
    headed: Stance | None = None
    stance: Stance | None = None
    is_after_list = False
    for index, block in enumerate(blocks):
        if block.kind == "heading":
            is_under = bool(headed) and (block.level or 0) > level
            if not is_under:
                headed, level = _lists_lacks(block.text), block.level or 1
            stance = None if is_under and _names_features(block.text) else headed
        elif block.kind in ("paragraph", "caption") and index not in answers:
            last = "".join(sentences_in(block.text[-LONGEST_ANSWERED_TEXT:])[-1:])
            leads = _lists_lacks(last)
            if leads and (last.endswith((":", ".")) or not split_answer(last)):
                stance = leads
            elif stance:
                goes_on = headed or (not is_after_list and _is_name(last))
                stance = stance if goes_on and not _names_features(last) else None
        is_after_list = block.kind in ("bullet", "row")
        yield stance


def _names_features(text: str) -> bool:
    """Whether a text turns from what is missing to what is there, or to cases and steps."""
    if patterns.CONDITION.search(text):
        return True
    is_lack = any(form.search(text) for form in _LISTS.values())
    return bool(patterns.LIST_OF_FEATURES.search(text)) and not is_lack


def _led_to(chain: Chain, listed: Stance | None, around: Surroundings) -> Stance | None:
    """What the nearest link of an item's lead-in that gives an answer says, unless that is yes."""
    for link in reversed(chain):
        stances = {each.stance for each in _line_statements(link, around)}
        if stance := "lacks" if stances == {"lacks"} else _lists_lacks(link):
            return stance
        if "has" in stances or (link.endswith(":") and _names_features(link)):
            return None
    return listed


def _tidied(statement: Statement) -> Statement:
    """Take "Status" for no subject, "Hard-coded keys: No" for no lack, and "Yes" for no claim."""
    if statement.stance != "no-claim" and asks(statement.subject):
        return statement._replace(subject="")
    is_unwanted = patterns.UNWANTED.match(statement.subject)
    if is_unwanted and not patterns.REQUIREMENT.search(statement.subject.rstrip("?")):
        return statement._replace(stance="no-claim")
    return statement
