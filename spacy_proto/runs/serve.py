"""A worker's program: reads the work and then tasks from stdin, and answers each on stdout."""

import io
import os
import pickle
import sys
from collections.abc import Callable
from typing import Any

from spacy_proto.errors import RunError

from .work import FATAL_ERRORS, Reply


def main() -> None:
    # The two pipes move aside, out of the reach of libraries and of the programs that they start.
    tasks, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stderr = printed = io.StringIO()

    def reply(result: Any) -> None:
        pickle.dump(Reply(result, printed.getvalue()), replies)
        replies.flush()
        printed.truncate(printed.seek(0))

    try:
        do: Callable[[Any], Any] = pickle.load(tasks).start()
    except FATAL_ERRORS as error:
        reply(error)
    except Exception as error:
        reply(RunError(f"a worker cannot start: {error!r}"))
    else:
        reply(None)
        while tasks.peek(1):
            reply(do(pickle.load(tasks)))


if __name__ == "__main__":
    main()
