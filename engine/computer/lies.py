"""False stories: one to hide behind, and one to be caught in."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from engine.computer.choices import answer_among, any_answer, at_random, with_draw
from engine.computer.discretion import admits_guilt, allies_of, blamed_by, secret_teams
from engine.computer.endings import suspicion_in
from engine.computer.habits import any_deal
from engine.computer.levels import MISTAKES
from engine.computer.notes import Memory, has_cause_to_lie, notes_by_player, story_of
from engine.computer.worlds import World, chance_that
from engine.game.claims import Story, details_of
from engine.game.view import View
from engine.night.actions import Answered, How, known_to
from engine.night.night import Night
from engine.night.questions import Ask
from engine.places import CENTER_CARDS, Places, Player
from engine.stories.telling import Lineup

DEALS_FOR_A_STORY = 30
DECOYS = 12
REHEARSALS = 3
# What is left of a lie's worth for each honest player who would tell it differently.
CONTRADICTED = 0.2
RISK = 0.4
"""The most that a liar will risk of blaming an ally whom they have not met."""


def any_story(view: View, me: Player, random: Random) -> Story | None:
    """An innocent's story from a night drawn at random, whatever has been seen or said."""
    for _ in range(DEALS_FOR_A_STORY):
        dealt = any_deal(view.rules, view.players, view.deck, random)
        if view.rules.roles[dealt[me]].innocent:
            night = view.rules.play_night(view.players, dealt, view.settings, at_random(random))
            if not has_cause_to_lie(view.rules, me, dealt[me], known_to(me, night.actions)):
                return story_of(me, dealt[me], night.actions)
    return None


def decoy(
    view: View, me: Player, worlds: list[World], random: Random, *, shields: bool
) -> Story | None:
    """Claims a role that is taken. One who `shields` the monsters vouches for them too."""
    spare = [(world.weight, covers(view, me, world)) for world in worlds]
    suspicion, roles = suspicion_in(worlds), view.rules.roles

    def worth(story: Story) -> float:
        taken = sum(weight for weight, free in spare if story.role not in free)
        return taken / view.deck.count(story.role) + shields * sum(
            suspicion.get(detail.at[0], 0) * (1 if roles[detail.face].innocent else -2)
            for detail in story.details
            if detail.face
        )

    stories = (any_story(view, me, random) for _ in range(DECOYS))
    return max(filter(None, stories), key=worth, default=None)


def false_confession(view: View) -> Story:
    return Story(role=max(view.deck, key=lambda card: view.rules.roles[card].monster))


def bait(view: View, me: Player, truth: Story, random: Random) -> Story:
    """The same story with another swap, of those who have the least to show for themselves."""
    others = random.sample([p for p in view.players if p != me], len(view.players) - 1)
    pair = tuple(sorted(others, key=view.claims.__contains__)[:2])
    details = (d._replace(at=pair) if d.kind == "swap" else d for d in truth.details)
    return truth if set(pair) == set(truth.places) else Story.of(truth.role, details)


def is_safe_to_tell(view: View, memory: Memory, story: Story, worlds: Sequence[World]) -> bool:
    """To have seen an ally's true card stands up well, and loses the game."""
    return not admits_guilt(Lineup.of(view), story) and not betrays(view, memory, story, worlds)


def betrays(view: View, memory: Memory, story: Story, worlds: Sequence[World]) -> bool:
    """Whether a story blames somebody who is, or probably is, on the teller's secret team."""
    lineup, (me, card, notes, _) = Lineup.of(view), memory
    if not (blamed := blamed_by(lineup, story)):
        return False
    teams = secret_teams(view.rules, me, card, notes)
    likely = chance_that(worlds, lambda world: any(world.roles[p].team in teams for p in blamed))
    return likely > RISK or not blamed.isdisjoint(allies_of(lineup, me, card, notes))


def alibi(view: View, memory: Memory, worlds: Sequence[World], random: Random) -> Story | None:
    """The story that is least likely to be contradicted, now or by those still to speak."""
    me, claimed = memory.player, Counter(story.role for story in view.claims.values())
    stages: dict[str, list[World]] = {}
    for world in worlds:
        for card in covers(view, me, world):
            if world.weight and claimed[card] < view.deck.count(card):
                stages.setdefault(card, []).append(world)
    free = {card: chance_that(fitting, lambda _: 1) for card, fitting in stages.items()}

    if random.random() < MISTAKES[view.settings.level].lies_blindly:
        free = {card: random.random() for card in free}

    best, best_worth = None, 0.0
    for card in sorted(free, key=free.__getitem__, reverse=True):
        if free[card] <= best_worth:
            break
        weights = [world.weight for world in stages[card]]
        first, *rehearsals = random.choices(stages[card], weights, k=1 + REHEARSALS)
        night = night_as(view, me, card, (), first, random)
        story = story_of(me, card, night.actions)
        if not is_safe_to_tell(view, memory, story, worlds):
            continue
        stands = sum(
            chance_to_stand(view, me, story, world, random) for world in (first, *rehearsals)
        )
        if (worth := free[card] * stands / (1 + REHEARSALS)) > best_worth:
            best, best_worth = story, worth
    return best or _any_safe_story(view, memory, worlds, random)


def _any_safe_story(
    view: View, memory: Memory, worlds: Sequence[World], random: Random
) -> Story | None:
    stories = filter(None, (any_story(view, memory.player, random) for _ in range(DECOYS)))
    return next((story for story in stories if is_safe_to_tell(view, memory, story, worlds)), None)


def covers(view: View, me: Player, world: World) -> list[str]:
    """The village's cards that no other player was dealt or has already borrowed."""
    cards = [world.dealt[place] for place in (me, *view.center)]
    for player, story in view.claims.items():
        if world.dealt[player] != story.role and story.role in cards:
            cards.remove(story.role)
    return [card for card in dict.fromkeys(cards) if view.rules.roles[card].innocent]


def chance_to_stand(view: View, me: Player, story: Story, world: World, random: Random) -> float:
    night = night_as(view, me, story.role, story.places, world, random)
    real, staged = notes_by_player(world.night), notes_by_player(night)
    told = {detail for detail in story.details if detail.face or detail.kind == "meet"}
    contradictions = (not told.issubset(details_of(me, staged[me]))) + sum(
        real[p] != staged[p] and not has_cause_to_lie(view.rules, p, world.dealt[p], real[p])
        for p in view.players
        if p != me
    )
    return CONTRADICTED**contradictions


def night_as(
    view: View,
    me: Player,
    card: str,
    places: Places,
    world: World,
    random: Random,
    passes: float = 0,
) -> Night:
    """The world's night, had this player been dealt another card and the others chosen the same."""
    spare = next(
        p for p in (me, *view.center[:CENTER_CARDS], *view.players) if world.dealt[p] == card
    )
    dealt = {**world.dealt, spare: world.dealt[me], me: card}
    plans: dict[Player, list[str]] = {player: [] for player in view.players}
    for action in world.night.actions:
        if isinstance(action, Answered):
            plans[action.by] += action.at
    plans[me] = list(places)

    def answer(night: Night, player: Player, ask: Ask) -> tuple[Places, How]:
        if passes and player == me and ask.optional and random.random() < passes:
            return (), "passed"
        planned = answer_among(ask.options, list(dict.fromkeys(plans[player])))
        for place in planned:
            plans[player].remove(place)
        return with_draw(ask, planned or any_answer(ask.options, random), random), "chose"

    return view.rules.play_night(view.players, dealt, view.settings, answer)
