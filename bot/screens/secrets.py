"""A player's card, as it speaks to them: in a pop-up, or in full on their panel."""

from collections.abc import Iterable, Iterator
from itertools import takewhile, zip_longest
from math import inf
from typing import NamedTuple

from bot.screens.choices import choice_echo
from bot.screens.fitting import POPUP
from bot.screens.markup import lines, passing, utf16_length
from bot.screens.notes import announcements, notes
from bot.screens.omens import ToldOmen, announced_keys, omens_of
from bot.screens.role_words import (
    MARKS,
    ROLE_WORDS,
    about,
    fine_print,
    how_to_win,
    overriding_win,
    tip,
)
from bot.screens.role_words.teams import TEAM_WORDS
from bot.screens.role_words.words import Setup
from bot.screens.roster import Roster, a_card, role_line
from engine.game.belief import believed_role
from engine.game.phase import Phase
from engine.game.view import Secrets, View
from engine.night.actions import (
    UNKNOWN,
    Answered,
    CheckedMark,
    Copied,
    Learned,
    Looked,
    Met,
    NightAction,
    Pointed,
    only,
)
from engine.night.marks import marks_after
from engine.night.steps import Copy, Step
from engine.places import Player
from engine.role import Role

_FIRST_OF_SEVERAL_PAGES = 150
"""What is left of a pop-up beside its page number, in every language."""


class _Part(NamedTuple):
    text: str | None
    rank: int = 0
    """0 for what is always said. The rest is added, lowest first, while it fits."""


def secrets_text(roster: Roster, view: View, *, on_panel: bool = False, room: int = POPUP) -> str:
    """What the player needs, however long that is, and as much of the rest as there is room for."""
    if view.secrets is None:
        return roster.say("You are not in this game. Join the next one!")
    parts = [part for part in _Card(roster, view, view.secrets).parts(on_panel) if part.text]
    kept: set[_Part] = set()
    room += 1  # The last line needs no break after it.
    for part in sorted(parts, key=lambda part: part.rank):
        length = utf16_length(part.text or "") + 1
        if not part.rank or length <= room:
            kept.add(part)
            room -= length
    return lines(*(part.text for part in parts if part in kept))


def vote_echo(roster: Roster, view: View, target: Player) -> str:
    words = ROLE_WORDS[_Card(roster, view, view.secrets).role.id].vote if view.secrets else ""
    name = roster.name(target)
    return (
        roster.say(words, player=name)
        if words
        else roster.say("You voted for {player}.", player=name)
    )


class _Card:
    def __init__(self, roster: Roster, view: View, secrets: Secrets) -> None:
        self._roster, self._say, self._view, self._secrets = roster, roster.say, view, secrets
        self._me = secrets.player
        believed = believed_role(view.rules, self._me, secrets.card, secrets.notes)
        self._lost_track = believed is None
        self._dealt = view.rules.roles[secrets.card]
        self.role: Role = view.rules.roles[believed or secrets.card]
        """What they have reason to think that they are."""
        mark = marks_after(secrets.notes).get(self._me)
        self._mark = MARKS[mark] if mark else None
        shows = {name for step in self.role.having(Step) for name in step.shows}
        shown = {met.shown_as: met.places for met in only(Met, secrets.notes)}
        company = next((bool(shown[name]) for name in shown if name in shows), None)
        self._setup = Setup.of_game(view)._replace(
            company=company, reader=self._me, shown=shown, name=roster.name
        )

    def parts(self, on_panel: bool) -> Iterator[_Part]:
        """In the order of reading."""
        say, view, role, setup = self._say, self._view, self.role, self._setup
        by_day = view.phase is not Phase.NIGHT
        opening, *learned = self._what_happened()
        tasks = list(self._what_to_do(on_panel))
        needed = lines(opening, *learned, *(task.text for task in tasks if not task.rank))
        fits = utf16_length(needed) <= _FIRST_OF_SEVERAL_PAGES or (
            utf16_length(lines(needed, self._how_to_win())) <= POPUP
        )
        if fits or by_day or on_panel:
            yield _Part(" ".join([opening, *learned]))
        else:  # The night is too long for one page, which must still say what to tap.
            yield from (_Part(opening), *tasks, *map(_Part, self._newest_first(learned)))
            tasks = []
        if not self._speaks_for_itself():
            yield _Part(about(say, self._dealt, setup), rank=1)
        elif self._secrets.later and role.having(Step):
            yield _Part(about(say, role, setup), rank=1)
        about_others = (
            each for each in self._secrets.notes if each.by == UNKNOWN and self._me not in each.at
        )
        if not (on_panel and view.phase is Phase.DAY):  # The board is then right below.
            yield _Part(" ".join(announcements(self._roster, about_others)), rank=2)
        if not on_panel:  # A panel has all the omens below the card.
            yield from (_Part(omen.text, rank=1) for omen in self._own_omens())
        yield from tasks
        yield _Part(self._how_to_win())
        if (by_day or on_panel) and not self._lost_track:
            yield _Part(fine_print(say, role, setup), rank=6)
        if by_day and self._may_have_moved():
            yield _Part(say("But your card may have been swapped since."), rank=3)
        # "You sleep all night" would be news to a Robber who took a plain card.
        if role is not self._dealt and not (role.having(Step) or role.plain or role.copies):
            yield _Part(about(say, role, setup), rank=1)
        elif (by_day or self._asks_twice()) and self._speaks_for_itself():
            yield _Part(role_line(say, self._dealt.id, view), rank=4)
        if not self._lost_track:
            new_part = role.team is not self._dealt.team or self._dealt.copies
            advice = tip(say, role if new_part else self._dealt, setup)
            yield _Part(advice and say("Tip: {tip}", tip=advice), rank=5)

    def _what_happened(self) -> list[str]:
        say, secrets = self._say, self._secrets
        card = a_card(say, secrets.card)
        if self._view.phase is Phase.NIGHT:
            opening = say("You are {card}.", card=card)
        else:
            opening = say("You went to bed as {card}.", card=card)
        parts = [f"{ROLE_WORDS[secrets.card].emoji} {opening}"]
        parts += notes(self._roster, self._me, secrets.notes, self._setup)
        if self._is_left_idle():
            parts.append(say("Tonight's omen leaves you nothing to do."))
        if self._lost_track:
            parts.append(say("You have not seen your new card."))
        elif self.role.team is not self._dealt.team:
            parts.append(say(TEAM_WORDS[self.role.team.id].joined))
        return parts

    def _newest_first(self, learned: list[str]) -> list[str]:
        """What came of their last choice, and then what they have had the time to read."""
        actions = self._secrets.notes
        chosen = [at for at, action in enumerate(actions) if isinstance(action, Answered)]
        known = notes(self._roster, self._me, actions[: max(chosen, default=0)], self._setup)
        old = len(list(takewhile(lambda text: text in known, learned)))
        if old in (0, len(learned)):
            return learned
        # Translators: a heading above what a player did and saw earlier in the night.
        return [" ".join(learned[old:]), " ".join([self._say("Earlier:"), *learned[:old]])]

    def _what_to_do(self, on_panel: bool) -> Iterator[_Part]:
        roster, view, secrets = self._roster, self._view, self._secrets
        if view.phase is not Phase.NIGHT:
            yield _Part(secrets.vote and vote_echo(roster, view, secrets.vote))
            return
        if secrets.later and (secrets.final or not secrets.question):
            yield _Part(self._waking(secrets.later))
        echo = choice_echo(roster, view, secrets, on_panel=on_panel)
        yield _Part(passing(echo) if on_panel else echo, rank=2 if secrets.final else 0)

    def _waking(self, later: int) -> str:
        """In which round the player wakes, counted as the headings do: from 1 again after dusk.

        It does not promise a question, since that may depend on what others do first.
        """
        say, view = self._say, self._view
        number, count = view.place_of_round(later)
        if view.dusk == view.rounds[later - 1].dusk:
            return say("You wake in round {round}.", round=number)
        if count == 1:
            return say("You wake after dusk.")
        return say("You wake in round {round} of the night.", round=number)

    def _how_to_win(self) -> str:
        known_role = None if self._lost_track else self.role
        if overriding := overriding_win(self._say, known_role, self._setup):
            return overriding
        if self._mark and self._mark.win:
            return self._say(self._mark.win)
        if self._lost_track:
            return self._say("You win with the team of your new card.")
        if self.role.copies and self.role is not self._dealt:
            return self._say("You win as the role that your new card copied, if it copied any.")
        return how_to_win(self._say, self.role, self._setup)

    def _own_omens(self) -> Iterator[ToldOmen]:
        """What was announced of their own card's omen, and by day any omen that bears on them."""
        view = self._view
        for omen in omens_of(self._roster, view):
            is_reply = omen.key == self._dealt.id and omen.key in announced_keys(view)
            if is_reply or (view.phase is not Phase.NIGHT and self._me in omen.line.concerns):
                yield omen

    def _is_left_idle(self) -> bool:
        """Whether their card only ever follows an omen, and tonight's gives it no legal choice."""
        secrets, steps = self._secrets, self._dealt.having(Step)
        if not steps or not all(step.omen for step in steps) or secrets.question or secrets.later:
            return False
        marks = self._view.rules.marks
        if any(marks[look.mark].sleeps for look in only(CheckedMark, secrets.notes)):
            return False
        # A step that asks nothing may yet show a card when its round ends.
        forms = (step.under(self._view.omens) for step in steps)
        if self._view.phase is Phase.NIGHT and any(form and not form.asks for form in forms):
            return False
        return not self._own_turns()

    def _own_turns(self) -> list[NightAction]:
        """Their own actions, but for those that come to a player whatever their card."""
        notes = self._before_late_omens()
        return [
            note
            for note, following in zip_longest(notes, notes[1:])
            if note.by == self._me
            and not isinstance(note, CheckedMark | Pointed)
            and not isinstance(following, Pointed)
        ]

    def _before_late_omens(self) -> tuple[NightAction, ...]:
        in_play = self._view.rules.in_play(frozenset(self._view.deck))
        return in_play.before_late_omens(self._secrets.notes)

    def _speaks_for_itself(self) -> bool:
        """Whether its question, or what it has done, already shows what the card does."""
        question = self._secrets.question
        for_anyone = {name for step in self._view.rules.steps if step.common for name in step.asks}
        if question and question.prompt not in for_anyone:
            return True
        shows = {name for step in self._dealt.having(Step) for name in step.shows}
        return any(
            note.shown_as in shows
            if isinstance(note, Met)
            else note.at or isinstance(note, Learned)
            for note in self._own_turns()
        )

    def _asks_twice(self) -> bool:
        forms = (step.under(self._view.omens) for step in self._dealt.having(Step))
        return sum(form.question_count(self._view.settings) for form in forms if form) > 1

    def _may_have_moved(self) -> bool:
        """Whether a card of the deck could have moved theirs after they last saw it."""
        rules, notes, earlier = self._view.rules, self._secrets.notes, self._before_late_omens()
        if self._lost_track or self._sees_own_card(notes[len(earlier) :]):
            return False
        copied = (rules.roles[copy.role] for copy in only(Copied, notes))
        later = [s for role in copied for s in role.having(Step) if s.copy is not Copy.AT_ONCE]
        since = -inf
        if self._sees_own_card(earlier):
            since = max(step.order for step in (*self._dealt.having(Step), *later))
        movers = (rules.roles[card] for card in self._view.deck if card != self._dealt.id)
        return any(
            role.moves_players_cards and step.order > since
            for role in movers
            for step in role.having(Step)
        )

    def _sees_own_card(self, notes: Iterable[NightAction]) -> bool:
        return any(look.place == self._me for look in only(Looked, notes))
