"""The night loop. Live games, `judge` and computer players all run this one."""

from collections.abc import Callable, Mapping
from heapq import heappop

from engine.night.actions import Action, How
from engine.night.night import Night
from engine.night.questions import Ask
from engine.places import Place, Places, Player
from engine.role import Turn
from engine.roles import ROLES
from engine.settings import Settings

Moment = tuple[int, int]
"""A place in the wake order, and how many questions of the turn there have been answered."""

DAWN: Moment = (1000, 0)

Answerer = Callable[[Night, Player, Ask], tuple[Places, How]]
"""Gives a legal answer, followed by what was drawn if the question draws something."""


def play_night(
    seats: Places,
    dealt: Mapping[Place, str],
    settings: Settings,
    answer: Answerer,
    until: Moment = DAWN,
) -> Night:
    night = Night(seats, {place: ROLES[card] for place, card in dealt.items()}, settings)
    while night.waking and night.waking[0][0] <= until[0]:
        order, seat, _, wake = heappop(night.waking)
        if turn := wake.turn(night, seats[seat]):
            _take_turn(night, seats[seat], turn, order, answer, until)
    return night


def _take_turn(
    night: Night, me: Player, turn: Turn, order: int, answer: Answerer, until: Moment
) -> None:
    ask = next(turn, None)
    asked = 1
    while ask and (order, asked) <= until:
        reply: Places = ()
        if ask.options:
            reply, how = answer(night, me, ask)
            night.actions.append(Action("answer", me, reply[:-1] if ask.draws else reply, how))
        asked += 1
        try:
            ask = turn.send(reply)
        except StopIteration:
            return


def answers_of(player: Player, actions: tuple[Action, ...]) -> list[tuple[Places, str]]:
    """A player's answers as they were given to the night, with anything drawn, and how."""
    answers: list[tuple[Places, str]] = []
    for action in actions:
        if action.by == player and action.kind == "answer":
            answers.append((action.at, action.what))
        elif action.by == player and action.kind == "gift":
            answers[-1] = ((*answers[-1][0], action.what), answers[-1][1])
    return answers
