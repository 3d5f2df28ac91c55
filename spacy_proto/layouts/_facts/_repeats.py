from collections.abc import Sequence

from ..._results import Field
from ._context import Context


def read_repeats(context: Context, fields: Sequence[Field]) -> list[Field]:
    return list(fields)
