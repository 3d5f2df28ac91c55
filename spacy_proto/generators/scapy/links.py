"""How the classes of a module refer to one another: their order, their types and end marks."""

from collections.abc import Sequence

from spacy_proto.protocols.plan import Member, Message, reachable

from ..identifiers import class_name
from ..list_ends import Fillings, end_marks
from ..python_source import Code, quoted, tests_literal


class Links:
    """`ordered` has each message after what it holds and what it is a case of, where that can be.

    The members in `filled` get their values from the structures beside them.
    """

    def __init__(self, messages: Sequence[Message], is_protocol: bool) -> None:
        self.is_protocol = is_protocol
        self.ordered = _definition_order(messages)
        self.filled = Fillings(self.ordered)
        self._forward: set[Member] = set()
        defined: set[Message] = set()
        for message in self.ordered:
            for member in message.members:
                if member.item and member.item not in defined:
                    self._forward.add(member)
            defined.add(message)

    def class_of(self, holder: Member) -> str:
        assert holder.item
        return "lambda: " * (holder in self._forward) + class_name(holder.item)

    def options(self, holder: Member) -> dict[str, Code | str]:
        """The keywords that say how the items' types are found, and which is the last."""
        options: dict[str, Code | str] = {}
        if holder.is_list and not holder.count and (holder.item_bits or 0) > 8:
            options["item_octets"] = str((holder.item_bits or 0) // 8)
        if holder.type_from:
            options["type_from"] = quoted(holder.type_from.name)
        if holder.is_list and holder.next_type:
            options["next_type"] = quoted(holder.next_type.name)
        if holder.is_list and holder.until:
            options["until"] = tests_literal(holder.until)
        if marks := end_marks(holder):
            items = [f"{quoted(member.name)}: {values}" for member, values in marks.items()]
            options["marks"] = Code("{", items, "}")
        return options


def with_generals(messages: Sequence[Message]) -> Sequence[Message]:
    """Add the general messages of the cases that are held alone: their classes need those."""
    reached = dict.fromkeys(reachable(messages))
    missing = dict.fromkeys(each for each in map(_most_general, reached) if each not in reached)
    return with_generals([*messages, *missing]) if missing else messages


def _definition_order(messages: Sequence[Message]) -> list[Message]:
    """Cases keep their order, in which they are tried: one that is held is named by a lambda."""
    begun: set[Message] = set()
    ordered: list[Message] = []

    def define(message: Message) -> None:
        if message not in begun:
            begun.add(message)
            for member in message.members:
                if member.item:
                    define(_most_general(member.item))
            ordered.append(message)

    for message in messages:
        define(_most_general(message))
    for message in ordered:  # which grows
        for case in message.cases:
            define(case)
    return ordered


def _most_general(message: Message) -> Message:
    return _most_general(message.general) if message.general else message
