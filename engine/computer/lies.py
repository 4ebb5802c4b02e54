"""False stories: one to hide behind, and one to be caught in."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from engine.computer.choices import answer_among, any_answer, at_random, with_draw
from engine.computer.discretion import admits_guilt, allies_of, blamed_by, cards_held, secret_teams
from engine.computer.habits import any_deal
from engine.computer.levels import MISTAKES
from engine.computer.notes import Memory, has_cause_to_lie, is_wanted, notes_by_player, story_of
from engine.computer.tonight import imagined_night, is_guilty, tonight_of
from engine.computer.worlds import World, chance_that, suspicion_in
from engine.game.claims import Story, details_of
from engine.game.view import View
from engine.night.actions import Answered, How, Proclaimed, known_to, only
from engine.night.night import Night
from engine.night.questions import Ask
from engine.places import CENTER_CARDS, Places, Player
from engine.stories.contradictions import contradictions
from engine.stories.telling import Lineup

DEALS_FOR_A_STORY = 30
STORIES_TO_TRY = 12
REHEARSALS = 3
"""In how many more worlds an alibi is tried, beside the one that it was made in."""
# What is left of a lie's worth for each honest player who would tell it differently.
CONTRADICTED = 0.2
RISK = 0.4
"""The most that a liar will risk of blaming an ally whom they have not met."""


def any_story(view: View, me: Player, random: Random) -> Story | None:
    """A harmless story from a night drawn at random, whatever has been said or seen in secret."""
    lineup = Lineup.of(view)
    tonight, refutable = tonight_of(lineup), None
    for _ in range(DEALS_FOR_A_STORY):
        dealt = any_deal(lineup, random)
        if tonight.is_guilty(dealt[me]):
            continue
        night = imagined_night(lineup, dealt, at_random(random))
        if not has_cause_to_lie(lineup, me, dealt[me], known_to(me, night.actions)):
            story = story_of(me, dealt[me], night.actions)
            if not denies_the_table(view, me, night):
                return story
            refutable = story
    return refutable


def denies_the_table(view: View, me: Player, night: Night) -> bool:
    """Whether a player's turn in an imagined night makes public what the table has not seen."""
    own_omens = (
        omen for omen in only(Proclaimed, night.actions) if omen.key == night.acting[me].id
    )
    public = known_to(None, (action for action in night.actions if action.by == me))
    return not set(view.announcements).issuperset((*public, *own_omens))


def decoy(
    view: View, me: Player, worlds: list[World], random: Random, *, shields: bool
) -> Story | None:
    """A lie that is meant to be caught: it claims a role that another player probably has.

    With `shields`, it also prefers to have seen a harmless card where a monster probably is.
    """
    spare = [spare_cards(view, me, world) for world in worlds]
    suspicion, tonight = suspicion_in(worlds), tonight_of(Lineup.of(view))

    def worth(story: Story) -> float:
        pairs = zip(worlds, spare, strict=True)
        taken = sum(world.weight for world, cards in pairs if story.role not in cards)
        clash = taken / view.deck.count(story.role)
        if not shields:
            return clash
        return clash + sum(
            suspicion.get(detail.at[0], 0) * (-2 if tonight.is_guilty(detail.face) else 1)
            for detail in story.details
            if detail.face
        )

    stories = (any_story(view, me, random) for _ in range(STORIES_TO_TRY))
    return max(filter(None, stories), key=worth, default=None)


def false_confession(view: View) -> Story:
    roles = tonight_of(Lineup.of(view)).roles
    return Story(role=next((card for card in view.deck if roles[card].monster), view.deck[0]))


def bait(view: View, me: Player, truth: Story, random: Random) -> Story:
    """The true story with a false swap, if possible of two players who have not yet claimed."""
    others = random.sample([p for p in view.players if p != me], len(view.players) - 1)
    pair = tuple(sorted(others, key=view.claims.__contains__)[:2])
    details = (d._replace(at=pair) if d.kind == "swap" else d for d in truth.details)
    story = Story.of(truth.role, details)
    forbidden = view.omens and contradictions(Lineup.of(view), {me: story}, ())
    return truth if forbidden or set(pair) == set(truth.places) else story


def is_safe_to_tell(view: View, memory: Memory, story: Story, worlds: Sequence[World]) -> bool:
    """Whether it gives away neither the teller nor an ally, however well it would stand up."""
    lineup = Lineup.of(view)
    if is_wanted(lineup, memory) and tonight_of(lineup).wanted & set(cards_held(lineup, story)):
        return False
    return not admits_guilt(lineup, story) and not betrays(view, memory, story, worlds)


def betrays(view: View, memory: Memory, story: Story, worlds: Sequence[World]) -> bool:
    """Whether a story blames somebody who is, or probably is, on the teller's secret team."""
    lineup, (me, card, notes, _) = Lineup.of(view), memory
    if not (blamed := blamed_by(lineup, story)):
        return False
    teams = secret_teams(lineup, me, card, notes)
    likely = chance_that(worlds, lambda world: any(world.roles[p].team in teams for p in blamed))
    return likely > RISK or not blamed.isdisjoint(allies_of(lineup, me, card, notes))


def alibi(view: View, memory: Memory, worlds: Sequence[World], random: Random) -> Story | None:
    """The story that is least likely to be contradicted, now or by those still to speak."""
    me, claimed = memory.player, Counter(story.role for story in view.claims.values())
    where_spare: dict[str, list[World]] = {}
    for world in worlds:
        for card in spare_cards(view, me, world):
            if world.weight and claimed[card] < view.deck.count(card):
                where_spare.setdefault(card, []).append(world)
    appeal = {card: sum(world.weight for world in fitting) for card, fitting in where_spare.items()}

    if random.random() < MISTAKES[view.settings.level].lies_blindly:
        appeal = {card: random.random() for card in appeal}

    best, best_worth = None, 0.0
    for card in sorted(appeal, key=appeal.__getitem__, reverse=True):
        if appeal[card] <= best_worth:
            break
        weights = [world.weight for world in where_spare[card]]
        first, *rehearsals = random.choices(where_spare[card], weights, k=1 + REHEARSALS)
        night = night_as(view, me, card, (), first, random)
        story = story_of(me, card, night.actions)
        if denies_the_table(view, me, night) or not is_safe_to_tell(view, memory, story, worlds):
            continue
        stands = sum(
            chance_to_stand(view, me, story, world, random) for world in (first, *rehearsals)
        )
        if (worth := appeal[card] * stands / (1 + REHEARSALS)) > best_worth:
            best, best_worth = story, worth
    return best or _any_safe_story(view, memory, worlds, random)


def _any_safe_story(
    view: View, memory: Memory, worlds: Sequence[World], random: Random
) -> Story | None:
    stories = filter(None, (any_story(view, memory.player, random) for _ in range(STORIES_TO_TRY)))
    return next((story for story in stories if is_safe_to_tell(view, memory, story, worlds)), None)


def spare_cards(view: View, me: Player, world: World) -> list[str]:
    """The harmless cards that no other player was dealt or has already borrowed."""
    cards = [world.dealt[place] for place in (me, *view.center)]
    for player, story in view.claims.items():
        if world.dealt[player] != story.role and story.role in cards:
            cards.remove(story.role)
    roles = tonight_of(Lineup.of(view)).roles
    return [card for card in dict.fromkeys(cards) if not is_guilty(roles[card])]


def chance_to_stand(view: View, me: Player, story: Story, world: World, random: Random) -> float:
    """How well a lie would hold in a world, by the honest players whose night it would change."""
    night = night_as(view, me, story.role, story.places, world, random)
    real, staged = notes_by_player(world.night), notes_by_player(night)
    lineup = Lineup.of(view)
    objectors = [
        p
        for p in view.players
        if p != me
        and real[p] != staged[p]
        and not has_cause_to_lie(lineup, p, world.dealt[p], real[p])
    ]
    chance = CONTRADICTED ** len(objectors)
    told = {each for each in story.details if each.face or each.kind in ("meet", "learn")}
    return chance if told.issubset(details_of(me, staged[me])) else chance * CONTRADICTED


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
    source = next(
        p for p in (me, *view.center[:CENTER_CARDS], *view.players) if world.dealt[p] == card
    )
    dealt = {**world.dealt, source: world.dealt[me], me: card}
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

    return imagined_night(Lineup.of(view), dealt, answer)
