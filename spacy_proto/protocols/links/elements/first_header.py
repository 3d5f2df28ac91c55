"""Tells families of messages apart by their headers, and adds the messages of each."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from spacy_proto.model.protocol import OUTER_TYPE, Place, ProtocolField, Structure, Tests, equal_to

from . import patterns
from .choices import Form, add_forms, can_choose
from .clauses import key_of
from .contents import Contents
from .families import Family, MessageTable, family_groups, named_codes
from .fields import as_ranges, copied, fixed_size, is_number, new_field
from .listed import Bodies
from .tables import ListedElement, binary_types

_NO_DISCRIMINATOR = (
    'The documents do not give the value of the discriminator "{name}", so the header is told by '
    "its other fields, and is built with 0 there. Give the specification that lists the values "
    "too, or add `constant: N` to this header's field `{id}` in the YAML of `--to protocol`."
)
_SEVERAL = "Several tables are for this type of message: the first is taken."


def add_families(documents: Sequence[Contents]) -> list[Structure]:
    """A first header for each group of the first document's families.

    The other documents may list discriminators, and draw the elements that it only cites.
    """
    groups = family_groups(documents[0].clauses)
    return [_FirstHeader(documents, *group).structure for group in groups]


class _FirstHeader:
    """Builds the structure that tells families apart, and the messages of each."""

    def __init__(
        self,
        documents: Sequence[Contents],
        families: Sequence[Family],
        untyped: Sequence[MessageTable],
    ) -> None:
        self._clauses, self._structures = documents[0].clauses, documents[0].structures
        self._families = families
        self._discriminators = named_codes([x.clauses for x in documents], patterns.DISCRIMINATOR)
        self.structure = self._structures.add(Structure(id="", name="Message", at=families[0].at))
        self._ieis = named_codes([self._clauses], patterns.ELEMENT_TYPE)
        rows = [row for x in families for y in x.messages.values() for row in y[0].body]
        self._bodies = Bodies(documents, self.structure.id, rows)
        self._bodies.carried = self._carried()
        forms = [self._family_form(family) for family in families]
        if len(forms) == 1 and not untyped:
            self.structure.fields = list(forms[0].fields)
            self._add_messages(families[0], self.structure, forms[0].fields)
            return
        forms = _without_shared_types(forms)
        chosen = [(x, y) for x, y in zip(families, forms, strict=True) if all(y.tests.values())]
        forms = [form for _, form in chosen]
        for each in map(self._untyped_form, untyped):
            for form in (each, *self._around(each, [form for _, form in chosen])):
                forms += [form] * can_choose([*forms, form])
        contents_field = new_field("Contents", families[0].at, kind="unknown")
        unknown = Form("Unknown or ciphered message", [contents_field], {}, families[0].at)
        if not forms or not can_choose(forms):
            self.structure.fields = [contents_field]
            return
        cases = add_forms(self.structure, forms, self._structures, unknown)
        for (family, _), case in zip(chosen, cases, strict=False):
            self._add_messages(family, case, case.replaces[self.structure.fields[-1].id])
        for form, case in zip(forms, cases, strict=False):
            self._forbid_nesting(form, case, cases[-1])
            own = zip(form.fields, case.replaces[self.structure.fields[-1].id], strict=True)
            case.assumed += [
                _NO_DISCRIMINATOR.format(name=field.name, id=field.id)
                for drawn, field in own
                if patterns.DISCRIMINATOR.search(field.name) and drawn.id not in form.tests
            ]

    def _family_form(self, family: Family) -> Form:
        fields = self._bodies.in_order(family.header)
        codes = as_ranges(code for listed in family.types for code in listed.codes)
        tests = self._header_tests(family.header, fields, patterns.UNPROTECTED.search)
        if not (known := self._discriminator(family, fields)):
            tests[fields[-1].id] = codes
        fields[-1].category = "enum"
        fields[-1].values = {code: x.name for x in family.types for code in x.codes}
        fields = copied([*fields, new_field("Body", family.at, kind="unknown")])
        return Form(f"{family.name} message", fields, tests | known, family.at)

    def _untyped_form(self, message: MessageTable) -> Form:
        """A message with no type is named by a value in its header, or else protects another."""
        name = message.names[-1] or message.names[0] or "Message"
        fields = self._bodies.in_order([row for row in message.body if not row.has_type])
        is_wrapper = any(each.structure == self.structure.id for each in fields)

        def is_ours(meaning: str) -> bool:
            if not is_wrapper:
                return key_of(name) in key_of(meaning)
            return bool(patterns.PROTECTED.search(meaning)) and not patterns.UNPROTECTED.search(
                meaning
            )

        tests = self._header_tests(message.body, fields, is_ours)
        alike = (x for x in self._families if x.header[1:2] and message.body[1:2])
        family = next((x for x in alike if x.header[1].clause == message.body[1].clause), None)
        known = self._discriminator(family, fields) if family and tests else {}
        return Form(name, fields, tests | known, message.at)

    def _around(self, wrapper: Form, plain: Sequence[Form]) -> Iterator[Form]:
        """Forms that know a protected message by the plain one within it.

        With no discriminator to go by, its random octets may pass for another family's type.
        """
        header, inner = wrapper.fields[:-1], wrapper.fields[-1:]
        for form in plain if any(x.structure == self.structure.id for x in inner) else ():
            if wrapper.tests and len(form.tests) > 1 and form.fields[-2].id in form.tests:
                own = copied(form.fields, (each.id for each in header))
                ids = {old.id: new.id for old, new in zip(form.fields, own, strict=True)}
                tests = wrapper.tests | {ids[name]: ranges for name, ranges in form.tests.items()}
                yield replace(wrapper, tests=tests, spelt_out=[*header, *own])

    def _forbid_nesting(self, form: Form, case: Structure, unknown: Structure) -> None:
        """What looks like a protected message within another is ciphered text."""
        own = case.replaces[self.structure.fields[-1].id]
        if len(form.tests) == 1 and own[-1].structure == self.structure.id:
            index = next(n for n, each in enumerate(form.fields) if each.id in form.tests)
            own[-1].type_from, (ranges,) = own[index].id, form.tests.values()
            when = {OUTER_TYPE: ranges, **case.when}
            replaces = {name: copied(fields) for name, fields in unknown.replaces.items()}
            self._structures.add(
                replace(unknown, id="", name="Ciphered message", when=when, replaces=replaces)
            )

    def _header_tests(
        self,
        rows: Sequence[ListedElement],
        fields: Sequence[ProtocolField],
        is_ours: Callable[[str], object],
    ) -> Tests:
        """Name the values of the half octets that have a table, and test for those meant."""
        tests: Tests = {}
        for row in (each for each in rows[:3] if each.value_bits == 4 and each.clause):
            half = next((x for x in fields if x.name == row.name and x.bits == 4), None)
            tables = self._clauses.tables_in[row.clause]
            listed = [x for table in tables for x in binary_types(table, self._clauses)]
            if half and is_number(half):
                half.values = {code: x.name for x in listed for code in x.codes if code < 16}
                if codes := [code for code, name in half.values.items() if is_ours(name)]:
                    tests[half.id] = as_ranges(codes)
        return tests

    def _discriminator(self, family: Family, fields: Sequence[ProtocolField]) -> Tests:
        """The test for the family's protocol discriminator, if any document lists its values."""
        key = next((x for x in fields if patterns.DISCRIMINATOR.search(x.name)), None)
        name = key_of(family.name)
        code = self._discriminators.get(f"{name}messages", self._discriminators.get(name))
        if key is None or code is None or not is_number(key) or code >> (key.bits or 0):
            return {}
        return {key.id: equal_to(code)}

    def _add_messages(
        self, family: Family, general: Structure, fields: Sequence[ProtocolField]
    ) -> None:
        *header, body = fields
        for listed, (message, *others) in family.messages.items():
            name = listed.name.removesuffix(" message")
            own = self._bodies.body(name, list(map(self._with_iei, message.body)), message.at)
            case = Structure(id="", name=name, case_of=general.id, at=message.at, link_at=listed.at)
            case.when = {header[-1].id: as_ranges(x for x in listed.codes if x < 256) or [(0, 0)]}
            case.replaces = {body.id: copied(own, (each.id for each in header))}
            case.assumed += [_SEVERAL] * bool(others)
            self._structures.add(case)

    def _with_iei(self, row: ListedElement) -> ListedElement:
        """Some specifications list the IEIs once, and not in each message's table."""
        code = self._ieis.get(key_of(row.kind))
        is_missing = row.has_type and not row.iei and code is not None and row.value_bits != 4
        return replace(row, iei=f"{code:02x}") if is_missing else row

    def _carried(self) -> dict[str, tuple[str, Place]]:
        """The containers that a procedure says to fill with a message of one of the families."""
        ours = {x.name.split()[0] for family in self._families for x in family.types}
        found = {}
        for blocks in self._clauses.prose.values():
            for first, second in pairwise(blocks):
                text = f"{first.text} {second.text}" if " type IE to " in first.text else ""
                if (said := patterns.CARRIED_MESSAGE.search(text)) and said["family"] in ours:
                    at = self._clauses.place(first)
                    found[key_of(said["container"])] = key_of(said["type"]), at
        return found


def _without_shared_types(forms: Sequence[Form]) -> list[Form]:
    """Drop the codes that two families have at one place: only a discriminator tells them apart."""

    def codes(form: Form) -> list[tuple[int | None, int]]:
        ranges = form.tests.get(form.fields[-2].id, [])
        place = fixed_size(form.fields[:-2])
        return [(place, code) for low, high in ranges for code in range(low, high + 1)]

    counts = Counter(each for form in forms for each in codes(form))
    own = [[code for place, code in codes(x) if counts[place, code] == 1] for x in forms]
    return [
        replace(form, tests=form.tests | {form.fields[-2].id: as_ranges(kept)})
        if codes(form)
        else form
        for form, kept in zip(forms, own, strict=True)
    ]
