"""The grid of `vet` and its evidence, for a person to read in a terminal."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import TextIO

from .columns import Heading, clip, counted, score_text, table, terminal_width, write_parts
from .decision_file import flagged_in, quotes_of
from .escaping import printable
from .finding_words import FLAGS, STATUSES, change_text, machine_status, scope_text, totals_text
from .record import Record, place_of
from .terminal import MAX_SENTENCE_LINES, after_lead_in

_MAX_PRODUCT_WIDTH = 24
_MAX_HEADING_WIDTH = 38
_MAX_BEFORE_FEATURE = 90
_INDENT = " " * 17
# The word for each thing that a quote can count as.
_COUNTS_AS = {"claim": "for", "contradiction": "against", "lead": "maybe", "rejected": "rejected"}


def write_vetting(records: Sequence[Record], stream: TextIO, top: int) -> None:
    width = terminal_width(stream)
    evidence = [_evidence_lines(record, width, top) for record in records]
    write_parts([_coverage_lines(records, width), *_rerun_parts(records, width), *evidence], stream)


def _coverage_lines(records: Sequence[Record], width: int) -> Iterator[str]:
    """Yield a table with a row for each requirement and a column for each product."""
    first = records[0]
    yield Heading(printable(scope_text(first)))
    yield from (*textwrap.wrap(printable(" ".join(first["notes"])), width), "")
    names = [printable(record["product"]) for record in records]
    clipped = [clip(name, _MAX_PRODUCT_WIDTH) for name in names]
    header = ["id", *(clipped if len(set(clipped)) == len(set(names)) else names), "requirement"]
    rows = [
        [findings[0]["id"], *map(_status_text, findings), _name(findings[0])]
        for findings in zip(*(record["findings"] for record in records), strict=True)
    ]
    yield from table(header, rows, width)
    reasons = {
        each["id"]: each["reason"]
        for record in records
        for each in record["findings"]
        if each["reason"]
    }
    for reason in dict.fromkeys(reasons.values()):
        ids = ", ".join(name for name in reasons if reasons[name] == reason)
        yield from ("", *textwrap.wrap(printable(f"Not applicable: {ids}. {reason}"), width))


def _status_text(finding: Record) -> str:
    status, machine = STATUSES[finding["status"]], STATUSES[machine_status(finding)]
    return status if status == machine else f"{status} (machine: {machine})"


def _rerun_parts(records: Sequence[Record], width: int) -> Iterator[list[str]]:
    changes = [
        (record["product"], each["id"], change_text(each))
        for record in records
        for each in record["findings"]
        if each["change"]
    ]
    flags = [
        (each["product"], each["id"], _flag_text(each))
        for record in records
        for each in flagged_in(record)
    ]
    for title, column, rows in (
        ("Changed since the earlier run", "change", changes),
        ("Flagged decisions, which are kept but do not count", "decision", flags),
    ):
        if rows:
            lines = table(("product", "id", column), rows, width, max_lines=None)
            yield [Heading(f"{title} ({len(rows)})"), *lines]


def _flag_text(decision: Record) -> str:
    quote, now = decision["quote"], decision["now"]
    said = [STATUSES.get(decision["verdict"], decision["verdict"]), quote and f'"{quote["text"]}"']
    said += [now and f'now "{now}"', decision["remark"] and f"remark: {decision['remark']}"]
    return f"{FLAGS[decision['flag']]}: {', '.join(filter(None, said))}"


def _evidence_lines(record: Record, width: int, top: int) -> Iterator[str]:
    read = counted(len(record["documents"]), "document")
    unread = f", {len(record['unread'])} more not read" if record["unread"] else ""
    yield Heading(printable(f"{record['product']}: {totals_text(record)}"))
    yield printable(f"{read}{unread}; {record['model']}")
    for finding in record["findings"]:
        is_empty = {finding["status"], machine_status(finding)} <= {"no_evidence", "not_applicable"}
        if not is_empty or finding["remark"]:
            name = clip(printable(f"{finding['id']} {_name(finding)}"), width - len(_INDENT))
            yield from ("", Heading(f"{name}: {_status_text(finding)}"))
            yield from _finding_lines(finding, width, top)


def _finding_lines(finding: Record, width: int, top: int) -> Iterator[str]:
    yield from _remark_lines(finding, width)
    for kind, word in _COUNTS_AS.items():
        quotes = [each for side, each in quotes_of(finding) if (each["verdict"] or side) == kind]
        if kind == "lead" and quotes and finding["status"] != "possible":
            yield f"{_INDENT}and {counted(len(quotes), 'lead')}"
            continue
        for quote in sorted(quotes, key=lambda each: not each["verdict"])[:top]:
            yield from (*_quote_lines(word, quote, width), *_remark_lines(quote, width))
        if more := len(quotes[top:]):
            yield f"{_INDENT}and {more} more {word}"


def _remark_lines(subject: Record, width: int) -> list[str]:
    return _wrapped("  remark", subject["remark"], width) if subject["remark"] else []


def _wrapped(opening: str, text: str, width: int, ending: str = "") -> list[str]:
    return textwrap.wrap(
        printable(text),
        max(width, 2 * len(_INDENT)),
        initial_indent=opening.ljust(len(_INDENT)),
        subsequent_indent=_INDENT,
        max_lines=MAX_SENTENCE_LINES,
        placeholder=f" …{ending}",
    )


def _quote_lines(side: str, quote: Record, width: int) -> Iterator[str]:
    text = after_lead_in(quote | {"text": _marked(quote)})
    yield from _wrapped(f"  {side:8} {score_text(quote['score'])}", f'"{text}"', width, '"')
    if headers := [cell["header"] for cell in quote["cells"] or () if cell["header"]]:
        yield clip(f"{_INDENT}columns: {printable(' | '.join(headers))}", width)
    others = f" (and {len(quote['also'])} like it)" if quote["also"] else ""
    heading = f', under "{clip(quote["heading"], _MAX_HEADING_WIDTH)}"' if quote["heading"] else ""
    relation = quote["relation"] not in (None, "meets") and quote["relation"].replace("_", " ")
    decided = "; decided by the assessor" if quote["verdict"] else ""
    place = printable(f"{place_of(quote)}{heading}{others}{decided}")
    yield f"{_INDENT}{relation}: {place}" if relation else f"{_INDENT}{place}"


def _marked(quote: Record) -> str:
    """Set off the feature that counts, early enough in a long row for it to be shown."""
    text, feature = quote["text"], quote["feature"]
    if not feature or feature == text:
        return str(text)
    before, found, after = text.partition(feature)
    if len(before) > _MAX_BEFORE_FEATURE:
        before = f"{before[: _MAX_BEFORE_FEATURE // 2]} … {before[-_MAX_BEFORE_FEATURE // 2 :]}"
    return f"{before}«{feature}»{after}" if found else f"«{feature}» {text}"


def _name(finding: Record) -> str:
    return str(finding["title"] or finding["text"])
