"""How a command ends, and how it prints its result."""

import sys

CHECK_FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130


class Failed(Exception):
    """An expected failure, in one line."""

    def __init__(self, cause: str, status: int = BAD_INPUT) -> None:
        super().__init__(cause)
        self.status = status


def emit(text: str) -> None:
    """Always as UTF-8: names and roles are not ASCII, whatever the locale says."""
    sys.stdout.buffer.write(text.encode(errors="backslashreplace") + b"\n")
