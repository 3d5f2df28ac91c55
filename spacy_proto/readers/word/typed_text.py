"""Finds sentences in text that was pasted in a fixed-width font, a paragraph for each line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from spacy_proto.model.document import PROSE_KINDS, Block

from ..common.artwork import ends_sentence, is_code, is_drawn, reads_as_prose
from ..plain import parse_text
from . import patterns
from .kinds import kind_of
from .model import Item, WordParagraph

_FEWEST_WORDS = 4


def with_typed_text(items: Sequence[Item], *, ranks_headings: bool) -> list[Item]:
    """Read each run of typed lines as plain text is read. Code and drawings stay as they are.

    With `ranks_headings`, the headings in such text open the document's clauses.
    """
    found: list[Item] = []
    for is_typed, group in groupby(items, _is_typed):
        run = list(group)
        lines = [item for item in run if isinstance(item, WordParagraph)]
        found += (is_typed and _parse(lines, ranks_headings)) or run
    return found


def as_paragraph(block: Block, *, ranks_headings: bool = True) -> WordParagraph:
    """A block of another format's reader, as a paragraph that will give the same block."""
    is_artwork = block.kind in ("artwork", "grid")
    is_ranked = block.kind == "heading" and ranks_headings
    return WordParagraph(
        text="\n".join(line.text for line in block.lines) if is_artwork else block.text,
        level=block.level or (block.section or "").count(".") + 1 if is_ranked else None,
        depth=block.level if block.kind == "bullet" else None,
        kind="artwork" if is_artwork else block.kind,
        row=block.row,
    )


def _is_typed(item: Item) -> bool:
    """Whether it is a line in a fixed-width font, or a blank one. A style for code is believed."""
    if not isinstance(item, WordParagraph) or item.kind or item.has_picture:
        return False
    if not (item.is_fixed_pitch or item.is_code) or item.level or item.label:
        return False
    if patterns.CODE_STYLE.fullmatch(item.style):
        return bool(patterns.PASTED_STYLE.fullmatch(item.style))
    return not item.text or kind_of(item) != "matter"


def _parse(lines: list[WordParagraph], ranks_headings: bool) -> list[WordParagraph] | None:
    filled = [line for line in lines if line.text.strip()]
    if not (any(line.is_code for line in filled) or _is_laid_out_by_hand(filled)):
        return None
    # The last line break tells the parser that even a single line may be code.
    blocks = parse_text("".join(f"{line.text}\n" for line in lines)).blocks
    if not any(map(_is_sentence, blocks)):
        parsed = [WordParagraph("\n".join(line.text for line in lines), kind="artwork")]
    else:
        parsed = list(_paragraphs(blocks, ranks_headings))
    notes = tuple(note for line in lines for note in line.notes)
    notices = tuple(notice for line in lines for notice in line.notices)
    return [*parsed[:-1], replace(parsed[-1], notes=notes, notices=notices)]


def _paragraphs(blocks: Sequence[Block], ranks_headings: bool) -> Iterator[WordParagraph]:
    """Where most is not sentences, the rest is no prose either: it is commands or output."""
    prose = [block for block in blocks if block.kind in ("paragraph", "bullet")]
    in_sentences = sum(len(block.text) for block in prose if _is_sentence(block))
    is_prose = 2 * in_sentences >= sum(len(block.text) for block in prose)
    for block in blocks:
        if not (is_prose or _is_sentence(block)):
            block = replace(block, kind="artwork", row=None)
        if block.kind == "artwork":
            yield WordParagraph("", kind="artwork")  # the blank line that parted it from the last
        yield as_paragraph(block, ranks_headings=ranks_headings)


def _is_laid_out_by_hand(lines: list[WordParagraph]) -> bool:
    """Whether lines are drawn or wrapped, which those of a document set in Courier need not be."""
    texts = [line.text.strip() for line in lines]
    wrapped = sum(not ends_sentence(a) and b[0].islower() for a, b in pairwise(texts))
    return 10 * (wrapped + sum(map(is_drawn, texts))) > len(texts)


def _is_sentence(block: Block) -> bool:
    text = block.text
    if block.kind not in PROSE_KINDS or patterns.SIGN_OF_CODE.search(text):
        return False
    if reads_as_prose(block.lines) and (text[0].isupper() or ends_sentence(text)):
        return True
    words = text.split()
    is_wordy = sum(word.strip(".,").isalpha() for word in words) >= max(
        _FEWEST_WORDS, len(words) / 2
    )
    return is_wordy and text[0].isupper() and text.endswith(".") and not is_code(text)
