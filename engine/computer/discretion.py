"""What a story gives away: of its teller, and of their allies."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from engine.computer.choices import at_random
from engine.computer.notes import knowledge_tonight
from engine.computer.tonight import is_guilty, tonight_of
from engine.game.claims import MOVING, OWN, Detail, Story, details_of
from engine.night.actions import Became, Copied, NightAction, only
from engine.night.night import Night
from engine.night.play import play
from engine.night.steps import Step
from engine.omens import NO_OMENS
from engine.places import CENTER, CENTER_CARDS, Player
from engine.role import Role
from engine.rulesets.ruleset import Ruleset
from engine.stories.telling import Lineup
from engine.teams import NO_TEAM, Team


def secret_teams(
    lineup: Lineup, player: Player, card: str, notes: Sequence[NightAction]
) -> set[Team]:
    """The teams outside the village that a player knows they have been on."""
    cards = [card, *(note.role for note in notes if isinstance(note, Copied | Became))]
    roles = [tonight_of(lineup).roles[each] for each in cards]
    if believed := knowledge_tonight(lineup, player, card, notes).role:
        roles.append(believed)
    return {role.team for role in roles if not role.innocent and role.team is not NO_TEAM}


def allies_of(
    lineup: Lineup, player: Player, card: str, notes: Sequence[NightAction]
) -> set[Player]:
    """Whoever a player met, saw or made as one of a secret team of theirs."""
    teams = secret_teams(lineup, player, card, notes)
    return {
        place
        for detail in details_of(player, notes)
        if any(role.team in teams for role in roles_shown(lineup, detail))
        for place in detail.at
        if place in lineup.players
    }


def roles_shown(lineup: Lineup, detail: Detail) -> list[Role]:
    """What a detail says that those at its places are, or may be."""
    rules = lineup.rules
    match detail.kind:
        case "meet":
            cards = tuple(rules.shown_cards.get(detail.what, ()))
        case "copy" | "look" if detail.what:
            cards = (detail.what,)
        case "swap" if CENTER[-1] in detail.at:  # The extra center card, whose face is known.
            cards = rules.extra_center(lineup.deck)
        case "mark" | "see_mark" if detail.what and (made := rules.marks[detail.what].makes):
            cards = (made.id,)
        case _:
            cards = ()
    roles = tonight_of(lineup).roles
    return [roles[card] for card in cards]


def blamed_by(lineup: Lineup, story: Story) -> set[Player]:
    """Whom a story shows, or leaves, with a card or a mark that is against the village."""
    places: set[str] = set()
    for detail in story.details:
        handed_on = detail.kind in MOVING and not places.isdisjoint(detail.at)
        if handed_on or any(map(is_guilty, roles_shown(lineup, detail))):
            places.update(detail.at)
    return places.intersection(lineup.players)


def is_damning(rules: Ruleset, mark: str) -> bool:
    """Whether the holder of a mark plays against the village."""
    return mark in rules.marks and (rules.marks[mark].turns or bool(rules.marks[mark].makes))


def admits_guilt(lineup: Lineup, story: Story) -> bool:
    """Whether a story, with its details, has its teller against the village at any time."""
    own = (d for d in story.details if OWN in d.at or d.kind == "own_mark")
    if any(is_damning(lineup.rules, detail.what) for detail in own if not detail.face):
        return True
    return any(map(tonight_of(lineup).is_guilty, cards_held(lineup, story)))


def cards_held(lineup: Lineup, story: Story) -> list[str]:
    """Each card that a story shows its teller to have had, or to have turned into."""
    rules, acting = lineup.rules, story.role
    held = [story.role]
    seen = dict(zip(CENTER[CENTER_CARDS:], rules.extra_center(lineup.deck), strict=False))
    for detail in story.details:
        own = OWN in detail.at or detail.kind == "take"
        if detail.kind == "copy":
            acting = detail.what or acting
            held.append(acting)
        elif detail.kind == "look" and detail.what:
            seen[detail.at[0]] = detail.what
            if own or _is_turned_by(
                lineup._replace(players=(), omens=NO_OMENS), acting, detail.what
            ):
                held.append(detail.what)
        elif own and detail.kind in ("take", "swap"):
            held += [detail.what, *(seen.get(place, "") for place in detail.at)]
    return [card for card in held if card]


@lru_cache(maxsize=512)
def _is_turned_by(lineup: Lineup, looker: str, face: str) -> bool:
    """Whether the mere sight of a card changes the looker's side."""
    roles = lineup.roles
    if roles[face].innocent or roles[looker].copies:
        return False
    seats = ("looker", "next", "last")
    dealt = dict.fromkeys(seats + CENTER, roles[face]) | {"looker": roles[looker]}
    night = Night(seats, dealt, lineup.settings, lineup.in_play.first_mark)
    play(night, roles[looker].having(Step), at_random(Random(0)))
    return any(only(Became, night.actions, "looker"))
