"""Records of `vet` that no model has made."""

from dataclasses import asdict

from spacy_proto import Evidence, Finding

NOTE = "A claim is the vendor's word."


def quote(text, **more):
    place = {"score": 0.9, "source": "docs/manual.pdf", "section": "2", "page": 7}
    return Evidence(text, **place | more)


def finding(number, status, **more):
    names = {"id": f"R{number}", "general_id": f"R{number}", "group": f"Group {number // 3}"}
    return Finding(**names | {"text": f"Needs part {number}.", "status": status} | more)


def product(name, findings, catalogue="House rules"):
    warning = {"code": "ocr", "message": "A page is a scan", "page": 3, "line": None}
    document = {"source": "docs/manual.pdf", "sha256": "0" * 64, "kind": "vendor", "title": None}
    return {
        **{"schema": 1, "product": name, "model": "en_proto_sm 0.1.0", "notes": [NOTE]},
        "catalogue": {"title": catalogue, "component": None},
        "documents": [{**document, "warnings": [warning]}],
        "unread": [{"source": "docs/locked.pdf", "message": "needs a password"}],
        "findings": list(map(asdict, findings)),
    }
