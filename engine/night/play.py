"""The night loop. Live games, `judge` and computer players all run this one."""

from collections.abc import Callable, Iterable

from engine.night.actions import Answered, How
from engine.night.night import Night
from engine.night.questions import Ask
from engine.night.steps import DAWN, Copy, Moment, Step
from engine.places import Places, Player
from engine.role import RoleError

Answerer = Callable[[Night, Player, Ask], tuple[Places, How]]
"""Gives a legal answer, followed by what was drawn if the question draws something."""


def play(night: Night, steps: Iterable[Step], answer: Answerer, until: Moment = DAWN) -> Night:
    for step in steps:
        for order, player in _woken(night, step):
            if order > until[0]:
                return night
            _take_turn(night, player, step, order, answer, until)
    return night


def _woken(night: Night, step: Step) -> list[tuple[int, Player]]:
    """Who takes a turn at this step, each with their place in the wake order."""
    if step.wakes_everyone:
        return [(step.order, player) for player in night.acting if player not in night.asleep]
    woken, followers = [], []
    for player, role in night.acting.items():
        if step not in role.abilities or player in night.asleep:
            continue
        if role is night.starts_as[player] or step.copy is Copy.WITH_ORIGINAL:
            woken.append((step.order, player))
        elif step.copy is Copy.AFTER_ORIGINAL:
            followers.append((step.order + 1, player))
    return woken + followers


def _take_turn(
    night: Night, me: Player, step: Step, order: int, answer: Answerer, until: Moment
) -> None:
    answered, before, parts = 0, night.acting[me], [step]
    for part in parts:  # grows by the steps of a role that is copied
        night.turns.append((len(night.actions), order, part.learns))
        turn, asked = part.turn(night, me), 0
        ask = next(turn, None) if turn else None
        while turn and ask:
            asked += 1
            _check_declared(night, me, part, ask, asked)
            if (order, answered) == until:
                return
            answered += 1
            reply: Places = ()
            if ask.options:
                reply, how = answer(night, me, ask)
                night.actions.append(Answered(me, reply[:-1] if ask.draws else reply, how))
            try:
                ask = turn.send(reply)
            except StopIteration:
                break
        copied = night.acting[me]
        if copied is not before and len(parts) == 1 and copied is not night.starts_as[me]:
            parts += (each for each in copied.having(Step) if each.copy is Copy.AT_ONCE)


def _check_declared(night: Night, me: Player, step: Step, ask: Ask, number: int) -> None:
    """The rounds were cut by what the step declares, so one question more would be lost."""
    allowed = len(step.asks) if ask.by_chance else step.question_count(night.settings)
    if number > allowed or ask.prompt not in step.asks:
        raise RoleError(
            night.acting[me].id,
            f"asks {ask.prompt!r} as question {number}, which its step's `asks` does not declare",
        )
