"""What a person might say next. It rests on the board and the talk, and on no secret."""

from collections.abc import Iterator

from engine.computer.hearing import clashes_in, hearing_of, news_in, stories_in
from engine.computer.remarks import is_spare
from engine.game.commands import Say
from engine.game.phase import Phase
from engine.game.statements import Query, QuestionKind, Remark
from engine.game.view import View
from engine.places import Player
from engine.stories.outlines import kinds_told_by

MOST_WORTH_SAYING = 3


def worth_saying(view: View) -> tuple[Say, ...]:
    """Up to three lines for the view's owner, the most pressing first, with `at` left at 0."""
    if view.phase is not Phase.DAY or not view.secrets or not view.rules.converses:
        return ()
    me = view.secrets.player
    said = {(s.kind, s.target, s.question) for s in view.statements if s.player == me}
    one_of_each: dict[str, Say] = {}
    for line in _lines(view, me):
        if (line.kind, line.target, line.question) not in said:
            one_of_each.setdefault(line.question.kind if line.question else line.kind, line)
    return tuple(one_of_each.values())[:MOST_WORTH_SAYING]


def _lines(view: View, me: Player) -> Iterator[Say]:
    def say(kind: Remark, target: Player | None) -> Say:
        return Say(at=0, player=me, kind=kind, target=target)

    def ask(kind: QuestionKind, target: Player | None, about: Player = "") -> Say:
        question = Query(kind=kind, player=about)
        return Say(at=0, player=me, kind="ask", target=target, question=question)

    hearing, told_at = hearing_of(view), news_in(view.statements)
    stories, latest_first = stories_in(hearing), view.statements[::-1]
    for clash in sorted(clashes_in(hearing), key=lambda clash: me not in clash.players):
        if rivals := [player for player in clash.players if player != me]:
            yield say("accuse", max(rivals, key=told_at.__getitem__))
    for said in latest_first:
        if (said.player, said.kind) == (me, "deny"):
            break
        if said.target == me and said.kind in ("accuse", "intend") and not is_spare(said):
            yield say("deny", said.player) if said.reason else ask("why", said.player, me)
    accused = [said.target for said in latest_first if (said.player, said.kind) == (me, "accuse")]
    latest = {said.player: said for said in view.statements if said.kind == "intend"}
    votes = {player: said.target for player, said in latest.items() if not is_spare(said)}
    named = sorted(votes.values(), key=list(votes.values()).count, reverse=True)
    if me not in votes:
        yield from (say("intend", target) for target in accused + named if target != me)
    for player in view.computers:
        if player not in stories:
            yield ask("dealt", player)
    for player, story in stories.items():
        if player != me and not story.faces and "look" in kinds_told_by(hearing.lineup, story.role):
            yield ask("saw", player)
    if stories.keys() - {me}:
        yield ask("opinion", None)
    if any(view.rules.roles[card].moves_players_cards for card in view.deck):
        yield ask("moved", None, me)
