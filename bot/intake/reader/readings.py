"""The stories that one run of tokens can be read as."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple

from bot.intake.reader.clauses import Clause, Doubt, clauses
from bot.intake.reader.doubts import WHY, Why, undermines
from bot.intake.reader.mentions import Mentions
from bot.intake.reader.tags import EDGE, Tag, Token, first, kinds_of, tags_of
from engine.game.claims import OWN, SEEING, SOMEONE, Kind, Story
from engine.places import Player
from engine.stories.fitting import Fit, Mention, fit
from engine.stories.outlines import kinds_told_by, outlines
from engine.stories.telling import Lineup

_LATER = Tag.NOW | Tag.STILL | Tag.GOT
"""A role that is said so may not be the one that was dealt."""
_MOST_ROLES_NAMED = 8


class Readings(NamedTuple):
    stories: list[Story]
    why: Why | None = None
    """None if the words plainly say each of the stories."""


class _Candidate(NamedTuple):
    role: str
    clause: int | None = None
    token: int | None = None
    """Where the role is named, if it is."""


class Reader:
    def __init__(self, lineup: Lineup, speaker: Player, tokens: Sequence[Token], *, command: bool):
        self._lineup, self._speaker, self._command = lineup, speaker, command
        self._tokens, self._tags = tokens, tags_of(tokens)
        self._clauses = clauses(tokens, to_the_table=not command)
        self._plain = {at: each for at, each in enumerate(self._clauses) if not each.doubt}

    def guesses(self) -> list[Story]:
        """What it would say if the unknown words meant nothing."""
        known = [token for token in self._tokens if not token.has(Tag.UNKNOWN)]
        if len(known) == len(self._tokens):
            return []
        return Reader(self._lineup, self._speaker, known, command=self._command).readings().stories

    def is_talk(self) -> bool:
        """Whether nothing in it is worth a question."""
        for clause in self._clauses:
            # In "I fear the wolf", the role is neither the speaker's nor another player's.
            subject = first(clause.tokens, Tag.I | Tag.PLAYER)
            unbound = clause.doubt is Doubt.UNKNOWN_WORDS and not clause.has(Tag.BE)
            about_someone = clause.has(Tag.I | Tag.ME | Tag.PLAYER) and not unbound
            opens = subject.has(Tag.ROLE) and clause.doubt is Doubt.UNKNOWN_WORDS
            if clause.has(Tag.ROLE) and (about_someone or opens or not clause.doubt):
                return False
            if clause.has(Tag.VERB) and clause.has(Tag.PLACE) and clause.has(Tag.I):
                return False
        plain = tags_of(token for clause in self._plain.values() for token in clause.tokens)
        return not (plain & Tag.VERB and plain & Tag.PLACE)

    def readings(self) -> Readings:
        named = [*self._own_roles(_LATER)] or [*self._opening_role()]
        found = self._fits(named) if named else self._unnamed()
        if not found:
            return self._failure(named)
        stories = [each.story for _, each in found]
        doubts = (self._doubt(candidate, each) for candidate, each in found)
        return Readings(stories, next(filter(None, doubts), None))

    def _own_roles(self, unless: Tag) -> Iterator[_Candidate]:
        for at, clause in self._plain.items():
            if clause.own_role is not None and not clause.has(unless):
                yield _Candidate(clause.tokens[clause.own_role].value, at, clause.own_role)

    def _bare_roles(self) -> Iterator[_Candidate]:
        """Roles that are named with nothing said of them, as in "Seer. Ben is a wolf."."""
        for at, clause in self._plain.items():
            for index, token in enumerate(clause.tokens):
                before, after = clause.tokens[:index], clause.tokens[index + 1 :]
                opens = first(before, Tag.ALONE | Tag.PAST | Tag.BE) is EDGE
                described = first(after).has(Tag.BE | Tag.OBJECT) or token.has(Tag.BE | Tag.OBJECT)
                in_a_list = self._command and not clause.has(Tag.TENSE)
                apart = in_a_list or (opens and not (tags_of(before) & Tag.BE and at))
                if token.has(Tag.ROLE) and index != clause.own_role and apart and not described:
                    yield _Candidate(token.value, at, index)

    def _opening_role(self) -> Iterator[_Candidate]:
        for candidate in self._bare_roles():
            assert candidate.clause is not None
            earlier = [t for clause in self._clauses[: candidate.clause] for t in clause.tokens]
            earlier += self._clauses[candidate.clause].tokens[: candidate.token]
            if not tags_of(earlier) & (Tag.NAME | Tag.VERB):
                yield candidate
            return

    def _unnamed(self) -> list[tuple[_Candidate, Fit]]:
        """The role is named in passing, or only its verb gives it away."""
        roles = self._lineup.rules.roles
        implied = [
            _Candidate(role)
            for role in dict.fromkeys(self._lineup.deck)
            if self._tags & Tag.VERB and (self._tags & Tag.COPY or not roles[role].copies)
        ]
        passing = [*self._own_roles(Tag.FILLER), *self._bare_roles()]
        return [
            (candidate, each)
            for candidate, each in self._fits(passing[:_MOST_ROLES_NAMED] + implied)
            if candidate.clause is not None or _is_whole(each.story, self._lineup)
        ]

    def _fits(self, candidates: Sequence[_Candidate]) -> list[tuple[_Candidate, Fit]]:
        found: dict[Story, tuple[_Candidate, Fit]] = {}
        distinct = {(each.role, each.clause is None): each for each in candidates[::-1]}
        for candidate in (each for each in candidates if each in distinct.values()):
            for each in self._fit(candidate):
                found.setdefault(each.story, (candidate, each))
        return list(found.values())

    def _fit(self, candidate: _Candidate) -> list[Fit]:
        if candidate.role not in self._lineup.deck:
            return [Fit(Story(role=candidate.role), room=False)] * (candidate.clause is not None)
        kinds = kinds_told_by(self._lineup, candidate.role)
        told = self._told(candidate, kinds)
        if candidate.clause is None and not any(
            kinds_of(c.tags, loose=False) & kinds for c in told
        ):
            return []
        found = self._fit_clauses(candidate, kinds, told)
        # "I'm a Villager, and Ben is a wolf": what the role cannot know is an opinion.
        opinions = [each for each in told if each.is_opinion() and candidate.clause is not None]
        for opinion in opinions[::-1][:2]:
            if found:
                break
            told = [each for each in told if each is not opinion]
            if not kinds.intersection(SEEING) or any(each.has(Tag.VERB) for each in told):
                found = [f for f in self._fit_clauses(candidate, kinds, told) if not f.room]
        return found

    def _fit_clauses(
        self, candidate: _Candidate, kinds: frozenset[Kind], told: list[Clause]
    ) -> list[Fit]:
        alone, idle = self._is_alone(candidate.role, kinds), self._is_idle(kinds)
        for loose in (False, True)[: 1 + (candidate.clause is not None)]:
            mentions = Mentions(self._speaker, kinds, loose=loose).of(told)
            if self._is_unchanged(candidate) and not any(each.face for each in mentions):
                mentions.append(Mention(OWN, candidate.role))
            for passed in (True, False)[not idle :]:
                if found := fit(self._lineup, candidate.role, mentions, alone=alone, idle=passed):
                    return found
        return []

    def _told(self, candidate: _Candidate, kinds: frozenset[Kind]) -> list[Clause]:
        """The plain clauses, without the role's name and what only follows from the role."""
        told = []
        for at, clause in self._plain.items():
            roles, says_own = clause.values(Tag.ROLE), clause.own_role is not None
            if at == candidate.clause:
                tokens = (t for index, t in enumerate(clause.tokens) if index != candidate.token)
                rest = tuple(t for t in tokens if not says_own or not t.has(Tag.NUMBERED))
                told.append(Clause(rest, tags_of(rest), None, None))
            elif self._is_away(clause, kinds):
                continue
            elif roles == [candidate.role] and not clause.has(Tag.VERB):
                # "I'm the Seer, really the Seer", and "Ben is the Robber now".
                repeats = not clause.has(Tag.PLACE | Tag.NOW | Tag.STILL | Tag.GOT | Tag.HE)
                left_there = "take" in kinds and not says_own and clause.has(Tag.BE | Tag.NOW)
                repeats &= says_own and not self._tags & Tag.LOOK
                told += [clause] * (not (repeats or left_there))
            elif not clause.is_about_a_role():
                told.append(clause)
        return told

    def _is_away(self, clause: Clause, kinds: frozenset[Kind]) -> bool:
        """As in "the other Mason is in the center"."""
        in_center = clause.has(Tag.CENTER) and not clause.has(Tag.NUMBERED | Tag.PLAYER | Tag.VERB)
        return in_center and clause.has(Tag.MEET) and not clause.has(Tag.OTHER) and "meet" in kinds

    def _is_alone(self, role: str, kinds: frozenset[Kind]) -> bool:
        if "meet" not in kinds:
            return False
        meetings = {d.what for each in outlines(self._lineup, role) for d in each.details}
        shown = self._lineup.rules.shown_cards
        cards = {card for name in meetings & shown.keys() for card in shown[name]}
        for clause in self._clauses:
            if not clause.doubt and clause.has(Tag.ALONE):
                return True
            if self._is_away(clause, kinds) and not clause.has(Tag.NOT | Tag.SAID | Tag.ASK):
                return True
            if clause.doubt is Doubt.NEGATED and clause.own_role is None:
                roles = clause.values(Tag.ROLE)
                nobody = clause.has(Tag.NOTHING) and not kinds.intersection(SEEING)
                company = cards.issuperset(roles) and (roles or clause.has(Tag.MEET) or nobody)
                if company and not clause.has(Tag.PLACE | Tag.HE | Tag.ALONE):
                    return True
        return False

    def _is_idle(self, kinds: frozenset[Kind]) -> bool:
        return "pass" in kinds and any(
            (clause.has(Tag.PASS) and clause.doubt in (None, Doubt.NEGATED))
            or (
                clause.doubt is Doubt.NEGATED
                and kinds & kinds_of(clause.tags, loose=False)
                and not clause.has(Tag.NAME | Tag.HE | Tag.ME | Tag.UNKNOWN | Tag.MEET)
            )
            for clause in self._clauses
        )

    def _is_unchanged(self, candidate: _Candidate) -> bool:
        """Whether a role that looks at its own card says that it was still the same."""
        details = (d for each in outlines(self._lineup, candidate.role) for d in each.details)
        looks = candidate.role not in self._copiers() and any(
            d.at == (OWN,) and d.face for d in details
        )
        return looks and any(each.has(Tag.SAME | Tag.STILL) for each in self._plain.values())

    def _copiers(self) -> list[str]:
        return [role for role in self._lineup.deck if self._lineup.rules.roles[role].copies]

    def _doubt(self, candidate: _Candidate, found: Fit) -> Why | None:
        # "I lied" before a story takes back an earlier one.
        if tags_of(dropwhile(lambda token: not token.has(Tag.NAME), self._tokens)) & Tag.RETRACT:
            return Why.UNSURE
        for at, clause in enumerate(self._clauses):
            if at != candidate.clause and undermines(clause, found, self._clauses[:at]):
                return WHY[clause.doubt] if clause.doubt else Why.DOES_NOT_FIT
        story, verbs = found.story, self._tags & Tag.VERB
        # "I'm the Robber. Ben is a wolf."
        took = any(detail.kind == "take" and detail.face for detail in story.details)
        opinions = [each for each in self._plain.values() if each.is_opinion()]
        if took and not verbs and any(c.has(Tag.BE) and not c.has(Tag.PAST) for c in opinions):
            return Why.AMBIGUOUS
        # "I'm a wolf hunter."
        loose_face = story.faces and not story.places and (self._tags & Tag.I or not self._command)
        explained = self._tags & (Tag.CENTER | Tag.PAST | Tag.NOW | Tag.GOT | Tag.STILL | Tag.SAME)
        if loose_face and not (verbs or explained or self._tags & (Tag.ME | Tag.CARD)):
            return Why.AMBIGUOUS
        if candidate.clause is None:
            mine = self._command or self._tags & (Tag.I | Tag.PAST | Tag.SWAP | Tag.ROB)
            return None if mine else Why.NO_ROLE
        clause = self._clauses[candidate.clause]
        if candidate.token != clause.own_role:
            return self._doubt_of_bare_role(candidate, clause, story)
        # What somebody is now need not be what they were dealt.
        now = clause.has(Tag.NOW | Tag.STILL) and not self._is_unchanged(candidate)
        others = [*self._own_roles(_LATER)]
        twice = len({each.role for each in others}) > 1 and not verbs and not clause.has(Tag.PAST)
        return Why.AMBIGUOUS if twice or (now and not (verbs and story.details)) else None

    def _doubt_of_bare_role(
        self, candidate: _Candidate, clause: Clause, story: Story
    ) -> Why | None:
        """Without "I am", a role's name may as well be said of somebody else."""
        opens = candidate in self._opening_role()
        first_person = self._tags & (Tag.I | Tag.ME)
        if clause.has(Tag.UNKNOWN) or (
            clause.has(Tag.THE) and clause.has(Tag.VERB) and not clause.has(Tag.I)
        ):
            return Why.ACCUSATION
        if not self._command and clause.is_about_a_role():
            return Why.ACCUSATION
        # "Robber, stole my card."
        if not story.details and self._tags & (Tag.I | Tag.ME) == Tag.ME and self._tags & Tag.ROB:
            return Why.ACCUSATION
        if not story.details or story.faces or self._tags & (Tag.VERB | Tag.ALONE | Tag.PASS):
            about_a_player = not opens and not self._tags & Tag.VERB and not story.faces
            return Why.ACCUSATION if about_a_player and self._tags & Tag.PLAYER else None
        if not story.places:
            return Why.ACCUSATION if self._tags & Tag.CENTER and not self._tags & Tag.MEET else None
        # "Minion. The wolves are Ana and Ben."
        points_out = clause.tags & ~(Tag.BE | Tag.PAST) == Tag.ROLE and any(
            each.is_opinion() and story.role not in each.values(Tag.ROLE)
            for each in self._plain.values()
        )
        with_company = (self._tags & (Tag.WITH | Tag.MEET) or points_out) and opens
        listed = len(story.places) > 1 and self._lineup.rules.roles[story.role].innocent
        numbered = (
            opens and not self._tags & Tag.PLAYER and self._lineup.rules.roles[story.role].innocent
        )
        plain = (opens and (self._command or first_person)) or with_company or listed or numbered
        return None if plain else Why.ACCUSATION

    def _failure(self, named: Sequence[_Candidate]) -> Readings:
        """Why nothing fits, with the stories that may have been meant."""
        guesses = [Story(role=each.role) for each in named]
        if named:
            implied = [each.story for _, each in self._unnamed()]
            several = len({each.role for each in named}) > 1
            return Readings(implied + guesses, Why.AMBIGUOUS if several else Why.DOES_NOT_FIT)
        for clause in self._clauses:
            if clause.doubt and clause.has(Tag.ROLE | Tag.VERB):
                if (
                    clause.doubt is not Doubt.NEGATED
                    and clause.has(Tag.I)
                    and not clause.has(Tag.PLAYER)
                ):
                    guesses = [Story(role=role) for role in clause.values(Tag.ROLE)]
                return Readings(guesses, WHY[clause.doubt])
        told = list(self._plain.values())
        for role in dict.fromkeys(self._lineup.deck):
            if role not in self._copiers() and self._tags & Tag.PLACE:
                kinds = kinds_told_by(self._lineup, role)
                found = self._fit_clauses(_Candidate(role), kinds, told)
                guesses += [each.story for each in found if each.story.details]
        accuses = any(clause.is_opinion() for clause in told)
        return Readings(guesses, Why.ACCUSATION if accuses else Why.NO_ROLE)


def _is_whole(story: Story, lineup: Lineup) -> bool:
    """Whether it says enough to give its role away."""
    only_card = lineup.cards.count(story.role) == 1
    return (
        bool(story.details)
        and not any(SOMEONE in d.at or d.kind == "pass" for d in story.details)
        and not any(d.kind == "look" and not d.face for d in story.details)
        and not any(only_card and d.face == story.role and OWN not in d.at for d in story.details)
    )
