"""Puts a page together from its data, styles and scripts."""

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape

from spacy_proto.paths import DATA

from ..escaping import printable

_ASSETS = DATA / "pages"


def html_page(title: str, data: object, styles: Sequence[str], scripts: Sequence[str]) -> str:
    """Embed `data` as `#data`, with `styles` and `scripts`, which are files of `data/pages`."""
    style, script = _read_assets(styles), _read_assets(scripts)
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


def _read_assets(names: Sequence[str]) -> str:
    return "\n".join((_ASSETS / name).read_text("utf-8") for name in names)


def _policy_hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
