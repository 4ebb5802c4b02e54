"""The outcome of one of `onuw doctor`'s checks."""

from typing import NamedTuple


class Finding(NamedTuple):
    fine: bool
    text: str
    optional: bool = False
    """The bot works in spite of it."""
