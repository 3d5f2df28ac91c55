"""Internet-Drafts in Markdown."""

import pytest
from block_checks import check_blocks, rows_of, sentences_of, untidy_text
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.layouts import find_layouts
from spacy_proto.readers.markdown import parse_markdown

FIGURE = """\
~~~
 0                   1
 0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5
+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+
|     Flame     |      Oil      |
+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+
:             Smoke             :
+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+
~~~"""
FIELDS = "Flame:\n: How hot it is.\n\n  It is never 0.\n\nOil:\n:   What is left."
KRAMDOWN = f"""\
---
title: >
  The Lamp
  Protocol
docname: draft-example-lamp-00
normative:
  RFC9999: oil

--- abstract

Lamps glow.

--- middle

# Preface
{{:numbered="false"}}

{{::boilerplate bcp14-tagged}}

# Messages

## Wicks {{#wicks}}

A lamp **MUST** send {{{{header}}}} as in {{{{wicks}}}} and {{{{Section 2 of -oil}}}}.

{FIGURE}
{{: #header title="Wick Header"}}

{FIELDS}

{{::comment}}
Not yet.
{{:/comment}}

| Code | Fuel |
|------+------|
| 1    | Wax  |
{{: title="Fuels"}}

--- back

# Soot

{{::include soot.md}}
"""
MMARK = f"""\
%%%
title = "The Lamp Protocol"
[seriesInfo]
value = "draft-example-lamp-00"
%%%

.# Abstract

Lamps glow.

{{mainmatter}}

.# Preface

# Messages

## Wicks {{#wicks}}

A lamp **MUST** send (#header) as in (#wicks) and Section 2 of [@!RFC9999].

{{#header}}
{FIGURE}
Figure: Wick Header

{FIELDS}

Code | Fuel
-----|-----
1    | Wax
Table: Fuels

{{backmatter}}

# Soot

{{{{soot.md}}}}
"""


@pytest.mark.parametrize("source", [KRAMDOWN, MMARK], ids=["kramdown-rfc", "mmark"])
def test_a_draft_reads_as_its_rfc_would(source):
    document, lines = parse_markdown(source), source.split("\n")
    check_blocks(document)
    assert (document.kind, document.title) == ("rfc", "The Lamp Protocol")
    assert [b.text for b in document.blocks if b.kind in ("heading", "caption")][1:] == [
        *("Abstract", "Preface", "1. Messages", "1.1. Wicks"),
        *("Figure 1: Wick Header", "Table 1: Fuels", "Appendix A. Soot"),
    ]
    assert sentences_of(document) == [
        "Lamps glow.",
        "A lamp MUST send Figure 1 as in Section 1.1 and Section 2 of [RFC9999].",
        *("Flame: How hot it is.", "It is never 0.", "Oil: What is left.", "Code: Fuel", "1: Wax"),
    ]
    assert rows_of(document) == ["#Code|#Fuel", "Code=1|Fuel=Wax"]
    assert [(w.code, w.line) for w in document.warnings] == [("unread-include", len(lines) - 1)]
    [placed], _ = find_layouts(document.blocks)
    flame, oil, smoke = placed.layout.fields
    assert (placed.layout.name, placed.layout.section, smoke.name) == (
        "Wick Header",
        "1.1",
        "Smoke",
    )
    assert flame.description.text == "Flame: How hot it is. It is never 0."
    assert lines[oil.description.line - 1] == "Oil:"
    assert lines[placed.layout.last_line] == "~~~"


def test_other_front_matter_makes_no_draft():
    assert parse_markdown("---\ntitle: Lamps\ndraft: true\n---\nLamps glow.").kind == "vendor"


_PARTS = ["{{", "}}", "{: #a}", "\n: ", "\n~~~\n", "\n--- back\n", "{::comment}", "[@a]", "\n|a|"]


@given(st.lists(st.sampled_from(_PARTS) | untidy_text, max_size=15).map("".join))
def test_any_draft_gives_sound_blocks(text):
    check_blocks(parse_markdown(f"---\ntitle: Lamps\n--- middle\n{text}"))
