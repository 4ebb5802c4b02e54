"""What a player who wakes in a later round will do then, as far as they know."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.game.phase import Phase
from engine.game.state import State
from engine.night.actions import Action, CheckedMark, Copied, only
from engine.places import Player


class Later(NamedTuple):
    round: int
    role: str
    """The dealt role, or the copied one."""
    prompts: tuple[str, ...]
    """The questions that they may be asked in that round. None for a role that only learns."""


def next_waking(state: State, player: Player, notes: Sequence[Action]) -> Later | None:
    rules, now, last = state.rules, state.current_round.round, len(state.rounds)
    if state.phase is not Phase.NIGHT or now == last:
        return None
    if any(rules.marks[look.mark].sleeps for look in only(CheckedMark, notes)):
        return None
    card, copied = state.dealt[player], next((copy.role for copy in only(Copied, notes)), None)
    prompts: dict[int, tuple[str, ...]] = {}
    for order, step in rules.turns_of(state.deck, card, copied):
        count = step.question_count(state.lobby.settings)
        ends = (n for n, each in enumerate(state.rounds, 1) if (order, count) <= each.until)
        if (number := next(ends, last)) > now:
            prompts[number] = prompts.get(number, ()) + step.asks[:count]
    return Later(min(prompts), copied or card, prompts[min(prompts)]) if prompts else None
