"""The replay as a picture: a column for each place, a row for each action, a line for each card."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import Enum, auto

from bot.locales import ENGLISH, Words, words
from bot.replay.drawing.canvas import WIDTH, Canvas, Point
from bot.replay.drawing.lettering import drawable, in_own_script, shaped
from bot.replay.layout import (
    CAPTION_HEIGHT,
    GUTTER,
    MARGIN,
    NAME_SIZE,
    TALLY_HEIGHT,
    Layout,
    Row,
    looks_after_moving,
)
from bot.replay.model import Replay
from bot.replay.palette import card_colors
from bot.screens.role_words import ROLE_WORDS
from bot.screens.roster import role_name
from engine.places import CENTER, Place

NIGHT, BAND, INK, FAINT = "#12152b", "#1c2140", "#f4f1e8", "#a3aad0"
PLATE, BLOOD, GOLD = "#363d6b", "#ff5468", "#ffc933"
_CAPTION_ROOM = GUTTER - MARGIN - 8
_PLATE_ROOM = 150
_LEGEND_SIZE, _LEGEND_LINE = 10, 19


class Mark(Enum):
    AWAKE = auto()
    LOOK = auto()
    TOUCH = auto()


def draw(replay: Replay) -> bytes:
    """A PNG."""
    say = words(replay.language)
    if not all(in_own_script(role_name(say, card)) for card in ROLE_WORDS):
        say = words(ENGLISH)
    return _Picture(replay, say).png()


class _Picture:
    def __init__(self, replay: Replay, say: Words) -> None:
        self.replay, self.say = replay, say
        self.at = Layout(replay)
        self.colors = card_colors(replay)
        self.dealt = {column.place: column.dealt for column in replay.columns}
        self.emblems = emblems(replay, say)
        self.tallies = _tallies(replay, say, self.emblems)
        legend_top = self.at.tallies + len(self.tallies) * TALLY_HEIGHT + _LEGEND_LINE
        self.legend = list(_legend(replay, say, legend_top))
        bottom = self.legend[-1][2][1] + _LEGEND_LINE if self.legend else self.at.tallies
        self.canvas = Canvas(bottom, NIGHT, mirrored=say.right_to_left)

    def png(self) -> bytes:
        self._header()
        if self.replay.columns:
            self._night()
            self._tallies()
            self._legend()
        return self.canvas.png()

    def _header(self) -> None:
        say, canvas = self.say, self.canvas
        title = say("Replay of game {game}", game=self.replay.game)
        start, room = MARGIN + 4, WIDTH - 2 * MARGIN - 54
        canvas.disc((WIDTH - 32, 31), 15, GOLD)
        canvas.disc((WIDTH - 39, 26), 13, NIGHT)
        canvas.text(
            self.replay.headline, (start, 25), 20, INK, anchor="start", bold=True, room=room
        )
        canvas.text(title, (start, 47), 10, FAINT, anchor="start", room=room)

    def _night(self) -> None:
        say, at = self.say, self.at
        for row in at.rows[::2]:
            self._band((row.top + row.bottom) / 2, row.bottom - row.top)
        dealt = {place: place for place in self.dealt}
        cards, since = dealt, dict.fromkeys(dealt, at.deal)
        for row in at.rows:
            self._cross(row, cards, since)
            cards = dict(row.step.cards)
        for place, origin in cards.items():
            self._path([(at.x[place], since[place]), (at.x[place], at.dawn)], origin)
        for row, before in zip(at.rows, [dealt, *(r.step.cards for r in at.rows)], strict=False):
            self._action(row, before)
        self._table(say("The deal"), at.deal, dealt, -1)
        # Translators: a label for where the cards lay when the night was over.
        self._table(say("Dawn") if self.replay.finished else "", at.dawn, cards, 1)

    def _cross(self, row: Row, cards: dict[Place, Place], since: dict[Place, float]) -> None:
        """Draws each moved card's line from where it last came to rest."""
        place_of = {origin: place for place, origin in row.step.cards.items()}
        for source, origin in cards.items():
            if (target := place_of[origin]) != source:
                curve = list(self.at.crossing(row, source, target))
                # A dark rim shows which line passes over which.
                self.canvas.line(curve[4:-4], 7, NIGHT)
                self._path([(self.at.x[source], since[source]), *curve], origin)
                since[source] = row.landing - 4

    def _path(self, points: list[Point], origin: Place) -> None:
        travels = any(step.cards[origin] != origin for step in self.replay.steps)
        self.canvas.line(points, 3.6 if travels else 1.3, self.colors[origin])

    def _action(self, row: Row, before: Mapping[Place, Place]) -> None:
        step, x, y = row.step, self.at.x, row.waking
        self._actor(row)
        looks_after = looks_after_moving(step)
        looked_at = step.looked_at[:-1] if looks_after else step.looked_at
        reach = [x[place] for place in (step.actor, *looked_at, *step.touched, *step.ring)]
        for dot in range(round(min(reach)), round(max(reach)), 4):
            self.canvas.disc((dot, y), 0.7, FAINT)
        for place in step.ring:
            self.canvas.disc((x[place], y), 3.8, self.colors[before[place]])
        self._mark(Mark.AWAKE, (x[step.actor], y))
        for place in step.touched:
            self._mark(Mark.TOUCH, (x[place], y))
        for place in looked_at:
            self._mark(Mark.LOOK, (x[place], y))
        for place in step.ring:
            origin = step.cards[place]
            self._badge(
                (x[place], row.landing), self.emblems[self.dealt[origin]], self.colors[origin]
            )
        if looks_after:
            self._mark(Mark.LOOK, (x[step.actor], row.landing + 17))

    def _actor(self, row: Row) -> None:
        actor, canvas = row.step.actor, self.canvas
        name, role = self.at.names[actor], role_name(self.say, self.dealt[actor])
        if not self.at.crowded:
            self._caption(name, row.waking - 6, 10.5, INK, bold=True)
            self._caption(role, row.waking + 6.5, 9.5, FAINT)
            return
        name_width = min(shaped(name, bold=True).width * 10.5, _PLATE_ROOM)
        width = name_width + 5 + min(shaped(role).width * 10, _PLATE_ROOM)
        start = max(MARGIN + 6, min(self.at.x[actor] - width / 2, WIDTH - MARGIN - 6 - width))
        y = row.top + CAPTION_HEIGHT / 2 + 3
        canvas.box((start + width / 2, y), (width + 10, CAPTION_HEIGHT - 1), 7, PLATE)
        canvas.text(name, (start, y), 10.5, INK, anchor="start", bold=True, room=_PLATE_ROOM)
        canvas.text(role, (start + name_width + 5, y), 10, INK, anchor="start", room=_PLATE_ROOM)

    def _mark(self, mark: Mark, at: Point) -> None:
        canvas, (x, y) = self.canvas, at
        if mark is Mark.AWAKE:
            canvas.disc(at, 8.5, NIGHT, INK)
            canvas.disc(at, 3.5, INK)
        elif mark is Mark.TOUCH:
            canvas.diamond(at, 7.5, NIGHT)
            canvas.diamond(at, 5.5, INK)
        else:
            for half_width, half_height, color in ((10.5, 6.5, NIGHT), (8.5, 5, INK)):
                lid = [(t / 8 * half_width, (1 - (t / 8) ** 2) * half_height) for t in range(-8, 8)]
                canvas.shape([(x + s * dx, y + s * dy) for s in (1, -1) for dx, dy in lid], color)
            canvas.disc(at, 2.8, NIGHT)

    def _badge(self, at: Point, emblem: str, color: str) -> None:
        """Emoji have colors of their own, and show best on a dark ground."""
        self.canvas.disc(at, 9.7, NIGHT, color)
        self.canvas.text(emblem, at, 10, INK, bold=True, room=15)

    def _table(self, caption: str, y: float, cards: dict[Place, Place], side: int) -> None:
        """A row of cards, with their places named above (`side` -1) or below (1)."""
        say, canvas, at = self.say, self.canvas, self.at
        number_y = y + side * (at.card[1] / 2 + 8)
        self._caption(caption, number_y + side * 30 if at.crowded else y, 12, GOLD, bold=True)
        name_y = number_y + side * (8 if at.sideways else 13)
        for column in self.replay.columns:
            x, origin = at.x[column.place], cards[column.place]
            canvas.box((x, y), at.card, 4, self.colors[origin])
            emblem, width = self.emblems[self.dealt[origin]], at.card[0]
            canvas.box((x, y), (width - 2.5, width - 1), 4, NIGHT)
            canvas.text(emblem, (x, y), width * 0.64, INK, bold=True, room=width - 3.5)
            number = column.seat or CENTER.index(column.place) + 1
            canvas.text(str(number), (x, number_y), 9, FAINT)
            if column.seat:
                canvas.text(
                    at.names[column.place],
                    (x, name_y),
                    NAME_SIZE,
                    INK,
                    anchor=("start" if side > 0 else "end") if at.sideways else "middle",
                    bold=True,
                    room=at.name_room,
                    sideways=at.sideways,
                )
        center = [x for place, x in at.x.items() if place in CENTER]
        middle = (sum(center) / len(center), number_y + side * 13)
        # Translators: a label over the cards that lie in the middle of the table.
        canvas.text(say("Center"), middle, NAME_SIZE, FAINT, room=len(center) * at.pitch)

    def _tallies(self) -> None:
        for index, (caption, color, signs) in enumerate(self.tallies):
            y = self.at.tallies + (index + 0.5) * TALLY_HEIGHT
            if index % 2 == 0:
                self._band(y, TALLY_HEIGHT)
            self._caption(caption, y, 10.5, color, bold=True)
            for place, sign in signs.items():
                self._badge((self.at.x[place], y), sign, color)

    def _legend(self) -> None:
        for key, label, (x, y) in self.legend:
            if isinstance(key, Mark):
                self._mark(key, (x + 8, y))
            else:
                self.canvas.text(self.emblems[key], (x + 8, y), 11, INK, bold=True, room=18)
            self.canvas.text(label, (x + 20, y), _LEGEND_SIZE, FAINT, anchor="start")

    def _band(self, y: float, height: float) -> None:
        self.canvas.box((WIDTH / 2, y), (WIDTH - 2 * MARGIN + 4, height), 6, BAND)

    def _caption(self, text: str, y: float, size: float, color: str, *, bold: bool = False) -> None:
        """Before the columns or, at a crowded table, in line with the center's."""
        center = [x for place, x in self.at.x.items() if place in CENTER]
        if self.at.crowded:
            at, room = (sum(center) / len(center), y), len(center) * self.at.pitch
            self.canvas.text(text, at, size, color, bold=bold, room=room)
        else:
            at = (MARGIN + 4, y)
            self.canvas.text(text, at, size, color, anchor="start", bold=bold, room=_CAPTION_ROOM)


def emblems(replay: Replay, say: Words) -> dict[str, str]:
    """Each role's emoji. If no font has it, two letters of its name that no other role has."""
    chosen: dict[str, str] = {}
    for card in sorted({card for c in replay.columns for card in (c.dealt, c.counts_as)}):
        first, *rest = list(drawable(role_name(say, card)))
        capitals = [letter for letter in rest if letter.isupper()]
        pairs = (first + letter for letter in (*capitals, *filter(str.isalpha, rest)))
        letters = next((pair for pair in pairs if pair not in chosen.values()), str(len(chosen)))
        chosen[card] = drawable(ROLE_WORDS[card].emoji + "\ufe0f") or letters
    return chosen


def _tallies(
    replay: Replay, say: Words, emblems: Mapping[str, str]
) -> list[tuple[str, str, dict[Place, str]]]:
    """The rows under the final cards: a caption, a color, and a sign for some of the players."""
    columns = replay.columns
    votes = Counter(column.voted_for for column in columns)
    changed = {c.place: emblems[c.counts_as] for c in columns if c.counts_as != c.final}
    skull, trophy = drawable("💀") or "X", drawable("🏆") or "+"
    rows = [
        # Translators: a short label for the role that a player counts as, despite their card.
        (say("Scores as"), INK, changed),
        (say("Votes"), FAINT, {place: str(count) for place, count in votes.items() if place}),
        # Translators: a short label for one or more players of any gender.
        (say("Died"), BLOOD, {column.place: skull for column in columns if column.dead}),
        # Translators: a short label for one or more players of any gender.
        (say("Won"), GOLD, {column.place: trophy for column in columns if column.won}),
    ]
    return [row for row in rows if row[2]]


def _legend(replay: Replay, say: Words, y: float) -> Iterator[tuple[Mark | str, str, Point]]:
    """The marks, then the roles, wrapped into lines."""
    marks: dict[Mark | str, str] = {
        # Translators: a short label for the player who acts in this step of the night.
        Mark.AWAKE: say("Awake"),
        # Translators: a short label for a card that was looked at.
        Mark.LOOK: say("Seen"),
        # Translators: a short label for a player who was met, nudged, shielded or given something.
        Mark.TOUCH: say("Met or marked"),
    }
    cards = [c.dealt for c in replay.columns] + [c.counts_as for c in replay.columns]
    roles: dict[Mark | str, str] = {card: role_name(say, card) for card in cards}
    for group in (marks, roles) if replay.steps else (roles,):
        x: float = MARGIN + 4
        for key, label in group.items():
            width = 20 + shaped(label).width * _LEGEND_SIZE
            if x + width > WIDTH - MARGIN:
                x, y = MARGIN + 4, y + _LEGEND_LINE
            yield key, label, (x, y)
            x += width + 10
        y += _LEGEND_LINE + 3
