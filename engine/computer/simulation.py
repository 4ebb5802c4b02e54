"""A whole game with a computer in every seat."""

from collections.abc import Callable

from engine.computer import next_command
from engine.decks.plan import DeckPlan
from engine.game import commands as cmd
from engine.game.decide import decide
from engine.game.decide.clock import deadline
from engine.game.evolve import evolve_all
from engine.game.state import State
from engine.game.view import EndedGame, View, ended_view, view
from engine.places import CENTER_CARDS, Deck
from engine.refusals import Refusal
from engine.rulesets import NEWEST

Strategy = Callable[[View, int], cmd.Command | None]


def play_game(deck: Deck, seed: str, strategy: Strategy = next_command) -> EndedGame:
    host, *others = seats = tuple(f"p{n + 1}" for n in range(len(deck) - CENTER_CARDS))
    plan = DeckPlan(name="custom", decks=(deck,))
    opening = cmd.Open(
        at=0,
        player=host,
        rules=NEWEST.version,
        seed=seed,
        plan=plan,
        others=tuple(others),
        computers=seats,
    )
    state = _apply(_apply(State(), opening), cmd.Deal(at=0, player=host))
    now = 0
    while not state.phase.ended:
        period = state.period
        state = _apply(state, cmd.StartClock(at=now, period=period))
        for player in state.players:
            while state.period == period and (command := strategy(view(state, player), now)):
                state = _apply(state, command)
        while state.period == period:
            now = deadline(state) or now
            state = _apply(state, cmd.Timeout(at=now))
    return ended_view(state)


def _apply(state: State, command: cmd.Command) -> State:
    events = decide(state, command)
    if isinstance(events, Refusal):
        raise ValueError(f"{command.type} was refused: {events.why}")
    return evolve_all(state, events)
