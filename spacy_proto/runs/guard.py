"""A program that stands between the parent and a worker, and leaves nothing of the worker behind.

A worker that hangs cannot notice that its parent is gone, and one that crashes cannot stop its
LibreOffice. The guard passes its stdin on to the worker. When that ends, or the worker does, it
kills all that the worker started and removes their temporary files. It is run by its path, since
importing the package would delay every worker's start.
"""

import ctypes
import os
import signal
import subprocess
import sys
from contextlib import suppress
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread

import psutil

_IS_LINUX = sys.platform == "linux"
_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_CHUNK_BYTES = 1 << 20


def main(command: list[str]) -> int:
    """Run the worker, and give its exit status as a shell does: 128 plus a fatal signal."""
    if _IS_LINUX:
        _prctl(_PR_SET_CHILD_SUBREAPER, 1)  # a crashed worker's children become ours
    with TemporaryDirectory(prefix="spacy-proto-", ignore_cleanup_errors=True) as scratch:
        worker = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            env={**os.environ, "TMPDIR": scratch},
            preexec_fn=(lambda: _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)) if _IS_LINUX else None,
        )
        signal.signal(signal.SIGTERM, lambda *_: _kill_descendants())
        # Two threads, so that the end of stdin is seen while a stuck worker reads nothing.
        chunks: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=_receive, args=(chunks,), daemon=True).start()
        Thread(target=_pass_on, args=(chunks, worker), daemon=True).start()
        status = _wait(worker)
        while left := _kill_descendants():
            psutil.wait_procs(left, timeout=1)
    return status if status >= 0 else 128 - status


def _prctl(option: int, value: int) -> None:
    ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value))


def _receive(chunks: SimpleQueue[bytes]) -> None:
    while chunk := os.read(0, _CHUNK_BYTES):
        chunks.put(chunk)
    _kill_descendants()


def _pass_on(chunks: SimpleQueue[bytes], worker: subprocess.Popen[bytes]) -> None:
    assert worker.stdin
    with suppress(OSError):
        while True:
            worker.stdin.write(chunks.get())
            worker.stdin.flush()


def _wait(worker: subprocess.Popen[bytes]) -> int:
    if not _IS_LINUX:
        return worker.wait()
    while True:  # the orphans that we adopt must be reaped too
        pid, status = os.wait()
        if pid == worker.pid:
            return os.waitstatus_to_exitcode(status)


def _kill_descendants() -> list[psutil.Process]:
    killed = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            process.kill()
            killed.append(process)
    return killed


if __name__ == "__main__":
    os._exit(main(sys.argv[1:]))  # the threads are still blocked on their pipes
