"""The sentences of some sections, keywords or labels, as a list to take away.

The report filters by the same rules, in `data/pages/sentences.js`, and downloads the same CSV.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

from .record import PREDICTIONS, Record

ANY_KEYWORD = "ANY"
_LONGEST_NOTE = 5  # in sentences, between two items of a list


class SentenceFilter(NamedTuple):
    """A sentence must have one of the values of each part that has any."""

    section: tuple[str, ...] = ()
    keyword: tuple[str, ...] = ()
    label: tuple[str, ...] = ()

    @classmethod
    def parse(cls, sections: Sequence[str], keywords: Sequence[str], labels: Sequence[str]) -> Self:
        """Take values as people write them, such as "§ 3.1." and "must, must_not"."""
        return cls(
            tuple(each.strip("§. ").upper() for each in _values(sections)),
            tuple(_label_key(each).replace("-", " ").upper() for each in _values(keywords)),
            tuple(map(_label_key, _values(labels))),
        )

    def keeps(self, sentence: Record) -> bool:
        return all(
            not wanted or not offered.isdisjoint(wanted)
            for wanted, offered in zip(self, _offered(sentence), strict=True)
        )

    def apply(self, record: Record) -> Record:
        """The record with only the sentences that are kept, each with its section's `heading`.

        A rule such as "It MUST:" says nothing alone, so it has its `items` if any is not kept.
        """
        headings, every = dict(record["headings"]), record["sentences"]
        kept = {index: each for index, each in enumerate(every) if self.keeps(each)}
        items = {
            rule: [every[index]["text"] for index in indexes]
            for rule, indexes in items_of_rules(every)
            if not all(index in kept for index in indexes)
        }
        sentences = [
            each | {"heading": headings.get(each["section"]), "items": items.get(index, [])}
            for index, each in kept.items()
        ]
        rest = {key: value for key, value in record.items() if key != "headings"}
        return rest | {"sentences": sentences}

    def misses(self, sentences: Sequence[Record]) -> Iterator[str]:
        """Say which values no sentence has, since they may be misspelt, and what there is."""
        offers = list(map(_offered, sentences))
        for part, (name, wanted) in enumerate(zip(self._fields, self, strict=True)):
            offered = set().union(*(each[part] for each in offers))
            others = name != "section" and ", ".join(sorted(offered - {ANY_KEYWORD}))
            for value in wanted:
                if value not in offered:
                    advice = f"; there are {others}" if others else ""
                    yield f'no sentence has the {name} "{value}"{advice}'

    def address(self) -> dict[str, str]:
        """The state in which the report shows this list."""
        parts = {name: ",".join(values) for name, values in self._asdict().items() if values}
        return {"tab": "sentences", **parts, "order": "document"}


def items_of_rules(sentences: Sequence[Record]) -> Iterator[tuple[int, list[int]]]:
    """The index of each sentence with a keyword that runs on into a list, and of its items."""
    for index, (rule, first) in enumerate(pairwise(sentences)):
        lead_in = first["lead_in"] or ""
        is_open = rule["modalities"] and not rule["text"].endswith(".")
        if not is_open or lead_in == rule["lead_in"] or not lead_in.endswith(rule["text"]):
            continue
        items = [index + 1]
        for at in range(index + 2, len(sentences)):
            own, text = sentences[at]["lead_in"], sentences[at]["text"]
            if own and own.startswith(lead_in):
                items.append(at)
            elif own or text == rule["text"] or at - items[-1] > _LONGEST_NOTE:
                break
        yield index, items


def _values(options: Iterable[str]) -> Iterator[str]:
    return (" ".join(value.split()) for option in options for value in option.split(","))


def _label_key(label: str) -> str:
    return label.lower().replace("_", "-")


def _offered(sentence: Record) -> tuple[set[str], set[str], set[str]]:
    """The values that would keep a sentence: its section and those above, keywords and labels."""
    numbers = sentence["section"].upper().split(".") if sentence["section"] else []
    keywords = sentence["modalities"]
    return (
        {".".join(numbers[: depth + 1]) for depth in range(len(numbers))},
        {*keywords, ANY_KEYWORD} if keywords else set(),
        {_label_key(sentence[key]["label"]) for key in PREDICTIONS if sentence[key]},
    )
