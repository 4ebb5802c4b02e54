"""The reasons that a computer gives aloud. Each rests on public facts and on its own story."""

from engine.computer.hearing import (
    clashes_in,
    hearing_of,
    intentions_in,
    moves,
    silent_in,
    stories_in,
)
from engine.game.claims import OWN, Story
from engine.game.statements import Grounds
from engine.game.view import View
from engine.places import Player
from engine.stories.contradictions import Contradiction


def reason_for_clash(clash: Contradiction, target: Player, me: Player) -> Grounds:
    rivals = [player for player in clash.players if player != target]
    if not rivals:
        return Grounds(kind="impossible")
    rival = me if me in rivals else rivals[0]
    if clash.card and clash.kind == "too_many" and clash.needed == len(clash.players):
        return Grounds(kind="same_card", player=rival, card=clash.card)
    return Grounds(kind="contradicts", player=rival)


def case_against(view: View, me: Player, target: Player) -> Grounds:
    """The strongest thing that can be said against a player."""
    hearing, roles = hearing_of(view), view.rules.roles
    stories = stories_in(hearing)
    moved = any(moves(story, target) for teller, story in stories.items() if teller != target)
    for detail in stories[me].details:
        if detail.at == (target,) and detail.face and roles[detail.face].monster and not moved:
            return Grounds(kind="saw_card", card=detail.face)
    if (story := stories.get(target)) and roles[story.role].monster and not moved:
        return Grounds(kind="confessed", card=story.role)
    source = _source(stories, target)
    exposed = {p for p, story in stories.items() if roles[story.role].monster}
    for each in stories.values():
        exposed.update(d.at[0] for d in each.details if d.face and roles[d.face].monster)
    if source in exposed:
        return Grounds(kind="got_card", player=source)
    clashes = clashes_in(hearing)
    for clash in sorted(clashes, key=lambda clash: me not in clash.players):
        if target in clash.players and not moved:
            return reason_for_clash(clash, target, me)
    silent = silent_in(view)
    if source and (source in silent or any(source in clash.players for clash in clashes)):
        return Grounds(kind="got_card", player=source)
    if target in silent:
        return Grounds(kind="silent")
    if any(account.changed for account in hearing.accounts if account.player == target):
        return Grounds(kind="changed_story")
    for other, intended in intentions_in(view.statements).items():
        if intended == target and other != me:
            return Grounds(kind="agrees", player=other)
    return Grounds(kind="likeliest")


def _source(stories: dict[Player, Story], target: Player) -> Player:
    """The player whose card a story has moved to the target, if any."""
    for teller, story in stories.items():
        for detail in story.details:
            pair = {teller, *detail.at} - {OWN} if detail.kind == "take" else set(detail.at)
            if detail.kind in ("take", "swap") and target in pair:
                return next(iter(pair.intersection(stories) - {target}), "")
    return ""
