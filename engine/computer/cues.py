"""When a computer speaks. Only public facts and its character decide that, and never its card.

A computer that has a cue always says something, so neither a line nor a silence gives it away.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from random import Random
from typing import Literal, NamedTuple

from engine.computer.board import moves, swapped_pair, witnesses_of
from engine.computer.characters import character_of
from engine.computer.hearing import (
    clashes_in,
    hearing_of,
    news_in,
    silenced_in,
    silent_in,
    stories_in,
)
from engine.computer.intentions import standing_intention
from engine.computer.owed import replies_owed
from engine.computer.remarks import asks_for_story, is_follow_up
from engine.game.limits import COMMANDS_PER_PERIOD
from engine.game.statements import Statement
from engine.game.view import View
from engine.places import Player
from engine.settings import MINUTE, SECOND
from engine.stories.contradictions import Contradiction
from engine.stories.outlines import kinds_told_by

MOST_LINES = COMMANDS_PER_PERIOD // 2
"""How many lines a computer says in a day, apart from its replies to people."""
MOST_INTENTIONS = 5
# Computers speak in bursts: their stories, then their doubts, then their votes. These are the
# seconds of quiet before each, in a day of at least the full length.
BEFORE_STORIES = 6
BEFORE_DOUBTS = 14
BEFORE_VOTES = 16
FULL_DAY = 2 * MINUTE
AFTER_A_PERSON = SECOND
BEAT = 20
"""Milliseconds of pause for each unit of a cue's rank, which put the lines of a burst in order."""

# The ranks of cues. The lowest goes first.
_CLAIM_WHEN_ASKED = 1
_ANSWER = 1.5
_CLAIM = 2
_ANSWER_FOR_THE_TABLE = 2.7
"""An opinion, or an answer to a question for everyone, waits for the stories of its burst."""
_CHALLENGE = 2.8
_REACT_FOR_ITSELF = 3
_INTEND_IN_TURN = 4
"""Once a computer has named its vote, the others follow at once."""
_REACT_FOR_ALL = 4.5
_READY = 5
_PRESS_THE_SILENT = 8
_FOLLOW_UP = 11
_INTEND = 13
_CLAIMS_PER_RANK = 20
"""More than any table has seats, so that the claims are in order and all come before the rest."""


class Cue(NamedTuple):
    """
    | kind      | the computer is to                                       |
    | answer    | reply to what it has `heard`                             |
    | claim     | tell its story, to `other` if they asked                 |
    | challenge | point out `clash`                                        |
    | react     | say what it makes of the story of `other`                |
    | press     | ask `other` for a story, or for the rest of one          |
    | follow_up | stand by the swap that it claimed, or correct it         |
    | intend    | name its vote                                            |
    | ready     | tell the table that it is ready                          |
    """

    rank: float
    kind: Literal["answer", "claim", "challenge", "react", "press", "follow_up", "intend", "ready"]
    other: Player = ""
    clash: Contradiction | None = None
    heard: Statement | None = None
    quiet: int = 0
    """The seconds that it waits, if it would open a burst."""


def cues_of(view: View) -> Mapping[Player, Cue]:
    """Each computer's most pressing cue by day. No secret in the view is read."""
    return _cues_at(_ViewKey(view._replace(secrets=None)))


def cue_of(view: View, player: Player) -> Cue | None:
    return cues_of(view).get(player)


class _ViewKey(NamedTuple):
    """The table's view as a key for a cache."""

    view: View

    def __hash__(self) -> int:
        return hash((self.view.commitment, len(self.view.statements)))


@lru_cache(maxsize=256)
def _cues_at(key: _ViewKey) -> dict[Player, Cue]:
    """Kept, since every computer at a table asks after each statement."""
    floor, cues = _Floor(key.view), {}
    for player in key.view.computers:
        if cue := min(floor.cues(player), key=lambda cue: cue.rank, default=None):
            cues[player] = cue
    return cues


def pause_of(view: View, cue: Cue) -> int:
    beat = round(cue.rank * BEAT)
    if _people_are_ready(view):
        return beat
    pace = min(1, view.length / FULL_DAY)
    if view.reminded:
        pace /= 2
    after_person = view.statements and view.statements[-1].player not in view.computers
    return beat + max(round(cue.quiet * SECOND * pace), AFTER_A_PERSON if after_person else 0)


def _people_are_ready(view: View) -> bool:
    """Whether there are people, and all of them are ready to vote."""
    waited_for = set(view.waiting_for).difference(view.computers)
    return bool(view.people) and not waited_for


class _Floor:
    """The state of the discussion."""

    def __init__(self, view: View) -> None:
        self._view, self._said = view, view.statements
        self._hearing = hearing_of(view)
        self._stories = stories_in(self._hearing)
        self._news = {p: at for p, at in news_in(self._said).items() if p in self._stories}
        self._lines: dict[Player, list[int]] = {player: [] for player in view.players}
        self._addressed: dict[Player | None, list[int]] = {}
        self._owed = replies_owed(view)
        for index, said in enumerate(self._said):
            if not said.reply or said.kind == "intend":
                self._lines[said.player].append(index)
            by_person = said.player not in view.computers
            if by_person and view.rules.converses:
                continue  # `replies_owed` deals with it.
            if said.kind in ("ask", "accuse") or (said.kind == "intend" and by_person):
                self._addressed.setdefault(said.target, []).append(index)
        self._speakers = [player for player in view.computers if player in self._stories]
        self._silenced = silenced_in(view)
        self._people_are_ready = _people_are_ready(view)
        unprompted = [s for s in self._said if s.player in view.computers and not s.reply]
        self._voting = any(said.kind == "intend" for said in unprompted)
        doubting = self._voting or any(map(_opens_doubts, unprompted))
        self._before_doubts = 0 if doubting else BEFORE_DOUBTS
        self._shared: dict[Player, Cue] = {}
        if not self._people_are_ready:
            for speaker, cue in self._shared_cues():
                self._shared.setdefault(speaker, cue)
        self._order = _order_of_claims(view)

    def cues(self, me: Player) -> Iterator[Cue]:
        view, character = self._view, character_of(self._view.computers, me)
        if me in self._silenced:
            if me in view.waiting_for:
                yield Cue(_READY, "ready")
            return
        lines, slow = self._lines[me], 1 - character.talkative
        last = lines[-1] if lines else -1
        talks = view.rules.has_remarks and len(lines) < MOST_LINES
        heard = self._owed.get(me)
        addressed = self._addressed.get(me)
        if not heard and talks and addressed and addressed[-1] > last:
            heard = self._said[addressed[-1]]
        if me not in self._stories:
            if heard:
                yield Cue(_CLAIM_WHEN_ASKED, "claim", heard.player if asks_for_story(heard) else "")
            quiet = 0 if self._speakers else BEFORE_STORIES
            yield Cue(_CLAIM + self._order.index(me) / _CLAIMS_PER_RANK, "claim", quiet=quiet)
            return
        if heard:
            rank = _ANSWER if heard.target == me else _ANSWER_FOR_THE_TABLE
            yield Cue(rank, "answer", heard=heard)
        named = [index for index in lines if self._said[index].kind == "intend"]
        if me in view.waiting_for and (named or not talks):
            yield Cue(_READY, "ready")
        if not talks:
            return
        if me in self._shared:
            yield self._shared[me]
        for other, told_at in self._news.items():
            if told_at > last and self._concerns(other, me) and not self._people_are_ready:
                yield Cue(_REACT_FOR_ITSELF + slow, "react", other)
        vote_stands = named and standing_intention(self._said, me, view.computers)
        if swapped_pair(self._stories[me]) and not self._has_followed_up(me, self._news[me]):
            yield Cue(_FOLLOW_UP, "follow_up", quiet=self._before_doubts)
        elif not vote_stands and len(named) < MOST_INTENTIONS:
            latest = self._said[-1]
            going_round = latest.kind == "intend" and latest.player in view.computers
            rank = (_INTEND_IN_TURN if going_round and self._voting else _INTEND) - character.bold
            yield Cue(rank, "intend", quiet=0 if self._voting else BEFORE_VOTES)

    def _concerns(self, teller: Player, me: Player) -> bool:
        moved = moves(self._stories[teller], me, self._hearing.announcements)
        return teller != me and (moved or teller in witnesses_of(self._stories, me))

    def _has_followed_up(self, me: Player, told_at: int) -> bool:
        return any(is_follow_up(self._said[index]) for index in self._lines[me] if index >= told_at)

    def _shared_cues(self) -> Iterator[tuple[Player, Cue]]:
        """What one computer says for all, the most pressing first."""
        if not self._speakers or not self._view.rules.has_remarks:
            return
        for clash in clashes_in(self._hearing):
            if speaker := self._challenger(clash):
                yield speaker, Cue(_CHALLENGE, "challenge", clash=clash)
        for person in self._hearing.people:
            told_at = self._news.get(person)
            if told_at is None or self._was_taken_up(person, told_at):
                continue
            if not self._said[told_at].overheard or len(self._hearing.people) == 1:
                vague = self._is_vague(person) and not self._was_asked(person)
                yield (
                    self._next_speaker(),
                    Cue(_REACT_FOR_ALL, "press" if vague else "react", person),
                )
        for account in self._hearing.accounts:
            teller = account.player
            is_news = account.changed and teller in self._speakers and len(self._speakers) > 1
            if is_news and not self._was_taken_up(teller, self._news[teller]):
                yield self._next_speaker(besides=teller), Cue(_REACT_FOR_ALL, "react", teller)
        for player in silent_in(self._view):
            if not self._was_asked(player):
                yield (
                    self._next_speaker(),
                    Cue(_PRESS_THE_SILENT, "press", player, quiet=self._before_doubts),
                )

    def _challenger(self, clash: Contradiction) -> Player | None:
        """A computer that is party to it if there is one, unless it has been pointed out."""
        since = max((self._news[player] for player in clash.players), default=None)
        if since is None or any(
            said.kind in ("accuse", "deny") and said.target in clash.players
            for said in self._said[since:]
            if said.player in self._view.computers
        ):
            return None
        parties = [player for player in clash.players if player in self._speakers]
        if parties and len(clash.players) > 1:
            return min(parties, key=self._news.__getitem__)
        return self._next_speaker() if self._next_speaker() not in parties else None

    def _next_speaker(self, besides: Player = "") -> Player:
        """Whoever has said the least for their character."""
        computers = self._view.computers
        return min(
            self._speakers,
            key=lambda player: (
                player == besides,
                len(self._lines[player]) / character_of(computers, player).talkative,
            ),
        )

    def _was_taken_up(self, person: Player, told_at: int) -> bool:
        return any(
            said.player in self._view.computers
            and person in (said.target, said.reason and said.reason.player)
            for said in self._said[told_at:]
        )

    def _was_asked(self, player: Player) -> bool:
        return any(self._said[index].kind == "ask" for index in self._addressed.get(player, ()))

    def _is_vague(self, player: Player) -> bool:
        story = self._stories[player]
        return not story.details and bool(kinds_told_by(self._hearing.lineup, story.role))


def _order_of_claims(view: View) -> list[Player]:
    """It differs from game to game. The bold tend to go first, which gives their baits a chance."""
    random = Random(view.commitment)
    return sorted(
        view.computers, key=lambda p: random.random() - character_of(view.computers, p).bold
    )


def _opens_doubts(said: Statement) -> bool:
    return is_follow_up(said) or bool(said.reason and said.reason.kind == "silent")
