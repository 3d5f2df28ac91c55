"""Which field says how many items a list has."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from spacy_proto.layouts.common.letters import folded
from spacy_proto.layouts.common.names import split_index
from spacy_proto.layouts.field_roles import has_own_name, is_length
from spacy_proto.model.document import Line
from spacy_proto.model.layout import Count, Field

from ..context import Context
from .mentions import MOST_FIELDS, SURE, bare, forms, is_headed_by, meant, singular
from .repeats import repeated_groups

_WIDEST_COUNT = 32
_SENTENCES = 2
_COUNT_IN_NAME = re.compile(
    r"(?i)(?:(?:number|num|no|nr|nb|count)(?:\.? of |[ ._-]+)"
    r"|# ?(?:of )?|(?-i:[Nn]um(?=[A-Z])))(.+)"
    r"|(.+?)[ _-]*(?:count|cnt)"
)
_COUNT_IN_TEXT = re.compile(
    r"(?i)(?:(?:^|\b(?:the|total|a|indicates|specifies|contains)\b|[:)-]|\bbits?)"
    r" ?(?:number|count) of"
    r"|\bhow many) (.{1,80}?)"
    r"(?:[.,;:(]| (?:in|that|which|contained|included|present|follow\w*|are|is|to|for|within|listed"
    r"|carried|described|being|encoded|reported|given|of th\w+)\b|$)"
)
_HINT_OF_COUNT = re.compile(r"number of|count of|how many")
_NOT_A_COUNT = re.compile(r"(?i)\b(?:max\w*|min\w*|if|when|where|depend\w*|determine|times)\b|[*+]")
_ARITHMETIC = re.compile(
    r"(?i)\b(?:multiplied|times|minus|plus|less one|deduced|calculated|determined|given by)\b"
)
_UNITS = re.compile(r"(?i)\b(?:octets?|bytes?|bits|words|seconds)\b")
_ITEMS = re.compile(
    r"(?i)\b(?:element|entry|record|block|item|tuple|pair|chunk|structure|group|set|range)$"
)
_KIND_OF_ITEM = re.compile(r"(?i) (?:identifiers|values|elements|entries|records|items|fields)$")
_HOLDER = re.compile(r"\b(?:in|within) the ([\w -]{1,60}?)(?: field)?(?:[.,]|$)")
_NUMBER_OF = re.compile(r"(?i)#|(?:number|num|no|nr)(?:\b|_|(?-i:[A-Z]))")
_SAYS_HERE = re.compile(
    r"(?i)\b(?:follow\w*|contained|included|present|listed|carried|in th(?:is|e) (?:\w+ )?"
    r"(?:message|packet|list|option|TLV|record|object))\b"
)


def read_counts(context: Context, fields: Sequence[Field]) -> list[Field]:
    counted = list(fields)
    if len(fields) > MOST_FIELDS:
        return counted
    groups = repeated_groups(context, fields)
    for index, field in enumerate(fields):
        for items, source, is_here in _claims(context, field, index):
            run = _counted_run(items, fields, index, groups, is_here)
            if not run:
                continue
            count = Count(field=field.name, index=index, page=source.page, line=source.number)
            for item in run:
                outer = counted[item].count_from
                # A count that is itself counted belongs to an inner list, and is the nearer one.
                is_inner = outer == counted[index].count_from and not fields[item].count_from
                if not outer or is_inner:
                    counted[item] = replace(fields[item], count_from=count, repeats=True)
            break
    return counted


def _claims(context: Context, field: Field, index: int) -> Iterator[tuple[str, Line, bool]]:
    """What a field is said to count, where, and whether those things are said to be here."""
    if not field.bits or field.bits > _WIDEST_COUNT:
        return
    source = context.evidence[index].cell
    said = context.description_of(index)[:_SENTENCES]
    may_count = any(_HINT_OF_COUNT.search(folded(sentence.text)) for sentence in said)
    for sentence in said if may_count and is_headed_by(said[0].text, field.name) else ():
        text = sentence.text[:400]
        for found in _COUNT_IN_TEXT.finditer(text):
            if _UNITS.search(found[1]) or _ARITHMETIC.search(text):
                return
            if not _NOT_A_COUNT.search(text[: found.start()]) and not is_length(field.name):
                source = sentence.first
                is_here = bool(_SAYS_HERE.search(text, found.end(1)))
                yield bare(found[1]), source, is_here
                yield _KIND_OF_ITEM.sub("", bare(found[1])), source, is_here
                if holder := _HOLDER.search(text, found.end(1)):
                    yield holder[1], source, True
    for form in forms(field.name)[:2]:
        if (in_name := _COUNT_IN_NAME.fullmatch(form)) and not _UNITS.search(form):
            yield in_name[1] or in_name[2], source, False


def _counted_run(
    items: str, fields: Sequence[Field], index: int, groups: Sequence[range], is_here: bool
) -> range | None:
    later = [group for group in groups if group.start > index]
    in_lists = sorted({i for group in later for i in group})
    target = meant(items, fields, in_lists)
    if target is None:
        heads = [
            i
            for group in later
            for i in group
            if i == group.start or split_index(fields[i].name)[1]
        ]
        target = _sharing_words(items, fields, heads)
    if target is not None:
        return next(group for group in later if target in group)
    target = meant(items, fields, range(index + 1, len(fields)), SURE)
    if target is not None:
        # A single box is a list only if the things counted are in this very message.
        is_next = target == index + 1 and not fields[target].bits
        is_single = not fields[target].repeats and not split_index(fields[target].name)[1]
        return range(target, target + 1) if is_single and (is_here or is_next) else None
    if not later:
        return None
    # The text may have another word for the items than the figure.
    first = later[0]
    is_next = all(not has_own_name(field.name) for field in fields[index + 1 : first.start])
    if len(first) > 1 and _ITEMS.search(singular(items)) and (is_here or is_next):
        return first
    is_plural = singular(items) != items
    return first if is_next and is_plural and _NUMBER_OF.match(fields[index].name) else None


def _sharing_words(items: str, fields: Sequence[Field], among: Sequence[int]) -> int | None:
    """The first list that has the noun in its name: "Source Address [1]" for "sources"."""
    noun = singular(items).lower().rpartition(" ")[2]
    has_noun = (
        i for i in among if noun in re.findall(r"[^\W_]+", singular(fields[i].name).lower())
    )
    return None if noun == "field" else next(has_noun, None)
