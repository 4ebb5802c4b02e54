"""What a computer says on its cue."""

from engine.computer.characters import character_of
from engine.computer.cues import Cue
from engine.computer.discretion import allies_of
from engine.computer.endings import suspicion_in
from engine.computer.hearing import clashes_in, hearing_of, moves, news_in, stories_in, swapped_pair
from engine.computer.notes import Memory, company_of, is_guilty
from engine.computer.reasons import case_against, reason_for_clash
from engine.computer.stories import change_of_story, first_story, whole_truth
from engine.computer.voting import choose_vote
from engine.computer.worlds import private_worlds
from engine.game.belief import knowledge_of
from engine.game.commands import Claim, Command, Ready, Say
from engine.game.statements import Grounds, Remark
from engine.game.view import View
from engine.places import Player
from engine.stories.contradictions import Contradiction

SURE = 0.75
"""How likely a monster must seem to be accused. With a case, a bold character needs less."""


def line_for(view: View, memory: Memory, cue: Cue, at: int) -> Command:
    speaker = Speaker(view, memory, at)
    if memory.player not in view.claims:
        return speaker.claim(cue.other)
    if cue.kind != "ready" and (change := change_of_story(view, memory)):
        return Claim(at=at, player=memory.player, story=change[0], reason=change[1])
    return speaker.on_cue(cue)


class Speaker:
    def __init__(self, view: View, memory: Memory, at: int) -> None:
        self._view, self._memory, self._me, self._at = view, memory, memory.player, at
        self._hearing = hearing_of(view)
        self._stories = stories_in(self._hearing)
        self._character = character_of(view.computers, self._me)

    def on_cue(self, cue: Cue) -> Command:
        """For a computer that has told its story."""
        if cue.clash:
            return self.challenge(cue.clash)
        match cue.kind:
            case "ready":
                return Ready(at=self._at, player=self._me)
            case "answer":
                return self.answer(cue.other)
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

    def answer(self, other: Player) -> Command:
        to_me = [s.kind for s in self._view.statements if (s.player, s.target) == (other, self._me)]
        if [kind for kind in to_me if kind in ("ask", "accuse", "intend")][-1] == "ask":
            story, asked = self._view.claims[self._me], Grounds(kind="asked", player=other)
            return Claim(at=self._at, player=self._me, story=story, reason=asked)
        if clash := self._clash_with(other):
            return self.say("deny", other, reason_for_clash(clash, other, self._me))
        confessed = not self._view.rules.roles[self._stories[self._me].role].innocent
        if confessed and (mover := self._mover()):
            return self.say("deny", other, Grounds(kind="was_swapped", player=mover))
        return self.say("deny", other, self._own_story())

    def challenge(self, clash: Contradiction) -> Say:
        """Of those who clash, it blames the last to speak, who knew what the others had said."""
        told_at = news_in(self._view.statements)
        target = max((p for p in clash.players if p != self._me), key=told_at.__getitem__)
        return self.say("accuse", target, reason_for_clash(clash, target, self._me))

    def react(self, other: Player) -> Say:
        story, mine = self._stories[other], self._stories[self._me]
        if clash := self._clash_with(other):
            return self.say("accuse", other, reason_for_clash(clash, other, self._me))
        seen = [d.face for d in story.details if self._me in d.at and d.face]
        if seen and mine.role not in seen and not self._mover(besides=other):
            return self.say("accuse", other, Grounds(kind="contradicts", player=self._me))
        met = any(d.kind == "meet" and self._me in d.at for d in story.details)
        if mine.role in seen or (met and other in mine.places):
            return self.say("vouch", other, Grounds(kind="fits_mine"))
        if moves(story, self._me):
            return self.say("deny", None, Grounds(kind="was_swapped", player=other))
        return self._opinion_of(other)

    def follow_up(self) -> Command:
        told, truth = self._stories[self._me], whole_truth(self._memory)
        if told == truth or told.role != truth.role or not swapped_pair(truth):
            return self.stand_firm()
        roles, pair = self._view.rules.roles, swapped_pair(told)
        caught = [p for p, story in self._stories.items() if not roles[story.role].innocent]
        reason = Grounds(kind="was_bait", player=next((p for p in caught if p in pair), ""))
        return Claim(at=self._at, player=self._me, story=truth, reason=reason)

    def stand_firm(self) -> Say:
        return self.say("deny", None, self._own_story())

    def intend(self) -> Say:
        """One who is not of the village names the expected vote, unless it hits an ally."""
        target, motive, plan, loyal = choose_vote(self._view, self._memory)
        if motive.kind == "protects":
            return self.say("intend", target, Grounds(kind="protects"))
        me, card, notes, _ = self._memory
        spared = company_of(notes) | allies_of(self._hearing.lineup, me, card, notes)
        if not loyal and plan.votes[self._me] not in spared:
            target = plan.votes[self._me]
        reason = case_against(self._view, self._me, target)
        if target == plan.votes[self._me] and not plan.condemned:
            return self.say("intend", None, Grounds(kind="no_monsters"))
        if target == plan.votes[self._me] and len(plan.condemned) > 1:
            chief = max(plan.suspicion.keys() - {self._me}, key=lambda p: (plan.suspicion[p], p))
            no_case = target != chief and reason.kind in ("likeliest", "agrees")
            if no_case or target not in plan.condemned:
                reason = Grounds(kind="forces_tie")
        return self.say("intend", target, reason)

    def _opinion_of(self, other: Player) -> Say:
        """A liar gives the opinion that suits them, and anyone else the one that they hold."""
        worlds = private_worlds(self._hearing, self._memory)
        monster = suspicion_in(worlds)[other]
        disputed = any(other in clash.players for clash in clashes_in(self._hearing))
        if self._view.claims[self._me] != whole_truth(self._memory) or self._hides_mark():
            monster = (1 - monster) / 2
        confessed = not self._view.rules.roles[self._stories[other].role].innocent
        came_clean = any(a.after_swap for a in self._hearing.accounts if a.player == other)
        case = case_against(self._view, self._me, other)
        sure_enough = SURE - (case.kind != "likeliest") * self._character.bold / 3
        if disputed or (confessed and not came_clean) or monster > sure_enough:
            return self.say("accuse", other, case)
        # A computer has told all that it will, so only a person is worth asking for more.
        if monster < self._character.trusting or other in self._view.computers:
            return self.say("vouch", other, Grounds(kind="undisputed"))
        return self.say("ask", other, None)

    def _hides_mark(self) -> bool:
        """One who was bitten may tell a true story, and still play against the village."""
        known = knowledge_of(self._view.rules, self._me, self._memory.card, self._memory.notes)
        return is_guilty(known.role) and not is_guilty(known.card)

    def _own_story(self) -> Grounds:
        return Grounds(kind="own_story", card=self._stories[self._me].role)

    def _clash_with(self, other: Player) -> Contradiction | None:
        both = {other, self._me}
        return next((c for c in clashes_in(self._hearing) if both.issubset(c.players)), None)

    def _mover(self, besides: Player = "") -> Player | None:
        tellers = (p for p in self._stories if p not in (self._me, besides))
        return next((p for p in tellers if moves(self._stories[p], self._me)), None)
