"""Makes a general structure for forms that differ from their first octet on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from spacy_proto.model.protocol import Place, ProtocolField, Structure, Tests

from ...figures.structures import Structures
from .fields import all_but, copied, new_field, placed


@dataclass(frozen=True)
class Form:
    """One of the forms, which is meant where its own fields pass `tests`.

    Where the tests reach into a structure that it holds, `spelt_out` has that one's fields too.
    """

    name: str
    fields: Sequence[ProtocolField]
    tests: Tests
    at: Place | None
    spelt_out: Sequence[ProtocolField] = ()

    @property
    def keys(self) -> dict[tuple[int, int], ProtocolField]:
        """The fields that are tested, by their first and their end bit."""
        fields = placed(self.spelt_out or self.fields)
        return {(first, end): field for first, end, field in fields if field.id in self.tests}


def can_choose(forms: Sequence[Form]) -> bool:
    """Whether all keys have fixed places that do not overlap, and no two forms have one test."""
    spans = sorted({span for form in forms for span in form.keys})
    tests = [{span: form.tests[key.id] for span, key in form.keys.items()} for form in forms]
    return (
        all(0 < len(form.keys) == len(form.tests) for form in forms)
        and all(before[1] <= after[0] for before, after in pairwise(spans))
        and len({repr(each) for each in tests}) == len(forms)
    )


def add_forms(
    general: Structure, forms: Sequence[Form], structures: Structures, other: Form | None = None
) -> list[Structure]:
    """Give `general` fields up to the last key, and add a case for each form; `other` is last."""
    keys = {span for form in forms for span in form.keys}
    end = -(-max(last for _, last in keys) // 8) * 8
    shared = set.intersection(*({last for _, last, _ in placed(x.fields)} for x in forms))
    cuts = {x for x in shared if x < end and not any(first < x < last for first, last in keys)}
    spans = list(pairwise(sorted({0, end, *cuts, *(bit for span in keys for bit in span)})))
    parts = [_part(span, forms, general.at) for span in spans]
    general.fields = copied([*parts, new_field("Contents", general.at, kind="unknown")])
    ids = {span: field.id for span, field in zip(spans, general.fields, strict=False)}
    cases = []
    any_value = {ids[min(keys)]: all_but([], min(keys)[1] - min(keys)[0])}
    for form in [*forms, other] if other else forms:
        when = {ids[span]: form.tests[key.id] for span, key in form.keys.items()} or any_value
        # The keys have other ids here than in the general structure, so each is given its value.
        own = copied(form.fields, (each.id for each in general.fields if each.id in when))
        for field, drawn in zip(own, form.fields, strict=True):
            if ranges := form.tests.get(drawn.id):
                field.constant = ranges[0][0] if len(ranges) == 1 else field.constant
        case = Structure(id="", name=form.name, case_of=general.id, when=when, at=form.at)
        case.replaces = {field.id: [] for field in general.fields} | {general.fields[-1].id: own}
        case.link_at = form.at
        cases.append(structures.add(case))
    return cases


def _part(span: tuple[int, int], forms: Sequence[Form], at: Place | None) -> ProtocolField:
    """A field for some bits, named after the keys there, or after what all forms have there."""
    bits = span[1] - span[0]
    keys = [form.keys[span] for form in forms if span in form.keys]
    there = [x for form in forms for a, b, x in placed(form.fields) if (a, b) == span]
    is_shared = len(there) == len(forms) and len({each.name for each in there}) == 1
    if is_shared:
        return replace(there[0], constant=None, measures=None, assumed=[])
    names = dict.fromkeys(each.name for each in (*keys, *there)) if keys else ["Other bits"]
    return new_field(" or ".join(list(names)[:2]), at, bits)
