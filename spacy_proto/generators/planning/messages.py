"""Makes the plan of each layout, one concern after the other."""

from collections.abc import Sequence
from itertools import pairwise

from spacy_proto.layouts.field_roles import is_padding
from spacy_proto.model.layout import Layout

from ..comments import one_line
from ..plan import Form, Message
from .derived import plan_checksums, plan_lengths, settle_fixed_lengths
from .forms import make_variable, member_for, name_flags
from .lists import fold_lists, link_counts
from .presence import align, decide_presence
from .size_bounds import plan_size_bounds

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
    for member in members if layout.case_of and layout.case_of.assumed else ():
        if member.label in general_names.values() and member.label != member.source.name:
            member.notes.append("It is named after an earlier figure that is taken to be general.")
    message = Message(layout, members, one_line(layout.name or "", _LONGEST_TITLE) or "Message")
    for before, member in pairwise(members):
        member.shares_description = member.source.description == before.source.description
        if before.form is Form.VARIABLE and member.bits and is_padding(member.label):
            make_variable(member)  # after a variable field, its size is drawn by example
    fold_lists(message, _plan)
    align(message)
    plan_lengths(message)
    link_counts(message)
    decide_presence(message)
    settle_fixed_lengths(message)
    plan_size_bounds(message)
    return message
