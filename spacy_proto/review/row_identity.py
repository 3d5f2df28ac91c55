"""What picking, merging and training agree on about a row: its identity and its label."""

import math
import unicodedata
from collections.abc import Iterable
from hashlib import blake2b

from spacy_proto.rows.files import Row
from spacy_proto.rows.tasks import TASKS

# Of label files and of merged rows.
SCHEMA = 1
# What the page adds to a row, and what merging does.
ANSWER_KEYS = ("schema", "task", "row_id", "labeller", "labelled_at", "label")
MERGED_KEYS = ("schema", "task", "label", "votes")


def cell(row: Row, key: str) -> str:
    """Give a value as one line of text, the same from JSON, from CSV, or as pandas's float."""
    value = row.get(key)
    if isinstance(value, float):
        return "" if math.isnan(value) else str(value).removesuffix(".0")
    return "" if value is None else " ".join(str(value).split())


def row_id(task: str, row: Row) -> str:
    """Hash a row's text, ignoring case, spacing and punctuation."""
    parts = [_letters(cell(row, TASKS[task].column))]
    if task == "fields":
        # With no description, the width is all that tells the flag "MAC" from the address.
        parts += [_letters(cell(row, "description")) or cell(row, "bits")]
    return blake2b("\n".join(parts).encode(errors="replace"), digest_size=8).hexdigest()


def is_empty(task: str, row: Row) -> bool:
    return not cell(row, TASKS[task].column) and not (task == "fields" and cell(row, "description"))


def is_scores_key(key: str) -> bool:
    return key.partition(".")[0] in ("scores", "given_scores")


def given_label(row: Row) -> str:
    """Give a person's label. Beside scores, `label` is a model's: the row came from `classify`."""
    is_classified = any(map(is_scores_key, row))
    return cell(row, "given_label" if is_classified else "label")


def known_label(typed: str, labels: Iterable[str]) -> str | None:
    """Find the label that was meant: "Non-security" is `non_security`."""
    alike = [label for label in labels if _letters(label) == _letters(typed)]
    return typed if typed in alike else next(iter(alike), None)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold())) or text
