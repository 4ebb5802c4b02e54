"""The nights that may have happened, each weighed by how well it fits notes and claims."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import NamedTuple

from engine.computer.choices import answer_among, any_answer, with_draw
from engine.computer.deals import Walk
from engine.computer.habits import habits_of
from engine.computer.hints import hints_from_announcements, hints_from_claim, hints_from_notes
from engine.computer.notes import actions_by_player
from engine.computer.testimony import Testimony
from engine.game.view import View
from engine.night.actions import UNKNOWN, Answered, Gave, How, known_to, only
from engine.night.night import Night
from engine.night.questions import Ask, fits
from engine.places import Place, Places, Player

# A night that contradicts a note still counts for a trifle, so that there is always a best guess.
MISFIT = 1e-4
PERSON_PASSES = 0.15
STEPS_PER_CARD = 3
MOST_NIGHTS_PER_DEAL = 4


class World(NamedTuple):
    weight: float
    dealt: Mapping[Place, str]
    night: Night


def chance_that(worlds: Iterable[World], holds: Callable[[World], float]) -> float:
    return sum(world.weight * holds(world) for world in worlds)


def imagine(view: View, draws: int, random: Random) -> list[World]:
    """At most `draws` nights, with weights that add up to 1. With no hand, as the table sees it."""
    evidence = _Evidence(view, random)
    places, cards = list(view.players + view.center), list(view.deck)
    template = dict.fromkeys(places, UNKNOWN)
    for extra in view.rules.extra_center(view.deck):
        template[places.pop()] = extra
    hints = list(hints_from_announcements(view))
    if secrets := view.secrets:
        template[secrets.player] = secrets.card
        places.remove(secrets.player)
        cards.remove(secrets.card)
        hints += hints_from_notes(view, secrets, evidence.habits)
    for testimony in evidence.testimonies.values():
        hints += hints_from_claim(view, testimony, evidence.habits)

    walk = Walk(tuple(places), tuple(cards), hints)
    worlds = []
    for deal, visits in walk.visits(draws, STEPS_PER_CARD * len(cards), random).items():
        dealt = template | dict(zip(places, deal, strict=True))
        nights = min(visits, MOST_NIGHTS_PER_DEAL)
        # Dividing by the walk's rough fit leaves only the played night to judge the deal.
        share = visits / nights / walk.fit(deal)
        for _ in range(nights):
            night = view.rules.play_night(view.players, dealt, view.settings, evidence.answer)
            worlds.append(World(share * evidence.fit(night), dealt, night))
    total = sum(world.weight for world in worlds)
    return [World(weight / total, dealt, night) for weight, dealt, night in worlds]


class _Evidence:
    def __init__(self, view: View, random: Random) -> None:
        self._view = view
        self._random = random
        self._me = view.secrets.player if view.secrets else None
        notes = view.secrets.notes if view.secrets else view.announcements
        self._notes = frozenset(notes)
        self._my_answers = list(only(Answered, notes))
        self._traces = [note for note in notes if note.by == UNKNOWN]
        self._gifts = {gift.at: gift.artifact for gift in only(Gave, notes)}
        self.habits = habits_of(view.rules, view.deck, view.settings)
        self.testimonies = {
            player: Testimony(view, player, self.habits)
            for player in view.claims
            if player != self._me
        }

    def fit(self, night: Night) -> float:
        fit = MISFIT ** len(self._notes.symmetric_difference(known_to(self._me, night.actions)))
        actions = actions_by_player(night)
        for player, testimony in self.testimonies.items():
            fit *= testimony.likelihood(night.dealt[player].id, actions[player])
        return fit

    def answer(self, night: Night, player: Player, ask: Ask) -> tuple[Places, How]:
        """As the player is known or said to have answered, or else at random."""
        places, how = self._answer(night, player, ask)
        if ask.draws and (gift := self._gifts.get(places)) in ask.draws:
            return (*places, gift), how
        return with_draw(ask, places, self._random), how

    def _answer(self, night: Night, player: Player, ask: Ask) -> tuple[Places, How]:
        if player == self._me:
            asked = len(list(only(Answered, night.actions, player)))
            for note in self._my_answers[asked : asked + 1]:
                if fits(ask.options, note.at) or (ask.optional and not note.at):
                    return note.at, note.how
        if places := self._as_claimed(night, player, ask) or self._as_traced(night, ask):
            return places, "chose"
        may_pass = ask.optional and player not in self._view.computers
        if may_pass and self._random.random() < PERSON_PASSES:
            return (), "passed"
        return any_answer(ask.options, self._random), "chose"

    def _as_claimed(self, night: Night, player: Player, ask: Ask) -> Places:
        testimony = self.testimonies.get(player)
        roles = night.dealt[player].id, night.acting[player].id
        if not testimony or testimony.story.role not in roles:
            return ()
        # A story names each place once, in the order in which they came up.
        named = list(dict.fromkeys(testimony.story.places))
        used = {place for action in night.actions if action.by == player for place in action.at}
        if answer := answer_among(ask.options, [place for place in named if place not in used]):
            return answer
        return answer_among(ask.options, named[::-1]) if testimony.complete else ()

    def _as_traced(self, night: Night, ask: Ask) -> Places:
        """An answer that would leave a shield, a tap or the like where one was found."""
        for trace in self._traces:
            if (
                (ask.prompt, type(trace)) in self.habits.effects
                and fits(ask.options, trace.at)
                and not any(done.at == trace.at for done in only(type(trace), night.actions))
            ):
                return trace.at
        return ()
