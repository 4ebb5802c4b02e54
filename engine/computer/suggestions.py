"""The stories that a person is offered by day: the truth, and lies that suit their seat.

Each is told by `_told`, from a real night or an imagined one, so its form shows nothing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from random import Random
from typing import NamedTuple

from engine.computer.discretion import (
    admits_guilt,
    allies_of,
    blamed_by,
    is_damning,
)
from engine.computer.endings import LIKELY, endings_of, wins_if_killed
from engine.computer.habits import any_deal
from engine.computer.hearing import hearing_of
from engine.computer.lies import betrays, chance_to_stand, denies_the_table, night_as, spare_cards
from engine.computer.notes import Memory, knowledge_tonight
from engine.computer.tonight import is_guilty, tonight_of
from engine.computer.worlds import World, private_worlds
from engine.game.claims import MOVING, OWN, SOMEONE, Detail, Story, details_of, is_true
from engine.game.view import View
from engine.night.actions import Answered, CheckedMark, Met, NightAction, known_to, only
from engine.night.night import Night
from engine.places import CENTER, Player
from engine.stories.contradictions import contradictions
from engine.stories.fitting import detailed
from engine.stories.telling import Lineup, with_mark
from engine.teams import Goal

MOST_LIES = 6
"""After so many taps, the lies come round again."""
MOST_DRAFTS = 48
PASSES = 0.1
"""People pass, so lies must too, or a pass would prove a story true."""
HALF = 0.5
UNLIKELY = 0.01
"""The weight of a lie that will hardly serve, but may be all that there is."""


def truth(view: View) -> Story:
    """The player's night, with no ally named."""
    memory = _memory(view)
    return _told(Lineup.of(view), memory.player, memory.card, memory.notes)


def bluff(view: View, number: int) -> Story:
    """A lie for this seat. `number` counts the taps from 0, and the best lie comes first."""
    lies = _Liar(view).lies()
    return lies[number % len(lies)]


def confesses(view: View, story: Story) -> bool:
    """Whether a story admits to a card or a mark outside the village, dealt or acquired."""
    lineup = Lineup.of(view)
    return admits_guilt(lineup, detailed(lineup, _memory(view).player, story))


def _memory(view: View) -> Memory:
    if view.secrets is None:
        raise ValueError("only a seated player has a story")
    return Memory.of(view.secrets)._replace(key=view.secrets.story_key)


def _told(lineup: Lineup, me: Player, card: str, notes: Sequence[NightAction]) -> Story:
    allies = allies_of(lineup, me, card, notes)
    details = [
        detail._replace(at=tuple(SOMEONE if place in allies else place for place in detail.at))
        for detail in _in_order(lineup, me, notes)
        if detail.kind != "meet" or allies.isdisjoint(detail.at)
    ]
    return with_mark(lineup, Story.of(card, details), _own_mark(lineup, notes))


def _in_order(lineup: Lineup, me: Player, notes: Sequence[NightAction]) -> Iterator[Detail]:
    """Their details in a fixed order, or the order of two taps would show that a night is real."""
    rank = (*lineup.players, OWN, *CENTER).index
    answers = [answer.places for answer in only(Answered, notes) if len(answer.places) > 1]

    def chosen_together(detail: Detail) -> object:
        if detail.kind == "look":
            return next((places for places in answers if detail.at[0] in places), detail)
        return detail.what if detail.kind == "mark" else detail

    for _, group in groupby(details_of(me, notes), chosen_together):
        for detail in sorted(group, key=lambda each: each.at):
            if detail.kind == "take" and not detail.what and detail.at[0] not in CENTER:
                yield Detail("swap", (*detail.at, OWN))
            elif detail.kind in ("swap", "swap_marks") and set(CENTER).isdisjoint(detail.at):
                yield detail._replace(at=tuple(sorted(detail.at, key=rank)))
            else:
                yield detail


def _own_mark(lineup: Lineup, notes: Sequence[NightAction]) -> Detail | None:
    common = {name for step in lineup.in_play.steps if step.common for name in step.shows}
    met = tuple(at for note in only(Met, notes) if note.shown_as in common for at in note.at)
    return next((Detail("own_mark", met, note.mark) for note in only(CheckedMark, notes)), None)


class _Flaws(NamedTuple):
    """What can be wrong with a lie, the worst first."""

    is_true: bool = False
    betrays: bool = False
    confesses: bool = False
    clashes: bool = False
    harms: bool = False
    """It comes from one of the village, and keeps their role or blames somebody."""


class _Draft(NamedTuple):
    story: Story
    flaws: _Flaws
    worth: float


class _Liar:
    def __init__(self, view: View) -> None:
        self._view, self._lineup, self._memory = view, Lineup.of(view), _memory(view)
        me, card, notes, key = self._memory
        self._me, self._random = me, Random(f"{key}:bluff")
        self._worlds = private_worlds(hearing_of(view), self._memory)
        self._spare = [spare_cards(view, me, world) for world in self._worlds]
        self._allies = allies_of(self._lineup, me, card, notes)
        self._tonight = tonight_of(self._lineup)
        role = knowledge_tonight(self._lineup, me, card, notes).role or self._tonight.roles[card]
        self._innocent = role.innocent
        self._courts_death = (
            is_guilty(role)
            and not role.monster
            and wins_if_killed(me, me, endings_of(view.rules, self._worlds)) > LIKELY
        )
        self._wants_catching = self._courts_death and role.team.goal is Goal.OWN
        self._others = {player: story for player, story in view.claims.items() if player != me}
        # A lie should keep the mark that they really have, since whoever gave it knows it.
        self._safe_mark = _own_mark(self._lineup, [self._washed(note) for note in notes])

    def lies(self) -> list[Story]:
        """Those with the least wrong with them, the best first."""
        drafts: dict[Story, _Draft] = {}
        for number, card in enumerate(self._cards_to_try()):
            sound = [draft for draft in drafts.values() if not any(draft.flaws)]
            desperate = number >= MOST_DRAFTS // 2
            if len(sound) == MOST_LIES or (desperate and len(sound) > 1):
                break
            if draft := self._draft(card, drafts, anyhow=desperate):
                drafts[draft.story] = draft
        least = min(draft.flaws for draft in drafts.values())
        best = [draft for draft in drafts.values() if draft.flaws == least]
        return [draft.story for draft in sorted(best, key=lambda draft: -draft.worth)]

    def _cards_to_try(self) -> list[str]:
        """The promising cards in turn, again and again, and at last the rest of the deck."""
        deck = self._view.deck
        claimed = [story.role for story in self._others.values()]
        cards = sorted(dict.fromkeys(deck), key=self._appeal, reverse=True)
        village = [card for card in cards if not self._tonight.is_guilty(card)]
        unclaimed = [card for card in village if claimed.count(card) < deck.count(card)]
        promising = village if self._wants_catching else unclaimed
        return (promising * MOST_DRAFTS)[:MOST_DRAFTS] + village * 2 + cards

    def _appeal(self, card: str) -> float:
        """A card that is spare hides a player, and one that is taken gets them caught."""
        spare = sum(world.weight for world in self._where_spare(card))
        return UNLIKELY + (1 - spare if self._courts_death else spare)

    def _where_spare(self, card: str) -> list[World]:
        pairs = zip(self._worlds, self._spare, strict=True)
        return [world for world, spare in pairs if card in spare and world.weight]

    def _draft(self, card: str, known: dict[Story, _Draft], *, anyhow: bool) -> _Draft | None:
        """The story of a likely night with this card in hand, or `anyhow` of any night."""
        view, me, random = self._view, self._me, self._random
        worlds = self._where_spare(card) or self._worlds
        setting, rehearsal = random.choices(worlds, [world.weight for world in worlds], k=2)
        if anyhow:
            dealt = any_deal(self._lineup, random)
            traces = tuple(place for trace in view.announcements for place in trace.at)
            places = traces if random.random() < HALF else ()
            night = night_as(view, me, card, places, setting._replace(dealt=dealt), random, HALF)
        else:
            night = night_as(view, me, card, (), setting, random, PASSES)
        notes = [self._washed(note) for note in known_to(me, night.actions)]
        story = _told(self._lineup, me, card, notes)
        if story in known:
            return None
        worth = self._appeal(card)
        if not self._courts_death:
            worth *= chance_to_stand(view, me, story, rehearsal, random)
        if story.own_mark != self._safe_mark:
            worth *= UNLIKELY
        kinds = {detail.kind for detail in story.details}
        if "pass" in kinds or (self._innocent and kinds.intersection(MOVING)):
            worth *= PASSES
        return _Draft(story, self._flaws(story, night), worth)

    def _washed(self, note: NightAction) -> NightAction:
        """A mark that must be hidden is told as the one that everybody starts with."""
        if isinstance(note, CheckedMark) and is_damning(self._view.rules, note.mark):
            return replace(note, mark=self._lineup.marks[0])
        return note

    def _flaws(self, story: Story, night: Night) -> _Flaws:
        view, (me, card, notes, _) = self._view, self._memory
        guilty = admits_guilt(self._lineup, story)
        return _Flaws(
            is_true=is_true(story, me, card, notes, view.rules),
            betrays=betrays(view, self._memory, story, self._worlds)
            or (guilty and not self._allies.isdisjoint(story.places)),
            confesses=guilty,
            clashes=denies_the_table(view, me, night) or self._is_warned_of(story),
            harms=self._innocent and (story.role == card or bool(blamed_by(self._lineup, story))),
        )

    def _is_warned_of(self, story: Story) -> bool:
        if self._wants_catching:
            return False
        lineup, public = self._lineup, self._view.announcements
        before = contradictions(lineup, self._others, public)
        after = contradictions(lineup, {**self._others, self._me: story}, public)
        return not set(before).issuperset(after)
