"""Reads the controls of an OSCAL catalogue, in JSON, YAML or XML."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import srsly
from lxml import etree

from spacy_proto.errors import ReadError
from spacy_proto.readers.common.decoding import decode

from . import patterns
from .requirement import Catalogue, Requirement

Node = Mapping[str, Any]

_XML_LISTS = ("group", "control", "param", "prop", "part", "constraint", "guideline")
_XML_PROSE = ("p", "ul", "ol", "pre", "table", "blockquote")


def read_oscal(data: bytes, path: Path) -> Catalogue | None:
    """Read a catalogue, or give None for a file that is in none of OSCAL's formats."""
    root = _parse(data, path.suffix.lower())
    if root is None:
        return None
    if "catalog" not in root:
        model = next((name for name in patterns.OTHER_OSCAL_MODELS if name in root), None)
        hint = ": resolve it to one first" if model == "profile" else ""
        what = f"an OSCAL {model}, not a catalogue{hint}" if model else "not an OSCAL catalogue"
        raise ReadError(f"is {what}")
    try:
        catalog = root["catalog"]
        title = _plain_text(catalog.get("metadata", {}).get("title", path.name), {})
        parameters = {each["id"]: each for each in _parameters(catalog)}
        return Catalogue(title, tuple(_controls(catalog, parameters, None, None)))
    except (AttributeError, KeyError, TypeError, RecursionError) as error:
        raise ReadError(f"is not a valid OSCAL catalogue ({error!r})") from error


def _parse(data: bytes, suffix: str) -> Node | None:
    try:
        if suffix in (".yaml", ".yml"):
            root = srsly.yaml_loads(decode(data))
            return root if isinstance(root, dict) else {}
        if suffix == ".xml" or data.lstrip().startswith(b"<"):
            element = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
            return {etree.QName(element).localname: _from_xml(element)}
        is_oscal = suffix not in (".jsonl", ".ndjson") and patterns.OSCAL_JSON.match(data)
        return json.loads(decode(data)) if is_oscal else None
    except (ValueError, etree.XMLSyntaxError, RecursionError) as error:
        raise ReadError(f"cannot be parsed: {' '.join(str(error).split())}") from error


def _from_xml(element: Any) -> Node:
    """Convert an element to the form that it has in OSCAL's JSON."""
    node: dict[str, Any] = dict(element.attrib)
    for child in element.iterchildren(etree.Element):
        name = etree.QName(child).localname
        if name in _XML_LISTS:
            node.setdefault(f"{name}s", []).append(_from_xml(child))
        elif name in ("metadata", "select"):
            node[name] = _from_xml(child)
        elif name in ("title", "label", "description"):
            node[name] = _xml_text(child)
        elif name in ("choice", "value"):
            node.setdefault("values" if name == "value" else name, []).append(_xml_text(child))
        elif name in _XML_PROSE:
            node["prose"] = f"{node.get('prose', '')} {_xml_text(child)}"
    return node


def _xml_text(element: Any) -> str:
    for insert in element.iter("{*}insert"):
        insert.text = f"{{{{ insert: param, {insert.get('id-ref')} }}}}"
    for item in element.iter("{*}li", "{*}td"):
        item.tail = f" {item.tail or ''}"
    return "".join(element.itertext())


def _parameters(node: Node) -> Iterator[Node]:
    """Yield the parameters at every depth, as a control may insert those of any other."""
    yield from node.get("params", ())
    for child in (*node.get("controls", ()), *node.get("groups", ())):
        yield from _parameters(child)


def _controls(
    node: Node, parameters: Mapping[str, Node], group: str | None, parent: Requirement | None
) -> Iterator[Requirement]:
    for control in node.get("controls", ()):
        if (_property(control, "status") or "").lower() == "withdrawn":
            yield from _controls(control, parameters, group, parent)
            continue
        title = _plain_text(control.get("title", ""), parameters)
        parts = control.get("parts", ())
        statements = [part for part in parts if part.get("name") == "statement"] or parts[:1]
        label = _property(control, "label") or ""
        requirement = Requirement(
            # Some catalogues put a class or a title in the label, which is then no identifier.
            id=label if _id_parts(label) == _id_parts(control["id"]) else str(control["id"]),
            text=_plain_text(" ".join(map(_prose, statements)), parameters),
            # An enhancement's title, such as "Local Access", means little without its control's.
            title=f"{parent.title}: {title}" if parent else title,
            group=group,
            enhances=parent.id if parent else None,
        )
        yield requirement
        yield from _controls(control, parameters, group, requirement)
    for child in node.get("groups", ()):
        own_group = _plain_text(child.get("title", ""), {})
        yield from _controls(child, parameters, own_group or group, None)


def _id_parts(identifier: object) -> list[str]:
    """Split an id: "ac-2.1" and "AC-02(01)" both give ["ac", "2", "1"]."""
    return [part.lstrip("0") for part in patterns.ID_PART.findall(str(identifier).lower())]


def _property(node: Node, name: str) -> str | None:
    """Give a property's value, best one with no class: SP 800-53 spells labels several ways."""
    named = [each for each in node.get("props", ()) if each["name"] == name]
    return str(min(named, key=lambda each: "class" in each)["value"]) if named else None


def _prose(part: Node) -> str:
    pieces = [_property(part, "label"), part.get("prose"), *map(_prose, part.get("parts", ()))]
    return " ".join(filter(None, pieces))


def _joined(parameter: Node, kind: str, key: str) -> str:
    return "; ".join(
        filter(None, (each.get(key, "").strip(" \n;") for each in parameter.get(kind, ())))
    )


def _plain_text(markup: object, parameters: Mapping[str, Node]) -> str:
    def inserted(match: re.Match[str]) -> str:
        parameter = parameters.get(match[1], {})
        if values := parameter.get("values"):
            return ", ".join(map(str, values))
        # A baseline, as FedRAMP's, gives the value that it asks for as a constraint.
        constraints = _joined(parameter, "constraints", "description")
        choices = "; ".join(parameter.get("select", {}).get("choice", ()))
        name = parameter.get("label") or _joined(parameter, "guidelines", "prose") or match[1]
        # Without this parameter, so that one which inserts itself comes to an end.
        text = constraints or choices or name
        others = {**parameters, match[1]: {}} if patterns.PARAMETER.search(str(text)) else {}
        text = _plain_text(text, others)
        return text if constraints else f"[{text}]"

    text = patterns.PARAMETER.sub(inserted, patterns.MARKDOWN_LINK.sub(r"\1", str(markup)))
    return patterns.SPACE_BEFORE_MARK.sub("", " ".join(text.split()))
