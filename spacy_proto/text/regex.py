"""How a `patterns` module declares a regular expression: with an example that a test runs."""

import re
from typing import AnyStr

EXAMPLES: list[tuple[re.Pattern, str | bytes]] = []


def pattern(source: AnyStr, example: AnyStr) -> re.Pattern[AnyStr]:
    """Compile `source`. `example` is a text in which it finds something."""
    compiled = re.compile(source)
    EXAMPLES.append((compiled, example))
    return compiled
