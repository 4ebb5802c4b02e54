"""The night as a list of turns, each with what was seen, what moved and what was left behind."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from bot.locales import Words
from bot.replay.narration import narrate
from bot.screens.role_words import ARTIFACTS, FIRST_MARK, MARKS
from bot.screens.roster import Roster, role_name
from engine.night.actions import (
    Action,
    Answered,
    CheckedMark,
    Gave,
    Looked,
    Marked,
    Moved,
    Shielded,
    SwappedMarks,
    moved,
    only,
)
from engine.places import Place, Places


class Token(NamedTuple):
    """Something that lies on a seat, and stays there when the card moves."""

    kind: str
    """A caption, such as "Artifact". A seat holds at most one token of each kind."""
    emoji: str
    name: str


class Look(NamedTuple):
    place: Place
    card: Place
    """Where the card that was seen had been dealt."""
    after_move: bool


class Turn(NamedTuple):
    """What one player did on waking."""

    actor: Place
    heading: str
    sentences: tuple[str, ...]
    cards: Mapping[Place, Place]
    """After the turn: for each place, where the card that lies there was dealt."""
    looks: tuple[Look, ...] = ()
    touched: Places = ()
    """Whom any other action concerned, such as a meeting or a nudge."""
    ring: Places = ()
    """Each of these places' cards went to the next one. Empty if nothing moved."""
    direction: str = ""
    """The word for where the ring's cards went, "left" or "right". Empty for a swap."""
    text_of_move: str | None = None
    placed: Mapping[Place, Token] = {}
    """The tokens that came to a seat in this turn, whether given or swapped."""

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


def turns_of(
    roster: Roster, dealt: Mapping[Place, str], actions: Iterable[Action]
) -> Iterator[Turn]:
    cards = {place: place for place in dealt}
    marks: dict[Place, str] = {}
    for done in _by_turn(actions):
        actor, move = done[0].by, next(only(Moved, done), None)
        looks: list[Look] = []
        touched: list[Place] = []
        placed: dict[Place, Token] = {}
        after_move = False
        for action in done:
            if isinstance(action, Moved):
                cards, after_move = moved(cards, action.places), True
            elif isinstance(action, Looked):
                looks.append(Look(action.place, cards[action.place], after_move))
            elif tokens := _placed(roster.say, action, marks):
                placed |= tokens
            elif not isinstance(action, Answered):
                touched += action.at
        heading = f"{roster.name(actor)} ({role_name(roster.say, dealt[actor])})"
        yield Turn(
            actor=actor,
            heading=heading,
            sentences=tuple(narrate(roster, dealt[actor], done)),
            cards=cards,
            looks=tuple(looks),
            touched=tuple(touched),
            ring=move.places if move else (),
            direction=move.direction if move else "",
            text_of_move=next(narrate(roster, dealt[actor], [move])) if move else None,
            placed=placed,
        )


def tokens_after(turns: Iterable[Turn]) -> dict[str, dict[Place, Token]]:
    """For each kind of token, the seats that hold one."""
    tokens: dict[str, dict[Place, Token]] = {}
    for turn in turns:
        for place, token in turn.placed.items():
            tokens.setdefault(token.kind, {})[place] = token
    return tokens


def _by_turn(actions: Iterable[Action]) -> list[list[Action]]:
    """Runs of one player's actions. A second move starts another, so that each can be drawn."""
    turns: list[list[Action]] = []
    # Everyone looks at their own mark when dusk ends, which would be a turn for each player.
    for action in (action for action in actions if not isinstance(action, CheckedMark)):
        if (
            not turns
            or turns[-1][0].by != action.by
            or (isinstance(action, Moved) and any(only(Moved, turns[-1])))
        ):
            turns.append([])
        turns[-1].append(action)
    return turns


def _placed(say: Words, action: Action, marks: dict[Place, str]) -> dict[Place, Token]:
    """`marks` is kept up to date."""
    match action:
        case Shielded(place=place):
            # Translators: a short label for the Sentinel's token.
            return {place: Token(say("Shield"), "🛡", say("Shield"))}
        case Gave(place=place, artifact=artifact):
            emoji, name, _ = ARTIFACTS[artifact]
            # Translators: a short label for the Curator's token.
            return {place: Token(say("Artifact"), emoji, say(name))}
        case Marked(place=place, mark=mark):
            marks[place] = mark
        case SwappedMarks(places=places):
            marks |= moved({place: marks.get(place, FIRST_MARK) for place in places}, places)
        case _:
            return {}
    words = {place: MARKS[marks[place]] for place in action.at}
    # Translators: a short label for any of Vampire's marks.
    return {place: Token(say("Mark"), each.emoji, say(each.name)) for place, each in words.items()}
