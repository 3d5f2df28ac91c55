"""On a worker's PYTHONPATH, makes it do what a document's first word asks.

Each document that is begun leaves a note in the folder TROUBLE_NOTES. While that has a file named
`light`, no pipeline is loaded, and a document's sentences are its lines.
"""

import ctypes
import hashlib
import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace


def note(name, **facts):
    facts |= {"name": name, "pid": os.getpid(), "tmp": os.environ["TMPDIR"]}
    facts |= {key: os.environ[key] for key in ("OMP_NUM_THREADS", "RAYON_NUM_THREADS")}
    with (NOTES / "notes.jsonl").open("a") as file:
        file.write(json.dumps(facts) + "\n")


def misbehave(data, source):
    wish, child = data.split()[0].decode(errors="replace"), None
    if (NOTES / "calm").exists():
        wish = None
    if wish in ("crash", "hang"):  # as LibreOffice is started
        child = subprocess.Popen(["sleep", "600"], start_new_session=True).pid
    note(Path(source).name, child=child)
    if wish == "crash":
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        ctypes.string_at(0)
    while wish == "hang":
        ctypes.PyDLL(None).sleep(600)  # keeps the GIL, so that no thread could come to the rescue
    while wish == "wait" and not (NOTES / "calm").exists():
        time.sleep(0.02)
    if wish == "raise":
        raise KeyError("odd")


def light_record(data, source):
    place = dict.fromkeys(("section", "page", "line", "modality", "security", "claim"))
    sentences = [{"text": line, **place} for line in data.decode().splitlines()]
    record = {"source": source, "sha256": hashlib.sha256(data).hexdigest(), "model": "light"}
    doc = SimpleNamespace(_=SimpleNamespace(warnings=()))
    return doc, record | {"layouts": [], "sentences": sentences, "warnings": []}


if "spacy_proto.runs.serve" in sys.orig_argv[:4]:
    from spacy_proto.runs import job

    NOTES = Path(os.environ["TROUBLE_NOTES"])
    is_light = (NOTES / "light").exists()
    real_load, real_analyze = job.load_model, job.analyze_bytes

    if is_light:
        job.warm_up = lambda nlp: None

    def load(*arguments):
        note("load")
        if (NOTES / "crash-at-load").exists():
            os._exit(3)
        while (NOTES / "slow-load").exists():
            time.sleep(0.02)
        return None if is_light else real_load(*arguments)

    def analyze(data, source, *others):
        misbehave(data, source)
        return light_record(data, source) if is_light else real_analyze(data, source, *others)

    job.load_model, job.analyze_bytes = load, analyze
