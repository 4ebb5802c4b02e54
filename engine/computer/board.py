"""What the stories on the board say of a player's card, taken at their word."""

from collections.abc import Mapping, Sequence

from engine.game.claims import MOVING, OWN, Detail, Story, names_of
from engine.night.actions import NightAction, Shielded, only
from engine.places import Places, Player
from engine.rulesets.ruleset import Ruleset


def moves(story: Story, player: Player, announcements: Sequence[NightAction]) -> bool:
    """Whether somebody else's story moves this player's card. A shift passes a shield by."""
    return any(
        all(shield.place != player for shield in only(Shielded, announcements))
        if detail.kind == "shift"
        else detail.kind in ("take", "swap") and player in detail.at
        for detail in story.details
    )


def swapped_pair(story: Story | None) -> Places:
    """The two places of a swap that left the teller's own card alone, if the story has one."""
    swaps = (d.at for d in story.details if d.kind == "swap" and OWN not in d.at) if story else ()
    return next(iter(swaps), ())


def shows_own_card(detail: Detail) -> bool:
    """Whether its face is the card that the teller had from then on."""
    return bool(detail.face) and (detail.kind in ("take", "copy") or detail.at == (OWN,))


def movers_of(
    stories: Mapping[Player, Story], player: Player, announcements: Sequence[NightAction]
) -> dict[Player, list[Detail]]:
    """Who says that they moved a player's card, with the words that say so."""
    found: dict[Player, list[Detail]] = {}
    for teller, story in stories.items():
        for detail in (each for each in story.details if each.kind in MOVING):
            if teller == player:
                touches = detail.kind == "take" or OWN in detail.at
            else:
                touches = moves(Story.of(story.role, [detail]), player, announcements)
            if touches:
                found.setdefault(teller, []).append(detail)
    return found


def witnesses_of(stories: Mapping[Player, Story], player: Player) -> list[Player]:
    """Who says that they saw a player's card, or were shown that player."""
    return [
        teller
        for teller, story in stories.items()
        if teller != player
        and any(player in d.at and (d.face or d.kind == "meet") for d in story.details)
    ]


def is_a(rules: Ruleset, card: str, name: str) -> bool:
    """Whether a card goes by this name, as a Mystic Wolf goes by "werewolf"."""
    return name in names_of(rules, card)
