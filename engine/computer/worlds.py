"""The nights that may have happened, each weighed by how well it fits notes and claims."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from math import prod
from random import Random
from typing import NamedTuple

from engine.computer.board import moves
from engine.computer.choices import answer_among, any_answer, with_draw
from engine.computer.deals import Deals, thinned
from engine.computer.habits import habits_of
from engine.computer.hearing import Hearing, stories_in
from engine.computer.hints import hints_from_announcements, hints_from_claim, hints_from_notes
from engine.computer.levels import as_forgotten, forgets_swap
from engine.computer.notes import Memory, notes_by_player
from engine.computer.testimony import Testimony
from engine.computer.tonight import imagined_night, tonight_of
from engine.game.claims import SOME_CENTER, Story
from engine.night.actions import UNKNOWN, Answered, Gave, How, Moved, known_to, only
from engine.night.night import Night
from engine.night.questions import Ask, fits
from engine.places import CENTER, Place, Places, Player
from engine.role import Role


class Effort(NamedTuple):
    steps: int
    """Of the walk that samples the deals. A step costs far less than playing a night."""
    nights: int
    work: int
    """Long nights are fewer: all of them together cost no more than this. See `Habits.work`."""


PUBLIC_EFFORT = Effort(steps=10_000, nights=80, work=2_600)
PRIVATE_EFFORT = Effort(steps=1_200, nights=20, work=700)
MOST_NIGHTS_PER_DEAL = 8
# The table's worlds serve a player if this many of them, or this share, fit the player's notes.
ENOUGH_WORLDS = 8
ENOUGH_WEIGHT = 0.2
# A night that contradicts a note still counts for a trifle, so that there is always a best guess.
MISFIT = 1e-4
MOST_MISFITS = 20
"""More are not counted, or the weight could round to zero."""
PERSON_PASSES = 0.15
STRAYS = 0.4
"""A Robber who took a wolf may name his true role and a false victim. So in this share of nights,
a player of such a role chooses at random and not as they claim, and the weight allows for that."""


class World(NamedTuple):
    weight: float
    dealt: Mapping[Place, str]
    night: Night
    roles: Mapping[Player, Role]
    """What each player scores as at dawn, on the side that the role has tonight."""
    rebels: frozenset[Player]
    """Who has reason to think that they are not of the village, and so to vote against it."""


def chance_that(worlds: Iterable[World], holds: Callable[[World], bool]) -> float:
    return sum(world.weight for world in worlds if holds(world))


def suspicion_in(worlds: list[World]) -> dict[Player, float]:
    """Each player's chance of being a monster."""
    suspicion = dict.fromkeys(worlds[0].night.seats, 0.0)
    for world in worlds:
        for player, role in world.roles.items():
            if role.monster:
                suspicion[player] += world.weight
    return suspicion


@lru_cache(maxsize=64)
def public_worlds(hearing: Hearing) -> list[World]:
    """As the table sees it. The seed is fixed, so every computer imagines the same ones."""
    return imagine(hearing, None, PUBLIC_EFFORT, Random("the table"))


@lru_cache(maxsize=16)
def private_worlds(hearing: Hearing, memory: Memory) -> list[World]:
    return imagine(hearing, memory, PRIVATE_EFFORT, Random(memory.key))


def worlds_for(hearing: Hearing, memory: Memory) -> list[World]:
    """The table's worlds that fit a player's notes, or the player's own if too few do."""
    me, notes = memory.player, set(memory.notes)
    fitting = [
        world
        for world in public_worlds(hearing)
        if world.dealt[me] == memory.card and notes == set(known_to(me, world.night.actions))
    ]
    weight = sum(world.weight for world in fitting)
    if weight > ENOUGH_WEIGHT or (weight and len(fitting) >= ENOUGH_WORLDS):
        return _normalized(fitting)
    return private_worlds(hearing, memory)


def imagine(hearing: Hearing, memory: Memory | None, effort: Effort, random: Random) -> list[World]:
    """The nights that fit the claims, and one player's notes if given. Weights add up to 1."""
    rules, deck, _, players, _ = lineup = hearing.lineup
    evidence = _Evidence(hearing, memory, random)
    places, cards = list(players + rules.center_places(deck)), list(deck)
    template = dict.fromkeys(places, UNKNOWN)
    for extra in rules.extra_center(deck):
        template[places.pop()] = extra
    hints = list(hints_from_announcements(deck, hearing.announcements))
    if memory:
        template[memory.player] = memory.card
        places.remove(memory.player)
        cards.remove(memory.card)
        hints += hints_from_notes(lineup, memory, evidence.habits)
    for testimony in evidence.testimonies.values():
        hints += hints_from_claim(lineup, testimony, evidence.habits)

    alike = tuple(at for at in places if at in CENTER and at not in evidence.named)
    deals = Deals(tuple(places), tuple(cards), hints, alike)
    most = min(effort.nights, effort.work // evidence.habits.work)
    worlds = []
    for deal, share in thinned(deals.shares(effort.steps, random), most):
        dealt = template | dict(zip(places, deal, strict=True))
        nights = [evidence.play(dealt)]
        if evidence.guessed:
            more = min(int(most * share), MOST_NIGHTS_PER_DEAL) - 1
            nights += [evidence.play(dealt) for _ in range(more)]
        # Dividing by the rough fit leaves only the played night to judge the deal.
        scale = share / len(nights) / deals.fit(deal)
        worlds += [world._replace(weight=scale * world.weight) for world in nights]
    return _normalized(worlds)


def _normalized(worlds: list[World]) -> list[World]:
    total = sum(world.weight for world in worlds)
    return [world._replace(weight=world.weight / total) for world in worlds]


class _Evidence:
    def __init__(self, hearing: Hearing, memory: Memory | None, random: Random) -> None:
        self._lineup = lineup = hearing.lineup
        self._people = hearing.people
        self._random = random
        self._me = memory.player if memory else None
        notes = memory.notes if memory else hearing.announcements
        self._notes = frozenset(notes)
        self._my_answers = list(only(Answered, notes))
        self._traces = [note for note in notes if note.by == UNKNOWN]
        self._gifts = {gift.at: gift.artifact for gift in only(Gave, notes)}
        self.habits = habits_of(lineup)
        self._roles = tonight_of(lineup).roles
        self._late_prompts = {prompt for step in lineup.in_play.late_steps for prompt in step.asks}
        heard = [account for account in hearing.accounts if account.player != self._me]
        self._forgotten = {each.player for each in heard if forgets_swap(lineup, each)}
        accounts = [
            as_forgotten(each) if each.player in self._forgotten else each for each in heard
        ]
        self.testimonies = {
            account.player: Testimony(
                lineup, account, self.habits, account.player in hearing.people
            )
            for account in accounts
        }
        self.named = {place for note in notes for place in note.at}.union(
            *(each.choices + each.late_choices for each in self.testimonies.values())
        )
        self._may_stray = {
            player: each.story.role
            for player, each in self.testimonies.items()
            if each.story and each.choices and self.habits.lies_at_times(each.story.role)
        }
        self._told_of_swap = {
            player
            for teller, story in stories_in(hearing).items()
            for player in lineup.players
            if player != teller
            and teller not in self._forgotten
            and moves(story, player, hearing.announcements)
        }
        self._strays: dict[Player, bool] = {}
        self.guessed = False
        """Whether the last night had a choice that matters, and that nobody has told of."""

    def play(self, dealt: Mapping[Place, str]) -> World:
        lineup = self._lineup
        self._strays = {
            player: self._random.random() < STRAYS
            for player, role in self._may_stray.items()
            if dealt[player] == role
        }
        # An omen can leave a draw secret, or announce what came of a choice that nobody tells of.
        self.guessed = bool(self._strays or lineup.omens)
        seed = str(self._random.random()) if lineup.omens else ""
        night = imagined_night(lineup, dealt, self._answer_with_draw, seed)
        fit, hiding = 1.0, set()
        if self._notes or self.habits.announces:
            known = known_to(self._me, night.actions)
            fit = MISFIT ** min(MOST_MISFITS, len(self._notes.symmetric_difference(known)))
        if lineup.omens:
            fit *= prod(variant.likelihood(night) for variant in lineup.in_play.variants)
        actions = notes_by_player(night)
        for player, testimony in self.testimonies.items():
            truth, lie, hides = testimony.weigh(dealt[player], actions[player])
            if player not in self._strays:
                fit *= truth + lie
            elif self._strays[player]:
                fit *= lie / STRAYS
            else:
                fit *= truth / (1 - STRAYS) + lie * MISFIT
            if hides:
                hiding.add(player)
        roles = {player: self._roles[night.counts_as(player).id] for player in lineup.players}
        rebels = (p for p, role in roles.items() if self._rebels(night, p, role, p in hiding))
        return World(fit, dealt, night, roles, frozenset(rebels))

    def _rebels(self, night: Night, player: Player, role: Role, hides: bool) -> bool:
        """Whether a player who scores as `role` thinks that they are against the village."""
        if player in self._told_of_swap:
            return not role.innocent
        if hides:
            return True
        if role.innocent:
            return False
        # A mark or an artifact is seen by its holder, but a card that comes in the night is not.
        dealt = self._roles[night.dealt[player].id]
        return not (dealt.innocent and role is self._roles[night.held(player).id])

    def _answer_with_draw(self, night: Night, player: Player, ask: Ask) -> tuple[Places, How]:
        places, how = self._answer(night, player, ask)
        if ask.draws and (gift := self._gifts.get(places)) in ask.draws:
            return (*places, gift), how
        if ask.draws:
            self.guessed = True
        return with_draw(ask, places, self._random), how

    def _answer(self, night: Night, player: Player, ask: Ask) -> tuple[Places, How]:
        """As the player is known or said to have answered, or else at random."""
        if player == self._me:
            asked = len(list(only(Answered, night.actions, player)))
            if asked < len(self._my_answers):
                note = self._my_answers[asked]
                if fits(ask.options, note.at) or (ask.optional and not note.at):
                    return note.at, note.how
        if player in self._forgotten and ask.optional:
            return (), "passed"
        story, choices = None, []
        if (testimony := self.testimonies.get(player)) and not self._strays.get(player):
            story, choices = testimony.story, testimony.choices
        if testimony and ask.prompt in self._late_prompts:
            if story and (places := answer_among(ask.options, testimony.late_choices)):
                return places, "chose"
        elif story and story.role in (night.dealt[player].id, night.acting[player].id):
            if ask.optional and self._moved_marks_instead(story, ask):
                return (), "passed"
            if places := self._as_claimed(night, player, ask, choices):
                return places, "chose"
            if ask.optional and any(detail.kind == "pass" for detail in story.details):
                return (), "passed"
            if story.details:
                self.guessed = True
        if self._traces and (places := self._as_traced(night, ask)):
            return places, "chose"
        if ask.prompt in self.habits.upsets:
            self.guessed = True
        if ask.optional and player in self._people and self._random.random() < PERSON_PASSES:
            return (), "passed"
        return any_answer(ask.options, self._random), "chose"

    def _moved_marks_instead(self, story: Story, ask: Ask) -> bool:
        """Whether the question would move cards, where the story tells of a swap of marks."""
        tells_of_marks = any(detail.kind == "swap_marks" for detail in story.details)
        return tells_of_marks and (ask.prompt, Moved) in self.habits.effects

    def _as_claimed(self, night: Night, player: Player, ask: Ask, choices: list[Place]) -> Places:
        if SOME_CENTER in choices:
            choices = choices + self._random.sample(night.center, len(night.center))
        used = {place for done in only(Answered, night.actions, player) for place in done.places}
        named = list(dict.fromkeys(choices))
        fresh = [place for place in named if place not in used]
        return answer_among(ask.options, fresh) or answer_among(ask.options, named[::-1])

    def _as_traced(self, night: Night, ask: Ask) -> Places:
        """An answer that would leave a shield, a tap or the like where one was found."""
        places = [
            place
            for trace in self._traces
            if (ask.prompt, type(trace)) in self.habits.effects
            and not any(done.at == trace.at for done in only(type(trace), night.actions))
            for place in trace.at
        ]
        return answer_among(ask.options, list(dict.fromkeys(places)))
