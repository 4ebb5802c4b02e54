"""A message as it should look, and its buttons."""

from collections.abc import Iterable, Sequence
from math import ceil, inf
from typing import Literal, NamedTuple

from telegram.constants import InlineKeyboardButtonLimit

Style = Literal["primary", "success", "danger"]
"""Blue, green or red."""

_ROOM = {1: inf, 2: 22, 3: 13, 4: 9, 5: 7, 6: 5, 7: 3}
"""How many characters a phone shows on each button of a row of so many."""


class Button(NamedTuple):
    text: str
    data: str | None = None
    url: str | None = None
    style: Style | None = None
    app: str | None = None
    """The address of a Mini App that it opens. Only in a private chat."""


Keyboard = tuple[tuple[Button, ...], ...]


class Screen(NamedTuple):
    text: str
    keyboard: Keyboard = ()
    silent: bool = False


class Press(NamedTuple):
    """What a button asks for. It says which game and round it is from, and never who may tap."""

    verb: str
    game: str = ""
    args: tuple[str, ...] = ()


def button(
    text: str, verb: str, game: str = "", *args: object, style: Style | None = None
) -> Button:
    return Button(text, ":".join((verb, game, *map(str, args))), style=style)


def read_press(data: str) -> Press:
    verb, game, *args = [*data[: InlineKeyboardButtonLimit.MAX_CALLBACK_DATA].split(":"), ""]
    if not (game.isascii() and game.isalnum()):
        game = ""
    return Press(verb, game, tuple(args[:-1]))


def keyboard(*rows: Iterable[Button | None]) -> Keyboard:
    return tuple(row for row in (tuple(filter(None, row)) for row in rows) if row)


def grid(buttons: Sequence[Button], most_rows: int | None = None) -> Keyboard:
    """Rows of three, or of two where the words would not fit on a phone.

    Rows are made longer to keep within `most_rows`, though the app then cuts long words short.
    """
    across = 3 if all(len(each.text) <= 13 for each in buttons) else 2
    if most_rows:
        across = max(across, ceil(len(buttons) / most_rows))
    return tuple(tuple(buttons[start : start + across]) for start in range(0, len(buttons), across))


def packed(buttons: Sequence[Button], most_rows: int) -> Keyboard:
    """As few even rows as the words allow. Only for words that never change, or buttons move."""
    rows: list[tuple[Button, ...]] = []
    for each in buttons:
        if rows and _fits(longer := (*rows[-1], each)):
            rows[-1] = longer
        else:
            rows.append((each,))
    for count in range(len(rows), most_rows + 1):
        if all(map(_fits, even := _even_rows(buttons, count))):
            return even
    return tuple(rows) if len(rows) <= most_rows else _even_rows(buttons, most_rows)


def _fits(row: Sequence[Button]) -> bool:
    return all(len(each.text) <= _ROOM.get(len(row), 0) for each in row)


def _even_rows(buttons: Sequence[Button], count: int) -> Keyboard:
    def edge(row: int) -> int:
        return ceil(row * len(buttons) / count)

    return tuple(tuple(buttons[edge(row) : edge(row + 1)]) for row in range(count))
