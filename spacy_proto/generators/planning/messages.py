"""Makes the plan of each layout, one concern after the other."""

from collections.abc import Sequence
from itertools import pairwise

from spacy_proto.model.layout import Layout

from ..comments import plain
from ..plan import Form, Message
from .checksums import plan_checksums
from .forms import make_open, member_for, name_flags
from .lists import fold_lists, link_counts
from .presence import align, decide_presence
from .size_bounds import find_rooms
from .spans import find_spans, settle_fixed_lengths

_LONGEST_TITLE = 120


def plan_messages(layouts: Sequence[Layout], indexes: Sequence[int]) -> list[Message]:
    """The plans of the layouts at `indexes`. Any of the others may help to explain them."""
    messages = [_plan(layouts[index]) for index in indexes]
    for message in messages:
        plan_checksums(message)
        for member in message.members:
            name_flags(member, message.layout, layouts)
    return messages


def _plan(layout: Layout) -> Message:
    general_names = dict(enumerate(layout.case_of.fields if layout.case_of else ()))
    members = [member_for(field, general_names.get(n)) for n, field in enumerate(layout.fields)]
    message = Message(layout, members, title=plain(layout.name or "", _LONGEST_TITLE) or "Message")
    for before, member in pairwise(members):
        member.shares_description = member.source.description == before.source.description
        if before.form is Form.OPEN and member.bits and member.is_padding:
            make_open(member)  # after a variable field, its size is drawn by example
    fold_lists(message, _plan)
    align(message)
    find_spans(message)
    link_counts(message)
    decide_presence(message)
    settle_fixed_lengths(message)
    find_rooms(message)
    return message
