"""A game in the JSON forms of `judge`, with labels in place of aliases."""

from collections.abc import Mapping
from typing import Any

from bot.screens.roster import Roster
from engine.game.state import State
from engine.night.play import answers_of
from engine.places import Place
from engine.scenario import ruling


def as_scenario(roster: Roster, state: State, final: Mapping[Place, str]) -> dict[str, Any]:
    seats, outcome = state.players if state.dealt else (), state.outcome
    settled = (outcome.counts_as, outcome.dead, outcome.winners) if outcome else ({}, (), ())
    answers = {p: [list(answer) for answer, _ in answers_of(p, state.actions)] for p in seats}
    by_alias = {
        "players": {player: state.dealt[player] for player in seats},
        "center": [card for place, card in state.dealt.items() if place not in seats],
        "night": {player: given for player, given in answers.items() if given},
        "votes": dict(state.votes) if outcome else {},
        "options": {"lone_wolf": state.lobby.settings.lone_wolf},
        **ruling(seats, state.actions, final, *settled),
    }
    labels = {player: roster.label(player) for player in seats}
    return {"id": roster.game, "phase": state.phase.value, **_relabelled(by_alias, labels)}


def _relabelled(value: Any, labels: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {labels.get(key, key): _relabelled(item, labels) for key, item in value.items()}
    if isinstance(value, list):
        return [_relabelled(item, labels) for item in value]
    return labels.get(value, value)
