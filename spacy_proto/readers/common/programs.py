"""Runs the outside programs that some formats need, each under a time limit."""

import os
import shutil
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from spacy_proto.errors import ReadError


@dataclass(frozen=True)
class Program:
    """An outside program. `commands` are its possible names on PATH; `package` is Debian's."""

    name: str
    commands: tuple[str, ...]
    package: str
    seconds: float

    def find(self) -> str | None:
        return next(filter(None, map(shutil.which, self.commands)), None)

    @property
    def advice(self) -> str:
        return (
            f"install {self.name} (on Debian or Ubuntu: apt install {self.package}) "
            f"and put {self.commands[0]} on PATH"
        )

    def run(
        self,
        arguments: Sequence[str],
        data: bytes = b"",
        environment: Mapping[str, str] | None = None,
    ) -> subprocess.CompletedProcess[bytes]:
        """Run it on `data`. Raises `ReadError` if it is missing, cannot start or takes too long."""
        path = self.find()
        if path is None:
            raise ReadError(self.advice)
        try:
            process = subprocess.Popen(
                [path, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env={**os.environ, **(environment or {})},
                start_new_session=True,
            )
        except OSError as error:
            raise ReadError(f"{self.name} cannot be started: {error.strerror}") from error
        with process:
            try:
                output, errors = process.communicate(data, timeout=self.seconds)
            except subprocess.TimeoutExpired as error:
                raise ReadError(f"{self.name} was stopped after {self.seconds:g} s") from error
            finally:
                if process.returncode is None:
                    # LibreOffice's launcher leaves the work to a child, so its group must go too.
                    if hasattr(os, "killpg"):
                        with suppress(ProcessLookupError):
                            os.killpg(process.pid, signal.SIGKILL)
                    process.kill()
        return subprocess.CompletedProcess(process.args, process.returncode, output, errors)
