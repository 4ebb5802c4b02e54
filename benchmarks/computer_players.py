"""Whether computer players' reasoning and lies beat chance, and how long a decision takes."""

import argparse
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import fmean, median
from time import process_time

from bot.cli.simulation import simulate
from engine.chance import Chance
from engine.computer import has_move, next_command
from engine.computer.habits import habits_of
from engine.computer.notes import apparent_role, has_cause_to_lie
from engine.computer.opinion import opinion_of
from engine.computer.simulation import Strategy, play_game
from engine.computer.stakes import outcomes_for
from engine.computer.stories import any_story
from engine.decks.named import NAMED, surprise_plan
from engine.decks.plan import DeckPlan
from engine.game.claims import Story, true_story
from engine.game.commands import Claim, Command, Vote
from engine.game.phase import Phase
from engine.game.view import View
from engine.places import MIN_PLAYERS, Deck, Player
from engine.rulesets import NEWEST
from engine.teams import VILLAGE, WEREWOLVES

DECKS = {f"basic {players}": DeckPlan().deck_for(NEWEST, players) for players in (3, 5, 7, 10)}
COMPARED_DECK = "VVVSWWTMMK"
NIGHTS_TO_LIST_STORIES = 20_000
TIMED_GAMES = 10

Liar = Callable[[View, Player, Random], Story | None]

_listed_stories: dict[tuple[Deck, Player], list[Story]] = {}


def village_votes_at_random(view: View, at: int) -> Command | None:
    """Whoever knows of nothing that takes them off the village's team votes for anyone."""
    secrets = view.secrets
    voting = secrets and view.phase is Phase.VOTE and has_move(view)
    if (
        not secrets
        or not voting
        or has_cause_to_lie(NEWEST, secrets.player, secrets.card, secrets.notes)
    ):
        return next_command(view, at)
    others = [player for player in view.players if player != secrets.player]
    return Vote(at=at, player=secrets.player, target=Random(secrets.key).choice(others))


def wolves_tell(lie: Liar, view: View, at: int) -> Command | None:
    """Replaces each lie from the wolves' team, and leaves the rest of their play as it is."""
    command, secrets = next_command(view, at), view.secrets
    if not secrets or not isinstance(command, Claim):
        return command
    role = apparent_role(NEWEST, secrets.player, secrets.card, secrets.notes)
    honest = command.story == true_story(secrets.player, secrets.card, secrets.notes)
    if honest or not role or role.team is not WEREWOLVES:
        return command
    story = lie(view, secrets.player, Random(secrets.key)) or command.story
    return Claim(at=at, player=secrets.player, story=story)


def any_listed_story(view: View, me: Player, random: Random) -> Story:
    """Every distinct story is as likely, so most are a Seer's, and few are a Villager's."""
    key = view.deck, me
    if key not in _listed_stories:
        lister, table = Random(me), view._replace(players=tuple(sorted(view.players)))
        stories = (any_story(table, me, lister) for _ in range(NIGHTS_TO_LIST_STORIES))
        _listed_stories[key] = list(dict.fromkeys(filter(None, stories)))
    return random.choice(_listed_stories[key])


MATCH_UPS: dict[str, Strategy] = {
    "both reason": next_command,
    "village votes at random": village_votes_at_random,
    "wolves claim a random card": partial(wolves_tell, any_story),
}
# Only for the deck that is compared with other programs, whose random wolves lie in this way.
COMPARED: dict[str, Strategy] = {
    "wolves pick from all stories": partial(wolves_tell, any_listed_story)
}


def decision_times(deck: Deck) -> list[float]:
    """CPU milliseconds for each claim and vote, each as the first that a process makes."""
    times = []

    def timed(view: View, at: int) -> Command | None:
        for cached in (habits_of, opinion_of, outcomes_for):
            cached.cache_clear()
        start = process_time()
        command = next_command(view, at)
        if isinstance(command, Claim | Vote):
            times.append(1000 * (process_time() - start))
        return command

    for game in range(TIMED_GAMES):
        play_game(deck, f"timing:{game}", timed)
    return times


def print_surprise_balance(decks: int, seed: str) -> None:
    """One game on each of many surprise decks, for every number of players."""
    plans = [surprise_plan(Chance(seed, f"surprise:{number}")) for number in range(decks)]
    print("| players | village | wolves | Tanner |\n|---|---|---|---|")
    for players in range(MIN_PLAYERS, NEWEST.max_players + 1):
        wins = [
            simulate(p.deck_for(NEWEST, players), 1, f"{seed}:{n}")["wins"]
            for n, p in enumerate(plans)
        ]
        shares = " | ".join(f"{fmean(won[team.id] for won in wins):.0%}" for team in NEWEST.teams)
        print(f"| {players} | {shares} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="for each deck and match-up")
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--workers", type=int, help="default: all cores")
    parser.add_argument("--surprise", action="store_true", help="measure surprise decks instead")
    args = parser.parse_args()
    if args.surprise:
        print_surprise_balance(args.games, args.seed)
        return

    print("| ten-player deck | median decision | slowest |\n|---|---|---|")
    for plan in (DeckPlan(), *NAMED.values()):
        times = decision_times(plan.deck_for(NEWEST, NEWEST.max_players))
        print(f"| {plan.name} | {median(times):.0f} ms | {max(times):.0f} ms |", flush=True)

    print("\n| deck | match-up | village wins | wolves win |\n|---|---|---|---|")
    trials = [(COMPARED_DECK, NEWEST.from_keys(COMPARED_DECK), COMPARED | MATCH_UPS)]
    trials += [(name, deck, MATCH_UPS) for name, deck in DECKS.items()]
    for name, deck, match_ups in trials:
        for match_up, strategy in match_ups.items():
            result = simulate(deck, args.games, args.seed, args.workers, strategy=strategy)
            village, wolves = (
                f"{result['wins'][team]:.1%} ± {100 * result['margin'][team]:.1f}"
                for team in (VILLAGE.id, WEREWOLVES.id)
            )
            print(f"| {name} | {match_up} | {village} | {wolves} |", flush=True)


if __name__ == "__main__":
    main()
