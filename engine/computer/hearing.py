"""What the table has heard, reduced to what bears on the night. It is a key for caches."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.game.claims import OWN, Story
from engine.game.statements import Statement
from engine.game.view import View
from engine.night.actions import Action
from engine.places import Places, Player
from engine.stories.contradictions import Contradiction, contradictions
from engine.stories.fitting import detailed
from engine.stories.telling import Lineup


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
    announcements: tuple[Action, ...]
    accounts: tuple[Account, ...]


def hearing_of(view: View, *, closing: bool = False) -> Hearing:
    """At the close, silence counts. Before it, a player may just not have had their say."""
    accounts = _accounts(Lineup.of(view), view.all_claims)
    heard = [accounts[player] for player in view.players if player in view.claims]
    silent = [Account(player, None) for player in silent_in(view)] if closing else []
    people = tuple(player for player in view.players if player not in view.computers)
    return Hearing(Lineup.of(view), people, view.announcements, (*heard, *silent))


def silent_in(view: View) -> Places:
    """Whose lack of a claim means something. Friends who talk aloud leave the board empty."""
    people = view.people
    claimed = [person for person in people if person in view.claims]
    use_board = len(people) == 1 or 2 * len(claimed) >= len(people)
    expected = view.players if use_board else view.computers
    return tuple(p for p in view.players if p in expected and p not in view.claims)


@lru_cache(maxsize=1024)
def _accounts(lineup: Lineup, claims: tuple[tuple[Player, Story], ...]) -> dict[Player, Account]:
    """Each prefix of the claims is worked out once."""
    if not claims:
        return {}
    before, (player, told) = _accounts(lineup, claims[:-1]), claims[-1]
    story, last = detailed(lineup, player, told), before.get(player)
    if last and last.story == story:
        return before
    others = {other: each.story for other, each in before.items() if each.story and other != player}
    roles = {other: each.role for other, each in others.items()}
    account = Account(
        player,
        story,
        echoes=sum(bool(d.face) and roles.get(d.at[0]) == d.face for d in story.details),
        changed=bool(last and last.story and (last.changed or last.story.role != story.role)),
        after_swap=any(moves(each, player) for each in others.values()),
        second=list(roles.values()).count(story.role) >= lineup.deck.count(story.role),
    )
    return {**before, player: account}


def moves(story: Story, player: Player) -> bool:
    """Whether somebody else's story moves this player's card."""
    return any(
        detail.kind == "shift" or (detail.kind in ("take", "swap") and player in detail.at)
        for detail in story.details
    )


def swapped_pair(story: Story | None) -> Places:
    """The two places of a swap that left the teller's own card alone, if the story has one."""
    swaps = (d.at for d in story.details if d.kind == "swap" and OWN not in d.at) if story else ()
    return next(iter(swaps), ())


def stories_in(hearing: Hearing) -> dict[Player, Story]:
    return {each.player: each.story for each in hearing.accounts if each.story}


@lru_cache(maxsize=256)
def clashes_in(hearing: Hearing) -> list[Contradiction]:
    return contradictions(hearing.lineup, stories_in(hearing), hearing.announcements)


def news_in(statements: Sequence[Statement]) -> dict[Player, int]:
    """Where each player's latest story was first told. To repeat a story is no news."""
    stories: dict[Player, Story] = {}
    told_at = {}
    for index, said in enumerate(statements):
        if said.story and stories.get(said.player) != said.story:
            stories[said.player], told_at[said.player] = said.story, index
    return told_at


def intentions_in(statements: Sequence[Statement]) -> dict[Player, Player | None]:
    return {said.player: said.target for said in statements if said.kind == "intend"}


def standing_intention(
    statements: Sequence[Statement], player: Player, computers: Places
) -> Statement | None:
    """The vote that a player named, unless a new story or a person's vote has come since."""
    for index in reversed(range(len(statements))):
        said = statements[index]
        if said.kind == "intend" and said.player == player:
            return said
        if said.kind == "intend" and said.player not in computers:
            break
        if said.story and index in news_in(statements).values():
            break
    return None
