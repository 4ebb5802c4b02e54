"""What a computer says on its cue."""

from engine.computer.board import is_a, movers_of, moves, swapped_pair
from engine.computer.cues import Cue
from engine.computer.discretion import admits_guilt
from engine.computer.hearing import clashes_in, hearing_of, news_in, stories_in
from engine.computer.notes import Memory, whole_truth
from engine.computer.reasons import Reasons, reason_for_clash
from engine.computer.remarks import is_blame
from engine.computer.replies import Replier
from engine.computer.stance import Stance, stance_of
from engine.computer.stories import change_of_story, first_story
from engine.computer.tonight import tonight_of
from engine.game.commands import Claim, Command, Ready, Say
from engine.game.statements import Grounds, Remark, Reply, Statement
from engine.game.view import View
from engine.places import Player
from engine.stories.contradictions import Contradiction


def line_for(view: View, memory: Memory, cue: Cue, at: int) -> Command:
    speaker = Speaker(view, memory, at)
    if cue.kind == "ready":
        return speaker.on_cue(cue)
    if memory.player not in view.claims:
        return speaker.claim(cue.other)
    if change := change_of_story(view, memory):
        story, reason = change
        return Claim(at=at, player=memory.player, story=story, reason=reason)
    return speaker.on_cue(cue)


class Speaker:
    def __init__(self, view: View, memory: Memory, at: int, hunch: Player = "") -> None:
        """Given a `hunch`, it suspects that player and takes no time to think."""
        self._view, self._memory, self._me, self._at = view, memory, memory.player, at
        self._hunch = hunch
        self._hearing = hearing_of(view)
        self._stories = stories_in(self._hearing)
        self._tonight = tonight_of(self._hearing.lineup)

    def on_cue(self, cue: Cue) -> Command:
        """For a computer that has told its story."""
        if cue.clash:
            return self.challenge(cue.clash)
        if cue.heard:
            return self.reply(cue.heard)
        match cue.kind:
            case "ready":
                return Ready(at=self._at, player=self._me)
            case "react":
                return self.react(cue.other)
            case "press":
                why = Grounds(kind="vague" if cue.other in self._stories else "silent")
                return self.say("ask", cue.other, why)
            case "follow_up":
                return self.follow_up()
        return self.intend()

    def say(self, kind: Remark, target: Player | None, reason: Grounds | None) -> Say:
        return Say(at=self._at, player=self._me, kind=kind, target=target, reason=reason)

    def claim(self, asker: Player) -> Claim:
        story, reason = first_story(self._view, self._memory)
        reason = reason or (Grounds(kind="asked", player=asker) if asker else None)
        reason = reason if self._view.rules.has_remarks else None
        return Claim(at=self._at, player=self._me, story=story, reason=reason)

    def reply(self, heard: Statement) -> Command:
        view, me = self._view, self._me
        if heard.kind == "ask" and not heard.question:
            asked = Grounds(kind="asked", player=heard.player)
            return Claim(at=self._at, player=me, story=view.claims[me], reason=asked)
        if heard.question and heard.question.kind == "vote":
            line = self.intend()
        elif heard.target == me and is_blame(view, heard):
            line = self.defend(heard)
        else:
            return Replier(view, me, heard, self._stance, self._at).reply()
        if heard.player in view.computers or not view.rules.converses:
            return line
        return line.model_copy(update={"reply": Reply.model_validate({"to": heard.kind})})

    def defend(self, charge: Statement) -> Say:
        story, accuser = self._stories[self._me], charge.player
        clash = self._clash_with(accuser)
        if clash and len(clash.players) == 2:
            return self.say(
                "deny", accuser, reason_for_clash(clash, accuser, self._me, self._view.deck)
            )
        movers = movers_of(self._stories, self._me, self._view.announcements)
        mover = next((player for player in movers if player != self._me), None)
        of_new_card = charge.kind == "holds" or (charge.reason and charge.reason.kind == "got_card")
        if mover and (of_new_card or self._tonight.is_guilty(story.role)):
            return self.say("deny", accuser, Grounds(kind="was_swapped", player=mover))
        backed = Reasons(self._view, self._me).in_favor(self._me)
        return self.say("deny", accuser, backed or self._own_story())

    def challenge(self, clash: Contradiction) -> Say:
        """Of those who clash, it blames the last to speak, who knew what the others had said."""
        told_at = news_in(self._view.statements)
        target = max((p for p in clash.players if p != self._me), key=told_at.__getitem__)
        return self.say(
            "accuse", target, reason_for_clash(clash, target, self._me, self._view.deck)
        )

    def react(self, other: Player) -> Say:
        story, mine = self._stories[other], self._stories[self._me]
        reasons, rules = Reasons(self._view, self._me), self._view.rules
        if reason := reasons.confession(other) or reasons.clash(other):
            since = self._view.statements[news_in(self._view.statements)[other] :]
            by_computers = (said for said in since if said.player in self._view.computers)
            accused = any((said.kind, said.target) == ("accuse", other) for said in by_computers)
            if accused and reason.player != self._me:
                return self.say("deny", None, Grounds(kind="nothing_new"))
            return self.say("accuse", other, reason)
        if reason := reasons.missighting(other):
            return self.say("accuse", other, reason)
        fits = any(is_a(rules, mine.role, d.face) for d in story.details if self._me in d.at)
        guilty = admits_guilt(self._hearing.lineup, story)
        met = any(d.kind == "meet" and self._me in d.at for d in story.details)
        if not guilty and (fits or (met and other in mine.places)):
            return self.say("vouch", other, Grounds(kind="fits_mine", card=mine.role))
        if moves(story, self._me, self._view.announcements):
            moved = Grounds(kind="was_swapped", player=other)
            is_old = any((s.player, s.reason) == (self._me, moved) for s in self._view.statements)
            return self.say("deny", None, Grounds(kind="nothing_new") if is_old else moved)
        if guilty and not movers_of(self._stories, other, self._view.announcements):
            return self.say("accuse", other, Grounds(kind="outsider"))
        return self.say("vouch", other, Grounds(kind="undisputed"))

    def follow_up(self) -> Command:
        told, truth = self._stories[self._me], whole_truth(self._memory)
        if told == truth or told.role != truth.role or not swapped_pair(truth):
            return self.stand_firm()
        pair = swapped_pair(told)
        caught = [p for p, story in self._stories.items() if self._tonight.is_guilty(story.role)]
        reason = Grounds(kind="was_bait", player=next((p for p in caught if p in pair), ""))
        return Claim(at=self._at, player=self._me, story=truth, reason=reason)

    def stand_firm(self) -> Say:
        return self.say("deny", None, self._own_story())

    def intend(self) -> Say:
        vote, suspects, worlds, tie, protects = self._stance()
        if vote is None:
            return self.say("intend", None, Grounds(kind="no_monsters"))
        if protects:
            return self.say("intend", vote, Grounds(kind="protects"))
        case = Reasons(self._view, self._me).against(vote, worlds)
        if tie:
            case = Grounds(kind="forces_tie", players=tie, because=case if vote in tie else None)
        elif vote not in suspects:
            case = Grounds(kind="forces_tie")
        return self.say("intend", vote, case)

    def _stance(self) -> Stance:
        if self._hunch:
            return Stance(self._hunch, (self._hunch,), [])
        return stance_of(self._view, self._memory)

    def _own_story(self) -> Grounds:
        return Grounds(kind="own_story", card=self._stories[self._me].role)

    def _clash_with(self, other: Player) -> Contradiction | None:
        both = {other, self._me}
        return next((c for c in clashes_in(self._hearing) if both.issubset(c.players)), None)
