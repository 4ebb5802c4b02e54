"""A computer's statement in its own words. They follow from what was said up to then."""

from collections.abc import Hashable, Sequence
from random import Random

from bot.locales import N_
from bot.screens.board_answers import BoardAnswers
from bot.screens.reasons import Facts, case_in_tie
from bot.screens.roster import Roster, role_name
from bot.screens.story_answers import StoryAnswers
from bot.screens.voices import OPENINGS, PLAIN, VOICES
from engine.computer import character_of
from engine.computer.answers import ON_THE_BOARD
from engine.computer.board import is_a, movers_of
from engine.computer.hearing import since_last_story
from engine.computer.reasons import Reasons
from engine.computer.remarks import is_a_nod, subjects_of, suspect_in, suspects_named
from engine.game.claims import Story
from engine.game.statements import Grounds, Reply, Statement
from engine.game.view import View
from engine.places import Places, Player

_RECENT = 6
_MOST_DIRECTIONS = 3
_CLASHES = ("contradicts", "same_card")
_LONG = (*_CLASHES, "got_card")
"""Reasons that take several sentences."""
_UNFOUNDED = Grounds(kind="unfounded")
_STILL_NOBODY = N_("I still say that nobody should die.")


def goes_without_saying(statements: Sequence[Statement], number: int, computers: Places) -> bool:
    """Whether a computer used its turn only to keep to what it had said.

    It must take each turn, or the timing of the talk would show when it had something to hide.
    """
    said = statements[number]
    if said.player not in computers:
        return False
    if said.reply:
        before = statements[number - 1]
        if before.player == said.player and said.reason == before.reason == _UNFOUNDED:
            return True
        if (before.player, before.kind, said.kind) == (said.player, "disagree", "agree"):
            # Of two who were accused at once, it has just named this one in place of the other.
            return bool(suspect_in(said)) and suspect_in(before) == suspect_in(said)
        # It has just answered an accusation with a new story, and need not add "as I said".
        stands = said.kind == "deny" and said.reason and said.reason.kind == "own_story"
        told = [n for n, s in enumerate(statements[:number]) if s.player == said.player and s.story]
        return bool(stands) and len(told) > 1 and told[-1] == number - 1
    if said.kind == "intend":
        named = [s for s in statements[:number] if (s.player, s.kind) == (said.player, "intend")]
        return bool(named) and named[-1].target == said.target
    if not said.reason:
        return False
    if said.kind == "vouch":
        return is_a_nod(said, computers)
    to_the_table = said.kind == "deny" and said.target is None
    return to_the_table and said.reason.player in ("", *computers)


def _point(subject: Player, reason: Grounds) -> Hashable:
    """The same for two reasons that tell the same facts, from whichever side."""
    if reason.kind == "forces_tie" and reason.because:
        return _point(subject, reason.because)
    if reason.kind == "same_card":
        return reason.card
    return frozenset((subject, reason.player)) if reason.kind in _CLASHES else (subject, reason)


def _points(subject: Player, reason: Grounds) -> set[Hashable]:
    """With a clash that it tells of on the way."""
    points, because = {_point(subject, reason)}, reason.because
    if because and because.kind in _LONG:
        points |= _points(reason.player or subject, because)
    return points


class Line:
    def __init__(self, roster: Roster, view: View, number: int) -> None:
        self._roster, self._say = roster.informal(), roster.say
        self._said = said = view.statements[number]
        self._earlier = view.statements[:number]
        self._recent = [
            view.statements[each]
            for each in range(max(0, number - _RECENT), number)
            if not goes_without_saying(view.statements, each, view.computers)
        ]
        claims = tuple((each.player, each.story) for each in self._earlier if each.story)
        self._view = view._replace(statements=self._earlier, claims=dict(claims), all_claims=claims)
        # A line to the table is said to its only person, if it has just one.
        self._person = view.people[0] if len(view.people) == 1 else None
        self._facts = Facts(self._roster, self._view, said.player, said.target or self._person)
        self._suspects = suspects_named(self._earlier, said.player)
        self._alike = [s for s in self._earlier if (s.player, s.kind) == (said.player, said.kind)]
        self._chance = Random(f"{view.commitment} {number}")
        self._voice = VOICES[character_of(view.computers, said.player).id]
        self._why = said.reason and said.reason.kind
        self._other = said.reason.player if said.reason else ""

    def words(self) -> str:
        said = self._said
        if said.story:
            parts = self._claim(said.story)
        elif said.reply and said.kind in ("answer", "agree", "disagree"):
            parts = self._response(said.reply)
        else:
            parts = self._remark(said.target) if said.target else self._to_the_table()
        if self._goes_back_on_its_word():
            parts.insert(0, self._say("I've changed my mind."))
        if said.question and said.question.unclear:
            parts.insert(0, self._say("I didn't quite follow that, but here's where I stand."))
        return " ".join(filter(None, parts))

    def _claim(self, story: Story) -> list[str]:
        roster, say, why = self._roster, self._say, self._why
        other = self._other and roster.name(self._other)
        last = self._alike[-1].story if self._alike else None
        me, innocent = self._said.player, self._view.rules.roles[story.role].innocent
        moved = bool(movers_of(self._view.claims, me, self._view.announcements).keys() - {me})
        past = why == "was_swapped" or (moved and not innocent)
        asker = self._other if why == "asked" else self._person
        told = Facts(roster, self._view, me, asker).own_story(story, past=past)
        if why == "was_bait":
            caught = other and say("Got you, {player}!", player=other)
            return [caught, say("That swap was only bait. Now for the truth."), told]
        if why == "was_swapped":
            return [*self._change_of_story(), told]
        if last and (last.role != story.role or not set(last.details) <= set(story.details)):
            return [say(self._voice.change), told]
        if why == "asked" and other:
            if last == story:
                return [say("As I said, {player}:", player=other), told]
            return [say("Here's my story, {player}.", player=other), told]
        if self._view.claims:
            return [told]
        return [say(self._chance.choice((self._voice.claim, *OPENINGS))), told]

    def _remark(self, target: Player) -> list[str]:
        said, say, player = self._said, self._say, self._roster.name(target)
        if self._why == "protects":
            return [say("I'll point at you, {player}, to protect you.", player=player)]
        of_another = said.reply and target in self._view.computers
        if said.kind == "intend" and (of_another or self._why == "forces_tie"):
            return self._vote(target)
        if said.kind == "intend" and self._echoed():
            if target == self._person:
                return [say("I'm voting for you too, {player}.", player=player)]
            return [say("I'm voting for {player} too.", player=player)]
        if self._repeats() and said.kind == "accuse" and self._alike[-1].reason == said.reason:
            return [say("I still suspect you, {player}.", player=player)]
        opening = say(getattr(self._chance.choice((PLAIN, self._voice)), said.kind), player=player)
        if said.kind == "vouch" and self._why == "undisputed":
            return [say("So far, nothing speaks against your story, {player}.", player=player)]
        if said.reason and self._why == "own_story":
            innocent = self._view.rules.roles[said.reason.card].innocent
            opening = opening if innocent else ""  # A confession is not defended with a denial.
        if said.kind == "deny" and self._why == "was_swapped" and said.reply:
            innocent = self._view.rules.roles[self._view.claims[said.player].role].innocent
            opening = "" if innocent else opening  # It cannot deny a card that it has not seen.
        if said.kind == "deny" and self._why == "backed":
            return [opening, self._facts.reason(said.player, said.reason)]
        if said.kind == "deny" and self._why in _CLASHES and self._was_told(target, said.reason):
            return [opening, say("You're the one who's lying.")]
        return [opening, self._news(self._facts, target, said.reason)]

    def _vote(self, target: Player) -> list[str]:
        """Said to the table, or to whoever asked."""
        said, say, player = self._said, self._say, self._roster.name(target)
        reason, facts = said.reason, Facts(self._roster, self._view, said.player, self._person)
        to_them = say(PLAIN.intend, player=player) if target == self._person else ""
        if not reason or reason.kind != "forces_tie" or not reason.players:
            vote = to_them or say("I'm voting for {player}.", player=player)
            return [vote, self._news(facts, target, reason)]
        given = [s.reason for s in self._recent if s.reason]
        proposed = any(each.players == reason.players for each in given) and not self._keeps_tie()
        tie = "" if proposed else facts.tie(*reason.players)
        if target not in reason.players:
            # Translators: the two suspects are to get the same number of votes, so that both die.
            why = say("One more vote for either suspect would save the other.")
            spare = say("My spare vote goes to {player}, to keep the tie.", player=player)
            return [tie, why, spare, say("A single vote kills nobody.")]
        case = self._news(facts, target, case_in_tie(reason))
        return [tie, to_them or say("I'll take {player}.", player=player), case]

    def _to_the_table(self) -> list[str]:
        roster, say, seats = self._roster, self._say, self._view.players
        reason = self._facts.reason(self._said.player, self._said.reason)
        if self._said.kind == "deny":
            return [say("The same goes for me.") if self._echoed() else reason]
        if self._repeats():
            return [say(_STILL_NOBODY)]
        if self._echoed():
            return [say("Agreed: nobody should die.")]
        ring = dict(zip(seats, seats[1:] + seats[:1], strict=True))
        return [
            reason,
            say("Let's each vote for the next seat, so that nobody dies."),
            *(
                say(
                    "For you, {player}, that's {target}.",
                    player=roster.name(each),
                    target=roster.name(ring[each]),
                )
                for each in self._view.people[:_MOST_DIRECTIONS]
            ),
        ]

    def _response(self, reply: Reply) -> list[str]:
        said, say, facts = self._said, self._say, self._facts
        asked, listener = said.question, self._roster.name(said.target or said.player)
        role = said.card or (asked.role if asked and asked.kind != "rule" else "")
        if role and not any(is_a(self._view.rules, card, role) for card in self._view.deck):
            return [say("There's no {role} in this deck.", role=role_name(say, role))]
        if asked and not said.reason and asked.kind in ON_THE_BOARD:
            return self._board().to(asked)
        if asked and not said.reason:
            return StoryAnswers(self._roster, self._view, said.player, facts).to(asked, reply)
        if said.kind == "agree" and reply.players == (said.player,) and not said.reason:
            return [say("Thanks, {player}.", player=listener)]
        subject = reply.players[-1] if reply.players else said.player
        if asked and reply.players == (said.player,) and self._why in ("was_swapped", "was_bait"):
            return self._change_of_story()
        if self._why == "own_story":
            return [say("I have nothing to hide."), facts.reason(subject, said.reason)]
        if asked and asked.kind == "now" and said.reason:
            return self._card_now(subject, said.reason)
        if asked and asked.kind == "trusted":
            return [facts.about(subject, "cleared"), facts.reason(subject, said.reason)]
        if asked and (asked.kind == "why" or asked.player == said.player):
            return self._explanation(subject)
        if self._why in ("holds_now", "unfounded") and said.kind != "agree":
            no = self._why == "holds_now" and said.kind == "disagree"
            return [say("No.") if no else "", facts.reason(subject, said.reason)]
        reason = self._news(facts, subject, said.reason)
        suspicion = facts.about(subject, "suspect_too" if reply.also else "suspect")
        if said.kind == "agree":
            agreed = say("I agree, {player}.", player=listener)
            if reply.to == "deny":
                agreed = say("I believe you, {player}.", player=listener)
            if reply.to == "accuse" and self._answers_a_pair():
                agreed = suspicion
            elif reply.also or (not reason and reply.players and reply.to in ("accuse", "intend")):
                agreed += f" {suspicion}"
            return [agreed, "" if self._why in ("holds_now", "forces_tie") else reason]
        suspect = "" if self._why in ("backed", "no_monsters") else subject
        cleared = [self._passed_over(each, suspect) for each in reply.players if each != suspect]
        if reply.to == "deny" and suspect == said.target and suspect in self._suspects:
            return [say("I still suspect you, {player}.", player=listener), reason]
        if said.kind == "disagree" and not cleared:
            cleared = [say("I don't agree, {player}.", player=listener)]
        before = self._earlier[-1]
        if cleared and before.player == said.player and subjects_of(before) == (suspect,):
            return cleared
        if self._why == "no_monsters":
            return [*cleared, *self._no_monsters(subject)]
        return [*cleared, suspect and suspicion, reason]

    def _no_monsters(self, subject: Player) -> list[str]:
        """First the belief, then its grounds, and after that only a word."""
        said, say = self._said, self._say
        tellers = [s.player for s in since_last_story(self._earlier) if s.reason == said.reason]
        if len(tellers) == 1:
            return self._explanation(subject)
        is_old = said.player in tellers
        return [say(_STILL_NOBODY) if is_old else self._facts.reason(subject, said.reason)]

    def _explanation(self, subject: Player) -> list[str]:
        """A reason that names no fact is not merely said again."""
        facts, reason = self._facts, self._said.reason
        if self._why == "no_monsters":
            return [*self._board().room_in_center(), facts.reason(subject, reason)]
        if self._why == "backed" and subject == self._said.player:
            own = Grounds(kind="own_story", card=self._view.claims[subject].role)
            return [facts.reason(subject, own), facts.reason(subject, reason)]
        if reason and reason.kind == "turned" and not (reason.players or facts.gifts_to(subject)):
            return [facts.reason(subject, reason), facts.reason(subject, Grounds(kind="likeliest"))]
        return [facts.reason(subject, reason)]

    def _board(self) -> BoardAnswers:
        return BoardAnswers(self._roster, self._view, self._said.player, self._facts)

    def _card_now(self, player: Player, guess: Grounds) -> list[str]:
        reasons, facts = Reasons(self._view, self._said.player), self._facts
        verdict = facts.reason(player, guess)
        if guess.card and not reasons.is_said_to_hold(player, guess.card):
            # The moves would seem to lead to a card that no story bears out.
            return [verdict, facts.reason(player, Grounds(kind="likeliest"))]
        return [*map(facts.moves, reasons.origin(player)[1]), verdict]

    def _change_of_story(self) -> list[str]:
        say = self._say
        if self._why == "was_bait":
            story = self._view.claims[self._said.player]
            bait = say("That swap was only bait. Now for the truth.")
            return [bait, self._facts.quote(self._said.player, story)]
        if self._other == (self._said.target or self._person):
            return [say("You moved my card, so I can come clean.")]
        mover = self._roster.name(self._other)
        return [say("{player} moved my card, so I can come clean.", player=mover)]

    def _passed_over(self, player: Player, suspect: Player) -> str:
        """One who has owned up or been caught is not cleared just because another is preferred."""
        reasons = Reasons(self._view, self._said.player)
        is_exposed = reasons.is_exposed(player) or reasons.witness(player)
        blamed = {suspect_in(each) for each in self._earlier if each.player == self._said.player}
        is_doubted = suspect and (is_exposed or player in (*blamed, *reasons.rivals()))
        return self._facts.about(player, "outdone" if is_doubted else "cleared")

    def _answers_a_pair(self) -> bool:
        """Whether two were accused at once, so that to agree would not say about which."""
        theirs = [each for each in self._earlier if each.player == self._said.target]
        at_once = [each for each in theirs if each.kind == "accuse" and each.at == theirs[-1].at]
        return len(at_once) > 1

    def _goes_back_on_its_word(self) -> bool:
        """Whether it drops the suspects that it has named, its last vote, or its own vouching."""
        said, suspect = self._said, suspect_in(self._said)
        if said.kind == "intend" and self._alike and self._why != "protects":
            last = next(each for each in reversed(self._earlier) if each.player == said.player)
            has_said_so = last.reply and suspect and suspect_in(last) == suspect
            return not (self._repeats() or has_said_so or self._keeps_tie())
        recalls = said.question and said.question.kind == "why"
        if said.kind == "accuse" or recalls or (said.reply and said.reply.also):
            return False
        named = said.reply.players if said.reply and said.reason else ()
        if not suspect:
            clears = self._why == "backed" and not self._suspects.isdisjoint(named)
            return clears or (self._why == "no_monsters" and bool(self._suspects))
        tied = said.reason.players if said.reason and self._why == "forces_tie" else ()
        if self._suspects:
            return self._suspects.isdisjoint((suspect, *tied, *named))
        return any(
            (each.player, each.kind, each.target) == (said.player, "vouch", suspect)
            and each.reason is not None
            and each.reason.kind == "fits_mine"
            for each in self._earlier
        )

    def _keeps_tie(self) -> bool:
        """Whether it only moves its vote, for the same tie as it named before."""
        said, last = self._said.reason, self._alike[-1].reason if self._alike else None
        if not (said and last and said.kind == last.kind == "forces_tie") or self._repeats():
            return False
        return bool(said.players) and {*said.players} == {*last.players}

    def _news(self, facts: Facts, subject: Player, reason: Grounds | None) -> str:
        """A reason, unless the table has just heard it."""
        if self._was_told(subject, reason):
            return ""
        if reason and reason.kind == "got_card" and (because := reason.because):
            is_long = because.kind in _CLASHES and reason.player != self._said.player
            if is_long and self._was_told(reason.player, because):
                return facts.card_moved_to(subject, reason)
        return facts.reason(subject, reason)

    def _was_told(self, subject: Player, reason: Grounds | None) -> bool:
        said, kind = self._said, self._said.kind
        if not reason or kind in ("accuse", "ask"):
            return False
        if kind == "answer" and reason.kind not in _LONG:
            return False
        if kind == "deny" and reason.kind not in _CLASHES:
            return False
        point = _point(subject, reason)
        return any(
            point in _points(about, each.reason)
            for each in self._recent
            # The votes come after a pause, and their reasons are given afresh.
            if each.reason and (kind != "intend" or each.kind == "intend" or said.reply)
            for about in subjects_of(each) or (each.target or "",)
        )

    def _repeats(self) -> bool:
        """Whether its last remark of this kind was aimed at the same player."""
        return bool(self._alike) and self._alike[-1].target == self._said.target

    def _echoed(self) -> bool:
        """Whether another has just said the same for the same reason."""
        said = self._said
        point = (said.kind, said.target, said.reason)
        return any(
            (each.kind, each.target, each.reason) == point and each.player != said.player
            for each in self._recent
        )
