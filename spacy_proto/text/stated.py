"""Finds where a vendor says outright that a product has or lacks a feature.

"Secure boot" is a claim in a list of features, and the opposite beside a cross, after an empty box,
or under "Not supported".
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from spacy_proto.model.document import Block
from spacy_proto.model.outline import rows_by_table

from . import answer_patterns as patterns
from .answers import Marks, Statement, Surroundings, marked_statements, split_answer, word_stance
from .lead_ins import Chain, is_title, lead_in_chains
from .list_patterns import ANNOUNCEMENT
from .marks import TICKS
from .sentences import sentences_in
from .table_answers import TableAnswers

# In a longer paragraph, a mark or a "No" is part of the prose, unless it opens or ends that.
LONGEST_ANSWERED_TEXT = 400


def block_statements(blocks: Sequence[Block], text: str) -> list[list[Statement]]:
    """What each block states. It is empty for most, whose wording only a model can judge."""
    everywhere = Marks.used_in(text)
    lacking = list(_under_lacks(blocks))
    found: list[list[Statement]] = []
    chains = lead_in_chains(blocks, text)
    for kind, group in groupby(blocks, lambda block: block.kind):
        texts = [block.text for block in group]
        around = Marks.used_in(" ".join(texts)), everywhere
        for own, chain in zip(texts, chains, strict=False):
            said = _line_statements(own, around) if kind in ("bullet", "paragraph", "row") else []
            is_listed = kind == "bullet" or (kind == "paragraph" and _is_name(own))
            if not said and is_listed and _is_lacking(chain, lacking[len(found)], around):
                said = [Statement(own, "lacks")]
            found.append(said)
    for index, statement in _answers_below(blocks, everywhere):
        found[index] = found[index] or [statement]
    for index in list(_blank_answers(blocks, found)):
        found[index] = [Statement(blocks[index].text, "no-claim")]
    for rows in rows_by_table(blocks):
        around = Marks.used_in(" ".join(blocks[index].text for index in rows)), everywhere
        table, in_band = TableAnswers(list(rows.values()), around), lacking[min(rows)]
        for index, row in rows.items():
            own, filled = blocks[index].text, [cell.text for cell in row.cells if cell.text]
            is_band = len(filled) == 1 and (word_stance(own) or _names_lacks(own, strict=True))
            if row.is_header or is_band:
                if len(filled) == 1 or _names_lacks(filled[0], strict=True):
                    in_band = _names_lacks(filled[0]) or (row.is_header and in_band)
                found[index] = [Statement(own, "no-claim")]
                continue
            if len(row.cells) == 1 and row.cells[0].columns > 1:
                in_band = lacking[min(rows)]
            said = table.statements(row) or (found[index] if len(filled) == 1 else [])
            is_open = all(each.stance == "no-claim" for each in said)
            found[index] = [Statement(own, "lacks")] if in_band and is_open else said
    return [[_unless_unwanted(each) for each in said] for said in found]


def _line_statements(text: str, around: Surroundings) -> list[Statement]:
    if len(text) > LONGEST_ANSWERED_TEXT:
        mark = patterns.MARK.match(text) or patterns.MARK.search(text[-2:])
        ends = marked_statements(mark[0], around) if mark else []
        return [Statement(text, stance) for _, stance in ends if stance != "has"]
    if said := marked_statements(text, around):
        if patterns.LEGEND.fullmatch(text) and not patterns.ONLY_AN_ANSWER.fullmatch(text):
            return [Statement("", "no-claim")]
        # Where nothing near it says no, a tick is a bullet, which may stand before advice too.
        is_bullet = text[0] in TICKS and not any(around[0][1:])
        return [each for each in said if not (is_bullet and each.stance == "has")]
    answer = split_answer(text)
    return [answer] if answer else []


def _answers_below(blocks: Sequence[Block], marks: Marks) -> Iterator[tuple[int, Statement]]:
    """Yield the index of each text that only "No" or "☐ Yes ☑ No" follows, and what that says."""
    for is_answer, group in groupby(range(1, len(blocks)), lambda n: _is_only_answer(blocks[n])):
        if not is_answer:
            continue
        indexes = list(group)
        question, text = blocks[indexes[0] - 1], " ".join(blocks[n].text for n in indexes)
        said = marked_statements(text, (marks,))
        stance = said[0].stance if said else word_stance(text)
        if stance and question.kind in ("paragraph", "bullet"):
            yield indexes[0] - 1, Statement(question.text, stance)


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
    return is_title(text) and not text.endswith(":") and not _names_lacks(text)


def _names_lacks(text: str, *, strict: bool = False) -> bool:
    """Whether a text leads into features that are missing. If `strict`, it names none itself."""
    found = patterns.LIST_OF_LACKS.search(text)
    if found is None or patterns.CONDITION.search(text):
        return False
    if strict:
        return len(text.split()) - len(found[0].split()) <= 1
    return is_title(text) or bool(ANNOUNCEMENT.search(text))


def _under_lacks(blocks: Sequence[Block]) -> Iterator[bool]:
    """Yield whether each block stands under a heading, lead-in or caption such as "Unsupported"."""
    level = None  # of an open heading of that kind
    is_lacking = is_after_list = False
    for block in blocks:
        if block.kind == "heading":
            is_under = level is not None and (block.level or 0) > level
            if not is_under:
                level = (block.level or 1) if _names_lacks(block.text) else None
            is_lacking = level is not None and not (is_under and _names_features(block.text))
        elif block.kind in ("paragraph", "caption"):
            last = "".join(sentences_in(block.text[-LONGEST_ANSWERED_TEXT:])[-1:])
            if _names_lacks(last) and (last.endswith((":", ".")) or not split_answer(last)):
                is_lacking = True
            elif is_lacking:
                goes_on = not is_after_list and _is_name(last)
                is_lacking = (level is not None or goes_on) and not _names_features(last)
        is_after_list = block.kind in ("bullet", "row")
        yield is_lacking


def _names_features(text: str) -> bool:
    """Whether a text turns from what is missing to what is there, or to cases and steps."""
    if patterns.CONDITION.search(text):
        return True
    return bool(patterns.LIST_OF_FEATURES.search(text)) and not patterns.LIST_OF_LACKS.search(text)


def _is_lacking(chain: Chain, is_under_lacks: bool, around: Surroundings) -> bool:
    """Whether the nearest link of an item's lead-in that says yes or no says no."""
    for link in reversed(chain):
        stances = {each.stance for each in _line_statements(link, around)}
        if _names_lacks(link) or stances == {"lacks"}:
            return True
        if "has" in stances or (link.endswith(":") and _names_features(link)):
            return False
    return is_under_lacks


def _unless_unwanted(statement: Statement) -> Statement:
    """Take "Hard-coded passwords: No" for no lack, and "Yes" there for no claim."""
    is_unwanted = patterns.UNWANTED.match(statement.subject)
    if is_unwanted and not patterns.IEC_REQUIREMENT.search(statement.subject):
        return statement._replace(stance="no-claim")
    return statement
