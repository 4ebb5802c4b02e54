"""What a computer makes of a person's question, accusation or proposal."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property

from engine.computer.answers import FACTUAL, facts_for
from engine.computer.board import is_a
from engine.computer.hearing import hearing_of, news_in, since_last_story
from engine.computer.intentions import holds_up
from engine.computer.reasons import Reasons
from engine.computer.remarks import is_blame, is_judgement, subjects_of, suspects_named
from engine.computer.stance import Stance
from engine.computer.tonight import tonight_of
from engine.computer.worlds import chance_that
from engine.game.commands import Say
from engine.game.statements import Grounds, Query, Reply, Response, Statement
from engine.game.view import View
from engine.places import Places, Player


class Replier:
    def __init__(
        self, view: View, me: Player, heard: Statement, stance: Callable[[], Stance], at: int
    ) -> None:
        """`stance` takes thought, and is called only if an opinion is wanted."""
        self._view, self._me, self._heard, self._think, self._at = view, me, heard, stance, at
        self._reasons = Reasons(view, me)

    @cached_property
    def _stance(self) -> Stance:
        return self._think()

    def reply(self) -> Say:
        heard = self._heard
        if heard.question:
            return self._answer(heard.question)
        if heard.kind == "tie":
            return self._on_tie((heard.target or "", heard.second))
        if heard.kind == "intend" and heard.target is None:
            return self._opinion("disagree" if self._stance.suspects else "agree")
        subject = heard.player if heard.kind == "deny" else heard.target or ""
        if is_blame(self._view, heard):
            if subject in self._stance.suspects:
                return self._opinion("agree", subject)
            if not holds_up(self._view, heard):
                return self._say("disagree", (subject,), Grounds(kind="unfounded"))
            return self._opinion("disagree", subject)
        if heard.kind == "holds":
            return self._on_card(subject, heard.card)
        if subject == self._me:
            return self._say("agree", (subject,))
        suspects = {*self._stance.suspects, *suspects_named(self._view.statements, self._me)}
        if subject in suspects or (self._stance.suspects and self._reasons.is_exposed(subject)):
            return self._opinion("disagree", subject)
        return self._say("agree", (subject,), self._reasons.in_favor(subject))

    def _answer(self, asked: Query) -> Say:
        rules = self._view.rules
        of_monsters = not asked.role or rules.roles[asked.role].monster
        challenges = asked.kind in ("why", "opinion", "proof", "fits") and not asked.role
        if challenges and asked.player == self._me:
            return self._explain_own_story(asked)
        if asked.kind == "now":
            return self._on_card(asked.player, "")
        if asked.kind == "trusted" and (trusted := self._most_trusted()):
            reason = self._reasons.in_favor(trusted) or Grounds(kind="undisputed")
            return self._say("answer", (trusted,), reason)
        if asked.kind == "opinion" and asked.player == self._me:
            asked = Query(kind="are_you", role=asked.role)
        elif (asked.kind == "are_you" and self._heard.target is None) or (
            asked.kind == "opinion" and not asked.player and not of_monsters
        ):
            asked = Query(kind="who_is", role=asked.role)
        if asked.kind == "who_is" and of_monsters and self._is_in_deck(asked.role):
            return self._opinion("answer")
        if asked.kind in FACTUAL or (asked.kind == "why" and asked.role):
            facts = facts_for(self._view, self._me, asked)
            return self._say("answer", ()).model_copy(update={"question": asked, "reply": facts})
        if asked.kind == "why" and (given := self._reason_given(asked.player)):
            return self._say("answer", subjects_of(given), given.reason)
        if asked.kind == "why" and not asked.player and self._has_only_claimed():
            return self._explain_own_story(asked.model_copy(update={"player": self._me}))
        if not of_monsters and asked.player:
            return self._on_card(asked.player, asked.role)
        about = "" if asked.player == self._me else asked.player
        opinion = Query(kind="opinion", player=about, unclear=asked.unclear)
        return self._opinion("answer", about).model_copy(update={"question": opinion})

    def _explain_own_story(self, asked: Query) -> Say:
        """Why it changed its story, or who lies against it, or else who can bear it out."""
        told = self._view.statements[news_in(self._view.statements)[self._me]].reason
        role = self._view.claims[self._me].role
        reason = self._reasons.for_itself()
        if asked.kind == "why" and told and told.kind in ("was_swapped", "was_bait"):
            reason = told
        elif tonight_of(hearing_of(self._view).lineup).is_guilty(role):
            reason = Grounds(kind="own_story", card=role)
        elif asked.kind == "why" and (rivals := self._reasons.rivals()):
            return self._say("answer", rivals[:1], self._reasons.clash(rivals[0]))
        return self._say("answer", (self._me,), reason).model_copy(update={"question": asked})

    def _most_trusted(self) -> Player | None:
        reasons, worlds = self._reasons, self._stance.worlds
        doubted = {self._me, *self._stance.suspects}
        doubted |= suspects_named(self._view.statements, self._me)
        clear = (
            player
            for player in self._view.claims
            if not (player in doubted or reasons.doubt(player) or reasons.confession(player))
        )

        def risk(player: Player) -> tuple[bool, float]:
            guilt = chance_that(worlds, lambda world: world.roles[player].monster)
            return not reasons.in_favor(player), guilt

        return min(clear, key=risk, default=None)

    def _has_only_claimed(self) -> bool:
        """Whether it is the one who is asked, and the last thing that it said was its story."""
        own = [said for said in self._view.statements if said.player == self._me]
        return self._heard.target == self._me and own[-1].kind == "claim"

    def _reason_given(self, about: Player) -> Statement | None:
        """Its last judgement, unless a new story has come since."""
        for each in reversed(since_last_story(self._view.statements)):
            judges = is_judgement(each, self._view.computers)
            if each.player == self._me and judges and about in ("", *subjects_of(each)):
                return each
        return None

    def _opinion(self, kind: Response, subject: Player = "") -> Say:
        """Its view of the subject. If it does not suspect them, it says whom it does suspect."""
        suspects = self._stance.suspects
        named: Places = (subject,) if subject else ()
        earlier = suspects_named(self._view.statements, self._me)
        if subject not in suspects:
            if subject and (backed := self._reasons.in_favor(subject)):
                return self._say(kind, named, backed)
            if not suspects:
                return self._say(kind, named, Grounds(kind="no_monsters"))
            # When it turns from a subject to a suspect, it prefers one that it has named before.
            again = [each for each in suspects if each in earlier]
            named += (again[0] if subject and again else suspects[0],)
        also = named[-1] not in earlier and not earlier.isdisjoint(suspects)
        reason = self._reasons.against(named[-1], self._stance.worlds)
        return self._say(kind, named, reason, also=also)

    def _on_tie(self, pair: Places) -> Say:
        if set(pair) == set(self._stance.tie):
            return self._say("agree", (), Grounds(kind="forces_tie", players=self._stance.tie))
        return self._opinion("disagree")

    def _on_card(self, player: Player, card: str) -> Say:
        """It names the card that the player more likely than not holds now, if there is one."""
        chances: Counter[str] = Counter()
        if not card or self._is_in_deck(card):
            for world in self._stance.worlds:
                # In whole numbers, so that two even chances stay even and neither is called likely.
                chances[world.night.face(player).id] += round(world.weight * 1e9)
        likely = next((each for each in chances if 2 * chances[each] > chances.total()), "")
        kind: Response = "answer"
        if likely and self._heard.kind == "holds":
            kind = "agree" if is_a(self._view.rules, likely, card) else "disagree"
        reason = Grounds(kind="holds_now", card=likely)
        return self._say(kind, (player,), reason).model_copy(update={"card": card})

    def _is_in_deck(self, name: str) -> bool:
        return any(is_a(self._view.rules, card, name) for card in self._view.deck)

    def _say(
        self, kind: Response, players: Places, reason: Grounds | None = None, *, also: bool = False
    ) -> Say:
        heard = self._heard
        return Say(
            at=self._at,
            player=self._me,
            kind=kind,
            target=heard.player,
            reason=reason,
            question=heard.question,
            reply=Reply.model_validate({"to": heard.kind, "players": players, "also": also}),
        )
