"""The facts that a question asks for. They come from the board, so a liar keeps to its story."""

from engine.computer.board import is_a, movers_of, shows_own_card
from engine.computer.hearing import hearing_of, stories_in
from engine.game.claims import MOVING, OWN, Detail, Story
from engine.game.statements import Query, Reply
from engine.game.view import View
from engine.places import Player

ON_THE_BOARD = ("where", "proof", "fits", "recap", "silent", "center", "deck", "omen", "seats")
"""Questions whose answer is public, so that a reply to them need not store it."""
FACTUAL = ("are_you", "dealt", "did", "saw", "whom", "moved", "who_is", "rule", *ON_THE_BOARD)
_SIGHTS = ("look", "meet", "see_mark", "own_mark")


def facts_for(view: View, me: Player, asked: Query) -> Reply:
    """What the stories say in answer to a question of a kind in `FACTUAL`."""
    rules, stories = view.rules, stories_in(hearing_of(view))

    def told_by(teller: Player, details: list[Detail]) -> Reply:
        return Reply(to="ask", players=(teller,), told=Story.of(stories[teller].role, details))

    mine_first = sorted(stories, key=lambda player: player != me)
    if asked.kind == "moved":
        movers = movers_of(stories, asked.player, view.announcements)
        mover = next((player for player in mine_first if player in movers), None)
        return told_by(mover, movers[mover]) if mover else Reply(to="ask")
    if asked.kind == "who_is":
        claimants = [p for p in mine_first if is_a(rules, stories[p].role, asked.role)]
        if claimants:
            return Reply(to="ask", players=tuple(claimants))
        for teller in mine_first:
            if seen := [d for d in stories[teller].details if is_a(rules, d.face, asked.role)]:
                return told_by(teller, seen)
        return Reply(to="ask")
    if asked.kind in ("rule", *ON_THE_BOARD):
        return Reply(to="ask")
    if (asked.kind, asked.player) == ("saw", me):
        return told_by(me, [detail for detail in stories[me].details if _is_own_mark(detail)])
    return told_by(me, part_asked_for(stories[me], asked))


def _is_own_mark(detail: Detail) -> bool:
    return detail.kind == "own_mark" or (detail.kind, detail.at) == ("see_mark", (OWN,))


def part_asked_for(story: Story, asked: Query) -> list[Detail]:
    """The details of a story that answer a question which is put to its teller."""
    details = story.details
    match asked.kind:
        case "are_you":
            return [detail for detail in details if shows_own_card(detail)]
        case "did":
            return [detail for detail in details if detail.kind != "own_mark"]
        case "saw":
            seen = [detail for detail in details if detail.face or detail.kind in _SIGHTS]
            return [detail for detail in seen if not asked.player or asked.player in detail.at]
        case "whom" | "why":
            chosen = [d for d in details if d.kind not in ("meet", "own_mark", "pass")]
            chosen = [detail for detail in chosen if detail.at != (OWN,)]
            if any(detail.kind in MOVING for detail in chosen):
                chosen = [detail for detail in chosen if detail.kind in ("copy", *MOVING)]
            return [d._replace(what="") if d.face else d for d in chosen]
    return []
