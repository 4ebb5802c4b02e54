"""The actions that a line of talk stands for."""

from dataclasses import replace

from bot.intake.reader.heard import (
    Correction,
    HeardClaim,
    HeardQuestion,
    HeardRemark,
    Scene,
    Several,
    Withdrawal,
)
from bot.screens.lines import goes_without_saying
from bot.table import actions as act
from bot.table.actions import Action
from engine.computer.remarks import subjects_of
from engine.game.claims import Story
from engine.game.statements import OF_A_PLAYER, Query, Statement
from engine.game.view import View
from engine.places import Places, Player


def actions_of(
    heard: HeardClaim | Correction | Withdrawal | HeardQuestion | HeardRemark | Several,
    view: View,
    scene: Scene,
    *,
    in_talk: bool,
) -> list[Action]:
    """`in_talk`: it did not follow /claim, so a claim may have been misheard."""
    match heard:
        case HeardClaim(story=story, remark=None) | Correction(story=story) if (
            in_talk and scene.is_to_computers and story == scene.standing
        ):
            # Whoever insists on their story wants to hear whether it is believed.
            return _question(HeardQuestion("opinion", player=scene.speaker), view, scene)
        case HeardClaim(story=story, remark=remark):
            aside = actions_of(remark, view, scene, in_talk=in_talk) if remark else []
            if in_talk and (earlier := _claim_returned_to(story, view, scene)):
                return [act.Withdraw(), act.Claim(earlier, in_talk), *aside]
            return [act.Claim(story, in_talk), *aside]
        case Several(parts=parts):
            return [a for part in parts for a in actions_of(part, view, scene, in_talk=in_talk)]
        case Correction(story=story):
            return [act.Claim(story, in_talk)]
        case Withdrawal():
            return [act.Withdraw()]
        case HeardQuestion():
            asked = [heard, replace(heard, to=heard.also_to)] if heard.also_to else [heard]
            return [action for each in asked for action in _question(each, view, scene)]
        case HeardRemark():
            return _remark(heard, view, scene)


def _claim_returned_to(story: Story, view: View, scene: Scene) -> Story | None:
    """After a misheard "Mason", "no, I'm the Robber" means all that they told as the Robber."""
    own = [said for said in view.statements if said.player == scene.speaker and said.story]
    earlier, latest = (None, None, *own)[-2:]
    if story.details or not (earlier and latest and latest.overheard and scene.standing):
        return None
    is_a_return = earlier.story and earlier.story.role == story.role != scene.standing.role
    was_misheard = not (scene.standing.details or latest.after_withdrawal)
    return earlier.story if is_a_return and was_misheard else None


def _question(heard: HeardQuestion, view: View, scene: Scene) -> list[Action]:
    """One that is overheard and names nobody is for the people at the table."""
    to = None if heard.to == scene.speaker else heard.to
    if to is None:
        last = next(reversed(_shown(view)), None)
        follows_up = heard.kind == "why" if scene.overheard else heard.says_you
        if follows_up and last and last.target == scene.speaker != last.player:
            to = last.player
        elif scene.overheard:
            return []
        elif heard.of_their or (heard.kind in ("why", "opinion") and heard.says_you):
            to = next(iter(_you(view)), None)
    own = [said for said in view.statements if said.player == scene.speaker]
    if heard.again and own and (asked := own[-1].question) and not asked.unclear:
        was_put_to = own[-1].target
        if to or was_put_to:
            to = to or heard.player
            about = (to or "") if asked.player == was_put_to else asked.player
            return [act.Speak("ask", to, question=asked.model_copy(update={"player": about}))]
    return [act.Speak("ask", to, question=_query(heard, to, view))]


def _query(heard: HeardQuestion, to: Player | None, view: View) -> Query:
    if heard.of_their == "deed":
        story = view.claims.get(to or "")
        return Query(kind="why", role=story.role) if story else Query(kind="whom")
    player = to if heard.of_their == "self" else heard.player
    claimants = [each for each, story in view.claims.items() if story.role == heard.role]
    if heard.kind in ("why", "opinion", "fits", "recap", *OF_A_PLAYER) and not player:
        if len(claimants) == 1:
            return Query(kind=heard.kind, player=claimants[0])  # "The Seer" is whoever claims it.
        if heard.kind == "why" and heard.role:
            return Query(kind="opinion")
        if heard.kind in OF_A_PLAYER:
            return Query(kind="who_is", role=heard.role) if heard.role else Query(kind="opinion")
    if heard.kind == "opinion" and not player and len(claimants) > view.deck.count(heard.role):
        # Of too many Seers, "which is real?" asks what to make of one of them.
        rivals = [each for each in claimants if each != to and each in view.computers]
        return Query(kind="opinion", player=rivals[-1] if rivals else "")
    return Query(kind=heard.kind, player=player or "", role=heard.role, unclear=heard.unclear)


def _remark(heard: HeardRemark, view: View, scene: Scene) -> list[Action]:
    kind, players = heard.kind, heard.players
    if kind == "ready":
        return [act.Ready()]
    if kind == "circle":
        return [act.Speak("intend")]
    if kind == "deny":
        return [act.Speak(kind, next(iter(players), None), card=heard.role)]
    if not players and kind in ("accuse", "vouch"):
        players = _you(view)
    if not players:
        return []
    second = players[1] if len(players) > 1 else ""
    return [act.Speak(kind, players[0], second, heard.role, reason=heard.reason)]


def last_discussed(view: View) -> Player | None:
    """For the only person at a table, "he" is the computer last judged, if that is just one."""
    for said in reversed(_shown(view)) if len(view.people) == 1 else ():
        if subjects := set(subjects_of(said)).intersection(view.computers):
            named = {*subjects, *(said.reply.players if said.reply else ())} & {*view.computers}
            return named.pop() if len(named) == 1 else None
    return None


def _you(view: View) -> Places:
    """For the only person at a table, "you" is the computer that spoke last."""
    spoke = tuple(said.player for said in _shown(view) if said.player in view.computers)
    return spoke[-1:] if len(view.people) == 1 else ()


def _shown(view: View) -> list[Statement]:
    """A person answers what they have read, and not a turn that got no line."""
    return [
        said
        for number, said in enumerate(view.statements)
        if not goes_without_saying(view.statements, number, view.computers)
    ]
