"""HTML pages that are one file each and work offline, and the reports of `analyze` and `vet`."""

from __future__ import annotations

import json
from base64 import b64encode
from collections.abc import Iterable, Sequence
from hashlib import sha256
from html import escape
from typing import TYPE_CHECKING, Any, TextIO

from spacy_proto.paths import DATA, KNOWLEDGE_BASE
from spacy_proto.pipeline import store

from . import patterns
from .decision_file import SIDES, decision_file, subjects
from .escaping import printable
from .finding_words import FLAGS, change_text, machine_status, scope_text
from .record import PREDICTIONS, SCHEMA, Record, analysis, headed_cells, headings
from .sentence_list import items_of_rules

if TYPE_CHECKING:
    from spacy.tokens import Doc

REPORT_ASSETS = ("base.css", "report.css", "dom.js", "address.js", "report.js")
_ANALYSIS_ASSETS = (
    *(*REPORT_ASSETS, "layouts.css", "analysis.css", "view.js", "diagram.js", "layout-index.js"),
    *("layouts.js", "links.js", "sentence-files.js", "sentences.js", "analysis.js"),
)
_VETTING_ASSETS = (
    *(*REPORT_ASSETS, "vetting.css", "assessing.css", "decisions.js"),
    *("assessing.js", "evidence.js", "overview.js", "vetting.js"),
)
_BLOCKS_OF_FIRST_PAGE = 12
_FRONT = ("matter", "heading")
_REQUIREMENT_KEYS = ("id", "general_id", "title", "text", "group")
_FINDING_KEYS = ("key", "reason", *SIDES.values())
_PRODUCT_KEYS = ("product", "model", "documents", "unread")


def html_page(title: str, data: object, assets: Sequence[str]) -> str:
    """Embed `data` as `#data`, with `assets`, which are styles and scripts of `data/pages`."""
    style, script = _read_assets(assets, ".css"), _read_assets(assets, ".js")
    # Were text ever taken for markup, the browser would still run and fetch nothing.
    policy = (
        "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
        f"style-src {_policy_hash(style)}; script-src {_policy_hash(script)}"
    )
    embedded = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{escape(printable(title))}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<noscript>This page needs JavaScript. It uses no network.</noscript>
<script type="application/json" id="data">{embedded}</script>
<script>{script}</script>
</body>
</html>
"""


def _read_assets(names: Sequence[str], suffix: str) -> str:
    paths = (DATA / "pages" / name for name in names if name.endswith(suffix))
    return "\n".join(path.read_text("utf-8") for path in paths)


def _policy_hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def report_record(doc: Doc) -> Record:
    """Give the results of `analysis`, the document's name and headings, and its layouts' links."""
    from spacy_proto.protocols.links.build import build_protocol

    from .layout_links import link_records, specification_of

    layouts = doc._.layouts
    links = link_records(build_protocol([specification_of(doc)]), layouts) if layouts else []
    names = {"designation": _designation(doc), "headings": headings(doc)}
    return {**analysis(doc), **names, "links": links}


def _designation(doc: Doc) -> str | None:
    """What people call a standard, such as "RFC 9999" or "TS 99.123", as its first page has it."""
    blocks = store.blocks(doc)[:_BLOCKS_OF_FIRST_PAGE]
    lines = [line.text for block in blocks if block.kind in _FRONT for line in block.lines]
    for line in lines:
        if doc._.kind == "3gpp" and (found := patterns.NUMBER_AT_3GPP.search(line)):
            return f"{found[1]} {found[2]}"
        if doc._.kind == "rfc" and (found := patterns.RFC_NUMBER.search(line)):
            return f"RFC {found[1]}"
        if doc._.kind == "rfc" and (found := patterns.DRAFT_NAME.search(line)):
            return found[0]
    return None


def analysis_page(
    records: Iterable[Record], unread: Sequence[Record], home: Record | None = None
) -> str:
    """Make the report of `analyze`. `unread` may grow while `records` is consumed.

    `home` is the view that it opens on, with the names that its address would have.
    """
    documents = [_compact(record) for record in records]
    entities = json.loads(KNOWLEDGE_BASE.read_bytes())["entities"]
    title = _title(documents)
    data = {
        "schema": SCHEMA,
        "title": title,
        "documents": documents,
        "unread": unread,
        "home": home or {},
        "categories": [(entity["id"], entity["description"]) for entity in entities],
    }
    return html_page(title, data, _ANALYSIS_ASSETS)


def _title(documents: Sequence[Record]) -> str:
    if len(documents) == 1:
        return str(documents[0]["title"] or documents[0]["source"] or "Document")
    return f"{len(documents):,} documents" if documents else "No document was read"


def _compact(record: Record) -> Record:
    """Turn sentences into lists, because their keys would take as much room as their text."""
    sentences = record["sentences"]
    labels = {key: _labels(sentences, key) for key in PREDICTIONS}
    lead_ins: dict[str | None, int] = {}  # each once, as many items share one
    rows = [
        [
            *(sentence[key] for key in ("text", "section", "page", "line", "modalities")),
            lead_ins.setdefault(sentence["lead_in"], len(lead_ins)),
            headed_cells(sentence),
            *(_prediction_row(sentence[key], labels[key]) for key in PREDICTIONS),
        ]
        for sentence in sentences
    ]
    layouts = _values_as_text(record["layouts"])
    shared = {"labels": labels, "leads": [*lead_ins], "items": dict(items_of_rules(sentences))}
    return record | shared | {"layouts": layouts, "sentences": rows}


def _labels(sentences: Sequence[Record], key: str) -> list[str]:
    predictions = (sentence[key] for sentence in sentences if sentence[key])
    return list({label: None for each in predictions for label in (*each["scores"], each["label"])})


def _prediction_row(prediction: Record | None, labels: list[str]) -> list[float] | None:
    """Give the index of the predicted label, then the score of each label."""
    if prediction is None:
        return None
    scores = (prediction["scores"].get(label, 0) for label in labels)
    return [labels.index(prediction["label"]), *scores]


def _values_as_text(data: Any) -> Any:
    """Turn each `value` into text, as a JavaScript number would round a 64-bit constant."""
    if isinstance(data, dict):
        return {
            key: str(item) if key == "value" and item is not None else _values_as_text(item)
            for key, item in data.items()
        }
    return list(map(_values_as_text, data)) if isinstance(data, list | tuple) else data


def write_vetting(records: Iterable[Record], stream: TextIO) -> None:
    """Write the grid of `vet`. Each record is a product, with the same requirements in order."""
    if not (products := json.loads(json.dumps(list(records)))):
        return
    for subject, decision in subjects(products):
        subject["key"] = decision["key"]
    catalogue = products[0]["catalogue"]
    requirements = [
        {
            **_only(findings[0], _REQUIREMENT_KEYS),
            "findings": list(map(_cell, findings)),
        }
        for findings in zip(*(product["findings"] for product in products), strict=True)
    ]
    data = {
        "schema": SCHEMA,
        "catalogue": catalogue["title"],
        "scope": scope_text(products[0]),
        "notes": list(dict.fromkeys(note for product in products for note in product["notes"])),
        "products": [_only(product, _PRODUCT_KEYS) for product in products],
        "requirements": requirements,
        "flags": FLAGS,
        "decisions": decision_file(products),
    }
    data["run"] = sha256(json.dumps(data).encode()).hexdigest()[:16]
    names = ", ".join(product["product"] for product in products)
    stream.write(html_page(f"{names} against {catalogue['title']}", data, _VETTING_ASSETS))


def _cell(finding: Record) -> Record:
    """The page works out each status itself, from the machine's and the decisions."""
    return {
        **_only(finding, _FINDING_KEYS),
        "machine": machine_status(finding),
        "change": change_text(finding),
        "new": finding["change"]["new_quotes"] if finding["change"] else [],
    }


def _only(record: Record, keys: Iterable[str]) -> Record:
    return {key: record[key] for key in keys}
