"""What the table has heard, reduced to what bears on the night. It is a key for caches."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engine.computer.board import moves
from engine.game.claims import Story
from engine.game.statements import Statement
from engine.game.view import View
from engine.night.actions import NightAction
from engine.places import Places, Player
from engine.stories.contradictions import Contradiction, contradictions
from engine.stories.fitting import detailed
from engine.stories.telling import Lineup

_detailed = lru_cache(maxsize=1024)(detailed)


class Account(NamedTuple):
    """A player's story, with what follows from the order in which things were said."""

    player: Player
    story: Story | None
    """None for a player who has kept silent to the end."""
    echoes: int = 0
    """How many of its faces only repeat what their owners had claimed already."""
    changed: bool = False
    """The player first claimed another role."""
    after_swap: bool = False
    """Somebody had already claimed to have moved the player's card."""
    second: bool = False
    """Others had already claimed every card of its role."""


class Hearing(NamedTuple):
    lineup: Lineup
    people: Places
    announcements: tuple[NightAction, ...]
    accounts: tuple[Account, ...]


def hearing_of(view: View, *, closing: bool = False) -> Hearing:
    """With `closing`, as at the vote, a player's silence is evidence too."""
    accounts = _accounts(Lineup.of(view), view.all_claims, view.announcements)
    heard = [accounts[player] for player in view.players if player in view.claims]
    silent = [Account(player, None) for player in silent_in(view)] if closing else []
    return Hearing(Lineup.of(view), view.people, view.announcements, (*heard, *silent))


def silent_in(view: View) -> Places:
    """Whose lack of a claim means something. Friends who talk aloud leave the board empty."""
    silenced = silenced_in(view)
    people = [person for person in view.people if person not in silenced]
    claimed = [person for person in people if person in view.claims]
    use_board = len(people) == 1 or 2 * len(claimed) >= len(people)
    expected = view.players if use_board else view.computers
    silent = (p for p in view.players if p in expected and p not in view.claims)
    return tuple(player for player in silent if player not in silenced)


def silenced_in(view: View) -> Places:
    """Whom an omen has forbidden to speak."""
    return view.rules.silenced(view.deck, view.omens)


@lru_cache(maxsize=1024)
def _accounts(
    lineup: Lineup, claims: tuple[tuple[Player, Story], ...], announcements: tuple[NightAction, ...]
) -> dict[Player, Account]:
    """Each player's latest, from all the claims in the order in which they were made."""
    accounts: dict[Player, Account] = {}
    for player, story in claims:
        told = _detailed(lineup, player, story)
        accounts[player] = _account(lineup, announcements, player, told, accounts)
    return accounts


def _account(
    lineup: Lineup,
    announcements: tuple[NightAction, ...],
    player: Player,
    story: Story,
    before: dict[Player, Account],
) -> Account:
    last = before.get(player)
    if last and last.story == story:
        return last
    others = {other: each.story for other, each in before.items() if each.story and other != player}
    roles = {other: each.role for other, each in others.items()}
    echoes = [d for d in story.details if d.face and roles.get(d.at[0]) == d.face]
    return Account(
        player,
        story,
        echoes=len(echoes),
        changed=bool(last and last.story and (last.changed or last.story.role != story.role)),
        after_swap=any(moves(each, player, announcements) for each in others.values()),
        second=list(roles.values()).count(story.role) >= lineup.deck.count(story.role),
    )


def stories_in(hearing: Hearing) -> dict[Player, Story]:
    return {each.player: each.story for each in hearing.accounts if each.story}


@lru_cache(maxsize=256)
def clashes_in(hearing: Hearing) -> list[Contradiction]:
    """The contradictions on the board.

    Where too many claim a card, only they are named, and not a witness who saw one of them with it.
    """
    stories, clashes = stories_in(hearing), []
    for clash in contradictions(hearing.lineup, stories, hearing.announcements):
        claimants = tuple(p for p in clash.players if stories[p].role == clash.card)
        enough = clash.kind == "too_many" and len(claimants) > clash.held
        clashes.append(replace(clash, players=claimants) if enough else clash)
    return clashes


def news_in(statements: Sequence[Statement]) -> dict[Player, int]:
    """Where each player's latest story was first told. To repeat a story is no news."""
    stories: dict[Player, Story] = {}
    told_at = {}
    for index, said in enumerate(statements):
        if said.story and stories.get(said.player) != said.story:
            stories[said.player], told_at[said.player] = said.story, index
    return told_at


def since_last_story(statements: Sequence[Statement]) -> Sequence[Statement]:
    """From the latest new story on. Somebody must have told one."""
    return statements[max(news_in(statements).values()) :]
