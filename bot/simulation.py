"""Computer players play a deck many times, to show how fair it is."""

import os
import signal
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from itertools import islice
from math import sqrt
from multiprocessing import get_context
from typing import Any

from engine.chance import derived_key
from engine.computer import next_command
from engine.decks.deck import Deck, DeckPlan, fault_of
from engine.game import commands as cmd
from engine.game.decide import decide
from engine.game.decide.clock import deadline
from engine.game.evolve import evolve_all
from engine.game.state import State
from engine.game.view import View, view
from engine.places import CENTER_CARDS, MAX_PLAYERS, MIN_PLAYERS
from engine.refusals import Refusal
from engine.role import Team
from engine.roles import ROLES

Strategy = Callable[[View, int], cmd.Command | None]

TEAMS = (Team.VILLAGE, Team.WEREWOLVES, Team.TANNER)
Z_95 = 1.96
# A pool queues all that it is given, so it is given this many games for each worker at a time.
GAMES_IN_FLIGHT = 256


def simulate(
    deck: Deck,
    games: int,
    seed: str,
    workers: int | None = None,
    progress: Callable[[int], None] | None = None,
    strategy: Strategy = next_command,
) -> dict[str, Any]:
    """Each team's share of wins. `progress` is called with how many more games have ended."""
    if games < 1:
        raise ValueError("the number of games must be at least 1")
    if not MIN_PLAYERS <= len(deck) - CENTER_CARDS <= MAX_PLAYERS:
        fewest, most = MIN_PLAYERS + CENTER_CARDS, MAX_PLAYERS + CENTER_CARDS
        raise ValueError(f"a deck has {fewest} to {most} cards, not {len(deck)}")
    if fault := fault_of(deck):
        raise ValueError(f"the deck breaks a limit of the lobby: {fault.why}")
    wins: Counter[Team] = Counter()
    play = partial(_winning_teams, deck, seed, strategy)
    with closing(_results(play, games, min(workers or _usable_cores(), games))) as results:
        for teams in results:
            wins.update(teams)
            if progress:
                progress(1)
    return {
        "deck": list(deck),
        "players": len(deck) - CENTER_CARDS,
        "seed": seed,
        "games": games,
        "wins": {team.value: wins[team] / games for team in TEAMS},
        "margin": {team.value: _margin(wins[team], games) for team in TEAMS},
    }


def play_game(deck: Deck, seed: str, strategy: Strategy = next_command) -> State:
    """One whole game with a computer in every seat."""
    owner, *others = seats = tuple(f"p{n + 1}" for n in range(len(deck) - CENTER_CARDS))
    plan = DeckPlan(name="custom", decks=(deck,))
    opening = cmd.Open(
        at=0, player=owner, seed=seed, plan=plan, others=tuple(others), computers=seats
    )
    state = _apply(_apply(State(), opening), cmd.Deal(at=0, player=owner))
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
    return state


def _apply(state: State, command: cmd.Command) -> State:
    events = decide(state, command)
    if isinstance(events, Refusal):
        raise ValueError(f"{command.type} was refused: {events.why}")
    return evolve_all(state, events)


def _winning_teams(deck: Deck, seed: str, strategy: Strategy, game: int) -> set[Team]:
    outcome = play_game(deck, derived_key(seed, f"game:{game}"), strategy).outcome
    assert outcome
    return {ROLES[outcome.counts_as[player]].team for player in outcome.winners}


def _results(
    play: Callable[[int], set[Team]], games: int, workers: int
) -> Generator[set[Team], None, None]:
    numbers = iter(range(games))
    if workers == 1:
        yield from map(play, numbers)
        return
    # Workers ignore Ctrl-C: it reaches this process, and leaving the pool ends them.
    with get_context().Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        while batch := list(islice(numbers, workers * GAMES_IN_FLIGHT)):
            yield from pool.imap_unordered(play, batch)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _margin(wins: int, games: int) -> float:
    """Reaches the far end of the Wilson interval, which is sound for few games and rare wins."""
    share, spread = wins / games, Z_95**2 / games
    middle = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return round(abs(middle - share) + half, 4)
