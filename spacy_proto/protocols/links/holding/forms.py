"""Fields that take one of two forms, as an earlier flag says."""

from dataclasses import replace

from spacy_proto.model.document import PROSE_KINDS
from spacy_proto.model.protocol import Measure, ProtocolField, equal_to

from . import patterns
from .catalogue import Catalogue
from .edits import fixed_bits, hold, new_field, put_after
from .parts import Part
from .words import words_of

_MOST_FORMS = 20


def split_two_forms(part: Part, catalogue: Catalogue) -> None:
    """Make two fields of each box such as "S=0 Size, S=1 Value", where S is an earlier flag."""
    fields = part.structure.fields
    length: ProtocolField | None = None
    for field in list(fields):
        found = patterns.TWO_FORMS.fullmatch(field.name)
        earlier = fields[: fields.index(field)] if found else []
        flag = next((x for x in earlier if found and x.bits == 1 and x.name == found[1]), None)
        if not found or not flag or part.cases:
            continue
        index = fields.index(field)
        fields.remove(field)
        for value, name in ((1, found[3]), (0, found[2])):
            if patterns.NOT_SENT.search(name):
                continue
            made = replace(field, id=new_field(name, part, catalogue, None).id, name=name)
            made.when, made.link_at, made.measures = [{flag.id: equal_to(value)}], field.at, None
            if length and length.when == made.when:
                made.bits, made.type = None, "octets"
                length.measures = Measure(first=made.id, last=made.id, at=field.at)
            elif words_of(name)[-1:] == ("length",):
                length = made
            else:
                made.category = None
            fields.insert(index, made)
        part.is_complete = True


def link_forms(catalogue: Catalogue) -> None:
    """Link a box to the figures that follow "When L=0, the Lamp Subheader is:" and its twin."""
    forms: list[tuple[Part, str, str, int]] = []
    for part in catalogue.parts.values():
        text = "".join(x.text for x in part.around.before[-1:] if x.kind in PROSE_KINDS)
        if (found := patterns.WHEN_FLAG.search(text)) and fixed_bits(part.structure.fields):
            forms.append((part, text.lower(), found[1], int(found[2])))
    for part in catalogue.parts.values() if 1 < len(forms) <= _MOST_FORMS else ():
        flags = {each.name: each for each in catalogue.fields(part) if each.bits == 1}
        for field in (x for x in part.own if not (x.structure or x.repeats or x.when)):
            name = patterns.REMARK.sub("", field.name).strip().lower()
            own = [x for x in forms if x[2] in flags and x[0] is not part and name in x[1]]
            is_box = field.bits is None or field.bits in (fixed_bits(x[0].own) for x in own)
            if " " in name and is_box and sorted(x[3] for x in own) == [0, 1]:
                other = replace(field, id=new_field(field.name, part, catalogue, None).id)
                for each, (form, _, flag, value) in zip((field, other), own, strict=True):
                    hold(each, form, form.structure.at, repeats=False)
                    each.when, form.is_complete = [{flags[flag].id: equal_to(value)}], True
                put_after(part, field, [other])
