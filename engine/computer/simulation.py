"""A whole game with a computer in every seat."""

from collections.abc import Callable, Mapping

from engine.computer import next_command
from engine.computer.cues import cues_of, pause_of
from engine.decks.plan import DeckPlan
from engine.game import commands as cmd
from engine.game.decide import decide
from engine.game.decide.clock import deadline
from engine.game.ended import EndedGame, ended_view
from engine.game.evolve import evolve_all
from engine.game.phase import Phase
from engine.game.state import State
from engine.game.view import View, view
from engine.places import CENTER_CARDS, Deck, Places, Player
from engine.refusals import Refusal
from engine.rulesets import NEWEST

Strategy = Callable[[View, int], cmd.Command | None]
"""Gets a seat's view and the time, and gives its next command, or None to let the others go on."""


def play_game(
    deck: Deck, seed: str, strategies: Mapping[Player, Strategy] | None = None, eager: Places = ()
) -> EndedGame:
    """The seats are p1, p2 and so on, and each plays as a computer unless it has a strategy.

    By day the floor is offered after each statement: to the `eager` seats first, and then in the
    order in which computers would speak. A period ends when nobody has a command.
    """
    state, now = dealt_game(deck, seed), 0
    strategy = dict.fromkeys(state.players, next_command) | dict(strategies or {})
    while not state.phase.ended:
        period = state.period
        state = _apply(state, cmd.StartClock(at=now, period=period))
        if state.phase is Phase.DAY:
            while state.phase is Phase.DAY and (said := _next_line(state, strategy, eager, now)):
                state, now = _apply(state, said), said.at
        else:
            for player in state.players:
                while command := strategy[player](view(state, player), now):
                    state = _apply(state, command)
        while state.period == period:
            now = max(now, deadline(state) or now)
            state = _apply(state, cmd.Timeout(at=now))
    return ended_view(state)


def dealt_game(deck: Deck, seed: str) -> State:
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
    return _apply(_apply(State(), opening), cmd.Deal(at=0, player=host))


def _next_line(
    state: State, strategy: Mapping[Player, Strategy], eager: Places, now: int
) -> cmd.Command | None:
    public = view(state)
    pauses = {player: pause_of(public, cue) for player, cue in cues_of(public).items()}
    for player in dict.fromkeys((*eager, *sorted(pauses, key=pauses.__getitem__), *state.players)):
        pause = 0 if player in eager else pauses.get(player, 0)
        if command := strategy[player](view(state, player), now + pause):
            return command
    return None


def _apply(state: State, command: cmd.Command) -> State:
    events = decide(state, command)
    if isinstance(events, Refusal):
        raise ValueError(f"{command.type} was refused: {events.why}")
    return evolve_all(state, events)
