"""How often each team wins with each ready-made deck: the tables of docs/decks.md."""

import argparse
from collections.abc import Iterator, Mapping
from pathlib import Path

from bot.cli.simulation import simulate
from bot.locales import ENGLISH, words
from bot.screens.role_words.teams import TEAM_WORDS
from bot.screens.roster import role_name
from engine.decks.named import NAMED
from engine.places import CENTER_CARDS, Deck
from engine.rulesets import FIRST, NEWEST
from engine.settings import Settings

PAGE = Path(__file__).parent.parent / "docs" / "decks.md"
SETS = {"basic": NEWEST.basic} | {name: plan.decks for name, plan in NAMED.items()}
MOST_WINS = 0.65


def title(name: str) -> str:
    return "## " + name.replace("_", " ").capitalize()


def described(deck: Deck) -> str:
    """The first three cells of a deck's row."""
    keys = "".join(NEWEST.roles[card].key for card in deck)
    names = [role_name(words(ENGLISH), card) for card in deck if not NEWEST.roles[card].key]
    cards = ", ".join([f"`{keys}`"] * bool(keys) + names)
    return f"| {len(deck) - CENTER_CARDS} | {cards} | {len(NEWEST.plan_rounds(deck, Settings()))} |"


def measured(name: str, deck: Deck, games: int) -> str:
    wins = simulate(deck, games, "decks")["wins"]
    # These stay as the first release dealt them.
    exempt = name == "basic" and deck in FIRST.basic
    over = {team for team, share in wins.items() if share > MOST_WINS and not exempt}
    shares = (
        f"**{share:.0%}**" if team in over else f"{share:.0%}" for team, share in wins.items()
    )
    return f"{described(deck)} {' | '.join(shares)} | {games} |"


def published(page: str, name: str) -> dict[Deck, str]:
    """The rows that the page has for a set's present decks."""
    lines = page.partition(title(name))[2].partition("\n## ")[0].splitlines()
    return {deck: row for deck in SETS[name] for row in lines if row.startswith(described(deck))}


def tables(rows: Mapping[str, Mapping[Deck, str]]) -> Iterator[str]:
    teams = [TEAM_WORDS[team.id].name.lower() for team in NEWEST.teams]
    columns = ["players", "cards", "rounds", *teams, "games"]
    for name, decks in SETS.items():
        yield from ("", title(name), "", f"| {' | '.join(columns)} |", "|---" * len(columns) + "|")
        yield from (rows[name][deck] for deck in decks if deck in rows[name])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each deck")
    parser.add_argument("--resume", action="store_true", help="keep rows that have that many")
    args = parser.parse_args()
    page = PAGE.read_text()
    introduction = page.partition(title("basic"))[0]
    rows = {name: published(page, name) for name in SETS}
    for name, deck in [(name, deck) for name, decks in SETS.items() for deck in decks]:
        row = rows[name].get(deck)
        if not (args.resume and row and int(row.split("|")[-2]) >= args.games):
            rows[name][deck] = measured(name, deck, args.games)
            print(rows[name][deck], flush=True)
        # After each deck, since the whole run takes hours.
        PAGE.write_text("\n".join([introduction.rstrip(), *tables(rows), ""]))


if __name__ == "__main__":
    main()
