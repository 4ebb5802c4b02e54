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
from engine.computer.simulation import play_game
from engine.decks.limits import fault_of
from engine.places import CENTER_CARDS, MIN_PLAYERS, Deck
from engine.rulesets import NEWEST

Z_95 = 1.96
# A pool queues all that it is given, so it is given this many games for each worker at a time.
GAMES_IN_FLIGHT = 256


def simulate(
    deck: Deck,
    games: int,
    seed: str,
    workers: int | None = None,
    progress: Callable[[int], None] | None = None,
) -> dict[str, Any]:
    """Each team's share of wins. `progress` is called with how many more games have ended."""
    if games < 1:
        raise ValueError("the number of games must be at least 1")
    if not MIN_PLAYERS <= len(deck) - CENTER_CARDS <= NEWEST.max_players:
        fewest, most = MIN_PLAYERS + CENTER_CARDS, NEWEST.max_players + CENTER_CARDS
        raise ValueError(f"a deck has {fewest} to {most} cards, not {len(deck)}")
    if fault := fault_of(NEWEST, deck):
        raise ValueError(f"the deck breaks a limit of the lobby: {fault.why}")
    wins: Counter[str] = Counter()
    play = partial(_winning_teams, deck, seed)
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
        "wins": {team.id: wins[team.id] / games for team in NEWEST.teams},
        "margin": {team.id: _margin(wins[team.id], games) for team in NEWEST.teams},
    }


def _winning_teams(deck: Deck, seed: str, number: int) -> set[str]:
    game = play_game(deck, derived_key(seed, f"game:{number}"))
    return {game.team_of(player).id for player in game.winners}


def _results(
    play: Callable[[int], set[str]], games: int, workers: int
) -> Generator[set[str], None, None]:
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
