"""The board: what each player claims, what cannot all be true, and who has said nothing."""

from collections import Counter
from collections.abc import Mapping

from bot.screens.claims import claim_line, warnings
from bot.screens.markup import lines
from bot.screens.roster import Roster, a_card
from engine.game.claims import UNNAMED, Story
from engine.game.view import View
from engine.places import Player
from engine.stories.telling import Lineup

_MOST_WARNINGS = 4
_LONGEST = 2600
"""Leaves room in one message for all else that the day says."""


def board(roster: Roster, view: View) -> str:
    if not view.all_claims:
        return ""
    text = _board(roster, view, view.claims)
    if len(text) > _LONGEST:
        roles = {player: Story(role=story.role) for player, story in view.claims.items()}
        return _board(roster, view, roles)
    return text


def _board(roster: Roster, view: View, shown: Mapping[Player, Story]) -> str:
    told: dict[Player, list[Story]] = {}
    for player, story in view.all_claims:
        told.setdefault(player, []).append(story)
    silent = [player for player in view.players if player not in told]
    names = roster.unbroken().names(silent)
    nothing_yet = "🤐 " + roster.say("Nothing yet from {players}.", players=names)
    return lines(
        *(_line(roster, view, each, shown.get(each), stories) for each, stories in told.items()),
        *warnings(roster, view)[:_MOST_WARNINGS],
        nothing_yet if silent else None,
    )


def _line(
    roster: Roster, view: View, player: Player, shown: Story | None, told: list[Story]
) -> str:
    say, latest = roster.say, told[-1]
    if shown is None:
        names = {"player": roster.name(player), "card": a_card(say, latest.role)}
        return "↩️ " + say("{player} no longer claims to be {card}.", **names)
    line = claim_line(roster, Lineup.of(view), player, shown)
    if roles := [story.role for story in told if story.role != latest.role]:
        return f"{line} ✏️ " + say("Changed from {card}.", card=a_card(say, roles[-1]))
    if not all(_is_part_of(story, latest) for story in told):
        return f"{line} ✏️ " + say("The story has changed.")
    return line


def _is_part_of(earlier: Story, later: Story) -> bool:
    """To tell more is not to change one's story."""
    settled = (
        each
        for each in earlier.details
        if each.kind != "own_mark" and (not each.at or (each.face and each.at[0] not in UNNAMED))
    )
    marks = earlier.own_mark and earlier.own_mark.what, later.own_mark and later.own_mark.what
    return (
        set(earlier.places) <= set(later.places)
        and Counter(earlier.faces) <= Counter(later.faces)
        and marks[0] in (None, marks[1])
        and set(settled) <= set(later.details)
    )
