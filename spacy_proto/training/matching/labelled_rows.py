"""The matchers' labelled rows, rebuilt from their references.

A row has a `text`, its `set` and the `stances` that its labels allow. Where someone has said which,
it has IEC `requirements` and `topics`; `is_complete` if they named all that fit. A row that
`is_for_judge` is kept from the encoder, so that the pair model learns how it does on new texts.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import spacy

from spacy_proto.api import read
from spacy_proto.ml.matching import STANCES
from spacy_proto.rows.files import read_rows
from spacy_proto.vetting.catalogues import BUILT_IN, load_catalogue
from spacy_proto.vetting.decision_files import decision_rows
from spacy_proto.vetting.pairs import iec_numbers
from spacy_proto.vetting.passages import Passage, passages_of
from spacy_proto.vetting.patterns import NEGATION
from spacy_proto.vetting.requirement import Catalogue
from spacy_proto.vetting.topics import term_hits, topics

from ..corpus.build import recover_rows
from ..corpus.references import Row, digest, read_references, row_key, squash
from ..corpus.splits import part_of_text
from ..project import SPLITS, UNLABELLED, Project, vendor_of
from ..terminal import track

ROWS = "matching"
# The validation and test vendors have only 162 claims with a requirement between them.
_MORE_HELD_OUT = {
    **dict.fromkeys(("eclipse-kura", "engenius", "hid", "netgate"), "dev"),
    **dict.fromkeys(("axis", "bosch-rexroth", "edgecore", "pikvm", "trikdis"), "test"),
}
_JUDGE_PARTS = 4  # one in so many vendors, and written requirements, is for the pair model
# A claim's label knows no hints, and takes a documented setting for no claim.
_NO_CLAIM = [each for each in STANCES if each != "lacks"]
_STANCES = {"cybersecurity": ["has"], "device": ["has"], "has": ["has"], "lacks": ["lacks"]}
_WRITTEN = {"meets": "has", "lacks": "lacks", "violates": "lacks", "unrelated": None}


def other_catalogues(project: Project) -> dict[str, Catalogue]:
    """Load the catalogues that no encoder learns, by their keys in a row's `controls`."""
    return {
        "sp800-53": load_catalogue(project.documents / "requirements" / "sp800-53.json"),
        "tender": load_catalogue(project.assets / "labels" / "tender.csv"),
    }


def build_rows(project: Project, decisions: Sequence[Path] = ()) -> None:
    """Write the rows of each split. `decisions` are assessors' files, to learn from as well."""
    decided = [row for path in decisions for row in _decided_rows(path)]
    passages = _training_passages(project)
    evidence = list(_evidence_rows(project, passages))
    rows = [
        *decided,
        *evidence,
        *_real_pair_rows(project, evidence),
        *_claim_rows(project),
        *_written_rows(project),
        *_written_pair_rows(project),
    ]
    held_out = {row_key(row) for row in rows if row["split"] != "train"}
    for_judge = {row_key(row) for row in rows if row.get("is_for_judge")}
    rows = [
        row
        for row in rows
        if row["split"] != "train"
        or not (
            row_key(row) in held_out or (row_key(row) in for_judge and "is_for_judge" not in row)
        )
    ]
    for split in SPLITS:
        project.write_rows(ROWS, split, [row for row in rows if row["split"] == split])
    texts = dict.fromkeys(each.text for found in passages.values() for each in found.values())
    unlabelled = [{"text": text} for text in texts if squash(text) not in held_out]
    project.write_rows(ROWS, UNLABELLED, unlabelled)


def _training_passages(project: Project) -> dict[str, dict[str, Passage]]:
    """Read the training vendors' documents, into passages by their digests."""
    nlp = spacy.blank("en")
    nlp.add_pipe("proto_structure")
    files = [
        entry.file
        for entry in project.manifest()
        if entry.kind == "vendor" and not project.is_absent(entry)
        if _MORE_HELD_OUT.get(vendor_of(entry.file), entry.split) == "train"
    ]
    found: dict[str, dict[str, Passage]] = defaultdict(dict)
    for file in track(files, "Reading"):
        for passage in passages_of(nlp(read(project.documents / file, nlp, "vendor"))):
            found[file].setdefault(digest(squash(passage.text)), passage)
    return found


def _evidence_rows(project: Project, passages: dict[str, dict[str, Passage]]) -> Iterator[Row]:
    """Yield the labelled passages, in their context where the readers still give them."""
    for row in recover_rows(project, "evidence", "text"):
        if passage := passages[row["document"]].get(row["passage"]):
            row |= _in_context(passage)
        elif row.get("is_part"):  # the document holds no more of the passage in one piece
            continue
        vendor = {"text": vendor_of(row["document"])}
        is_for_judge = not part_of_text(vendor, _JUDGE_PARTS)
        stances = [row["stance"]] if row["stance"] else _unlabelled_stances(row["text"])
        known = {"stances": stances, "is_complete": True, "is_for_judge": is_for_judge}
        yield row | known | {"set": "evidence", "split": "train"}


def _in_context(passage: Passage) -> Row:
    around = {key: getattr(passage.quote, key) for key in ("heading", "lead_in", "feature")}
    return {"text": passage.text, "kind": passage.kind, **around}


def _real_pair_rows(project: Project, evidence: Sequence[Row]) -> Iterator[Row]:
    passages = {(row["document"], row["passage"]): row for row in evidence}
    catalogues = {name: load_catalogue(name) for name in BUILT_IN} | other_catalogues(project)
    listed = {
        (name, each.id): each for name in catalogues for each in catalogues[name].requirements
    }
    for row in read_references(project.label_file("pairs")):
        if each := listed.get((row.get("catalogue", ""), row.get("id", ""))):
            row |= {"requirement": each.wording, "requirement_topics": each.topics}
        if passage := passages.get((row["document"], row["passage"])):
            yield passage | row | {"set": "pairs"}


def _decided_rows(path: Path) -> Iterator[Row]:
    """Yield each of an assessor's verdicts twice: for the encoder, and for the pair model."""
    names = [topic.id for topic in topics()]
    for row in decision_rows(path):
        asked = [names[index] for index in term_hits([row["requirement"]])[0].nonzero()[0]]
        labels: Row = {"stances": list(STANCES), "not_topics": asked}
        if stance := _WRITTEN[row["relation"]]:
            own = [row["id"]] if row["id"] in iec_numbers() else []
            labels = {"stances": [stance], "topics": asked, "requirements": own}
        for is_for_judge in (False, True):
            yield row | labels | {"set": "pairs", "split": "train", "is_for_judge": is_for_judge}


def _claim_rows(project: Project) -> Iterator[Row]:
    splits = {entry.file: entry.split for entry in project.manifest()}
    rows: dict[tuple[str, str], Row] = {}
    # A later file adds to what an earlier one says of the same text.
    for name in ("claims", "requirements"):
        for row in recover_rows(project, name, "text"):
            rows.setdefault((row["document"], row["digest"]), {}).update(row)
    for row in rows.values():
        vendor = vendor_of(row["document"])
        split = _MORE_HELD_OUT.get(vendor, splits[row["document"]])
        if "label" not in row:
            name = "negations"
        else:
            name = "more-claims" if vendor in _MORE_HELD_OUT else "claims"
        yield {**_with_stances(row), "set": name, "split": split}


def _written_rows(project: Project) -> Iterator[Row]:
    for name in ("claims-written", "requirements-written"):
        for row in read_rows(project.label_file(name), "text"):
            yield {"set": "written", "split": "train", **_with_stances(row)}
    for row in read_rows(project.label_file("evidence-written"), "text"):
        known = {
            "stances": [row["stance"]],
            "is_complete": True,
            "is_for_judge": row["for"] == "judge",
        }
        yield row | known | {"set": "evidence", "split": "train"}
    asked = {"stances": ["has"], "set": "asked", "split": "train"}
    for topic in topics():
        yield {"text": topic.text, "topics": [topic.id], "is_complete": True, **asked}
    for name in BUILT_IN:
        for each in load_catalogue(name).requirements:
            if each.topics:
                yield {"text": each.wording, "topics": each.topics, **asked}
    for each in load_catalogue().basic.requirements:
        for text in (each.title, each.text):
            yield {"text": text, "requirements": [each.id], **asked}


def _written_pair_rows(project: Project) -> Iterator[Row]:
    """Yield each written requirement, and each of its lines with its `relation`."""
    for written in read_rows(project.label_file("pairs-written"), "text"):
        is_for_judge = not part_of_text(written, _JUDGE_PARTS)
        shared = {"split": "train", "is_for_judge": is_for_judge}
        # Where the lack of a feature is asked for, a line that meets it tells of a lack.
        turned = {"has": "lacks", "lacks": "has"} if written["asks"] == "lacks" else {}
        known = {"topics": written["topics"], "is_complete": True, "stances": [written["asks"]]}
        yield {"text": written["text"], "set": "asked", **known, **shared}
        is_security = any(each.iec and each.id in written["topics"] for each in topics())
        for relation, texts in written["lines"].items():
            stance = _WRITTEN.get(relation, relation)
            stance = turned.get(stance or "", stance)
            pair = {"set": "pairs", "requirement": written["text"], "relation": relation, **shared}
            for text in texts:
                labels: Row = {"stances": [stance], "topics": written["topics"]}
                if not stance:
                    labels = {
                        "stances": _unlabelled_stances(text),
                        "not_topics": written["topics"][:1],
                    }
                elif stance == "lacks" and not (is_security or NEGATION.search(text)):
                    # "Plastic housing" is a lack only beside its requirement.
                    labels["stances"] = ["has"]
                yield {"text": text, **labels, **pair}


def _unlabelled_stances(text: str) -> list[str]:
    return list(STANCES) if NEGATION.search(text) else _NO_CLAIM


def _with_stances(row: Row) -> Row:
    return {**row, "stances": _STANCES.get(row.get("stance") or row["label"], _NO_CLAIM)}
