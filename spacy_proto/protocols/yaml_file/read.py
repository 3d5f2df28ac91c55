"""Reads a protocol from YAML. Every fault is a `ReadError` with its line."""

from collections.abc import Callable, Collection
from dataclasses import fields
from difflib import get_close_matches
from functools import partial
from typing import Any, get_args

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from spacy_proto.errors import ReadError, check_format
from spacy_proto.model.protocol import (
    ChecksumRule,
    Measure,
    Place,
    ProtocolField,
    Structure,
    Tests,
    ValueType,
)

from .. import patterns
from ..check import faults
from ..names import snake_case
from ..protocol import Protocol
from . import SCHEMA

_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_NUMBERS = (
    "bits",
    "prefix_bits",
    "pads_to_bits",
    "constant",
    "unit_bits",
    "added_bits",
    "protocol",
)
_SWITCHES = ("ends_at_zero", "repeats", "optional", "drawn_again", "lower_layer", "zero_as_ones")
_CHOICES = {
    "type": get_args(ValueType),
    "algorithm": ("internet", "crc32c", "fletcher"),
    "pseudo_header": ("ip", "ipv6"),
}


def from_yaml(text: str) -> Protocol:
    try:
        root = yaml.compose(text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise ReadError(
            f"line {mark.line + 1 if mark else 1}: not YAML: {error.problem}"
        ) from error
    except (yaml.YAMLError, RecursionError) as error:
        raise ReadError("not YAML: it has control characters, or is nested too deeply") from error
    if root is None:
        raise ReadError("the file is empty")
    return _Reader(len(text)).protocol(root)


def _fault(node: Node, message: str) -> ReadError:
    return ReadError(f"line {node.start_mark.line + 1}: {message}")


def _text(node: Node) -> str:
    """A scalar as it is typed, so that a field named "No" or "1.10" keeps its name."""
    if not isinstance(node, ScalarNode):
        raise _fault(node, "expected a single value")
    return str(node.value)


def _number(node: Node, text: str | None = None) -> int:
    text = _text(node) if text is None else text
    try:
        return int(text, 10 if text.isdecimal() else 0)
    except ValueError:
        raise _fault(node, f'"{text[:40]}" is not a whole number') from None


def _choice(choices: Collection[str], node: Node) -> str:
    if (text := _text(node).lower()) not in choices:
        raise _fault(node, f'"{text[:40]}" is none of {", ".join(choices)}')
    return text


class _Reader:
    def __init__(self, size: int) -> None:
        self._budget = size  # aliases could make a short file as large as they like
        self._source: str | None = None
        self._nodes: dict[tuple[int, str | None], Node] = {}  # by a record's identity and key

    def protocol(self, root: Node) -> Protocol:
        given = self._keys(
            root, ("schema", "name", "root", "structures"), ("schema", "root", "structures")
        )
        check_format("The protocol", _number(given["schema"]), SCHEMA, ReadError)
        structures = {
            _text(key): self._structure(key, node) for key, node in self._pairs(given["structures"])
        }
        if (first := _text(given["root"])) not in structures:
            raise _fault(given["root"], f'no structure has the id "{first}"')
        for record, key, message in faults(structures):
            raise _fault(
                self._nodes.get((id(record), key)) or self._nodes[id(record), None], message
            )
        return Protocol(_text(given["name"]) if "name" in given else first, first, structures)

    def _items(self, node: Node) -> list[Node]:
        """The items of a list. One value alone is a list of one, and nothing an empty one."""
        if not isinstance(node, SequenceNode):
            return [] if node.tag.endswith(":null") else [node]
        self._spend(node)
        return list(node.value)

    def _pairs(self, node: Node) -> list[tuple[Node, Node]]:
        if not isinstance(node, MappingNode):
            raise _fault(node, "expected keys with values")
        self._spend(node)
        seen = set()
        for key, _ in node.value:
            if _text(key) in seen:
                raise _fault(key, f'"{_text(key)}" stands twice')
            seen.add(_text(key))
        return list(node.value)

    def _spend(self, node: Node) -> None:
        self._budget -= len(node.value)
        if self._budget < 0:
            raise _fault(node, "aliases repeat this too often")

    def _keys(
        self, node: Node, known: Collection[str], needed: Collection[str] = ()
    ) -> dict[str, Node]:
        given = {}
        for key, value in self._pairs(node):
            if (name := _text(key)) not in known:
                hint = "".join(f'; did you mean "{x}"?' for x in get_close_matches(name, known, 1))
                raise _fault(key, f'"{name}" is no key here{hint}')
            if not value.tag.endswith(":null") or (name in ("name", "id") and value.value):
                given[name] = value
        if missing := next((name for name in needed if name not in given), None):
            raise _fault(node, f'the key "{missing}" is missing')
        return given

    def _record(self, kind: Any, node: Node, needed: Collection[str] = (), **defaults: Any) -> Any:
        given = self._keys(node, [each.name for each in fields(kind)], needed)
        if kind is Structure:
            self._source = None
            self._source = self._place(given["at"]).source if "at" in given else None
        record = kind(**defaults | {key: self._parser(kind, key)(x) for key, x in given.items()})
        self._nodes |= {(id(record), key): value for key, value in (*given.items(), (None, node))}
        return record

    def _parser(self, kind: Any, key: str) -> Callable[[Node], Any]:
        if key in _NUMBERS:
            return _number
        if key in _SWITCHES:
            return lambda node: _TRUTH[_choice(_TRUTH, node)]
        if key in _CHOICES:
            return partial(_choice, _CHOICES[key])
        if key == "when" and kind is ProtocolField:
            return lambda node: list(map(self._tests, self._items(node)))
        parsers: dict[str, Callable[[Node], Any]] = {
            **dict.fromkeys(("at", "link_at"), self._place),
            **dict.fromkeys(("when", "until"), self._tests),
            **dict.fromkeys(("flags", "assumed"), lambda node: list(map(_text, self._items(node)))),
            "fields": self._fields,
            "replaces": lambda node: {_text(k): self._fields(v) for k, v in self._pairs(node)},
            "values": lambda node: {_number(k): _text(v) for k, v in self._pairs(node)},
            "measures": partial(self._record, Measure, needed=("first", "last")),
            "checksum": partial(self._record, ChecksumRule),
        }
        return parsers.get(key, _text)

    def _structure(self, key: Node, node: Node) -> Structure:
        structure: Structure = self._record(Structure, node, id="", name=_text(key))
        structure.id, self._nodes[id(structure), "id"] = _text(key), key
        return structure

    def _fields(self, node: Node) -> list[ProtocolField]:
        found = []
        for item in self._items(node):
            field = self._record(ProtocolField, item, id="", name=None, type=None)
            if not field.id and not field.name:
                raise _fault(item, 'a field needs an "id" or a "name"')
            field.id = field.id or snake_case(field.name, "field")
            field.name = field.id if field.name is None else field.name
            field.type = field.type or ("unsigned" if field.bits else "octets")
            found.append(field)
        return found

    def _tests(self, node: Node) -> Tests:
        return {_text(key): list(map(_range, self._items(x))) for key, x in self._pairs(node)}

    def _place(self, node: Node) -> Place:
        parts = _text(node).split(", ")
        found: dict[str, Any] = {}
        while parts and (part := patterns.PLACE_PART.fullmatch(parts[-1])):
            found[part[1] or part[3]] = int(part[2]) if part[1] else part[4]
            parts.pop()
        return Place(source=", ".join(parts) or self._source, **found)


def _range(node: Node) -> tuple[int, int]:
    if not (found := patterns.NUMBER_OR_RANGE.fullmatch(_text(node))):
        raise _fault(node, "expected a number, or a range such as 0-31")
    return _number(node, found[1]), _number(node, found[2] or found[1])
