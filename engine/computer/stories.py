"""What a computer claims by day: the truth, a lie to hide behind, or a lie to be caught in."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from engine.computer.choices import answer_among, any_answer, at_random, with_draw
from engine.computer.habits import any_deal
from engine.computer.notes import actions_by_player, has_cause_to_lie
from engine.computer.stakes import Stakes, stakes_of
from engine.computer.worlds import World, chance_that, imagine
from engine.game.claims import Story, true_story
from engine.game.view import Secrets, View
from engine.night.actions import Answered, Gave, How, only
from engine.night.night import Night
from engine.night.questions import Ask
from engine.places import Places, Player

DRAWS = 70
DEALS_FOR_A_STORY = 30
DECOYS = 40
REHEARSALS = 6
SURE = 0.7
# What is left of a lie's worth for each honest player who would tell it differently.
CONTRADICTED = 0.2


def story_to_tell(view: View, secrets: Secrets, random: Random) -> Story:
    me = secrets.player
    truth = true_story(me, secrets.card, secrets.notes)
    gifted = any(gift.place == me for gift in only(Gave, secrets.notes))
    if not gifted and not has_cause_to_lie(view.rules, me, secrets.card, secrets.notes):
        return truth
    worlds = imagine(view, DRAWS, random)
    stakes = stakes_of(view.rules, me, view.players, worlds)
    if stakes.in_village > SURE:
        return truth
    if stakes.wins_if_condemned[me] > SURE:
        return _decoy(view, me, worlds, stakes, random) or truth
    return _alibi(view, me, worlds, random) or any_story(view, me, random) or truth


def any_story(view: View, me: Player, random: Random) -> Story | None:
    """An innocent's story from a night drawn at random, whatever has been seen or said."""
    for _ in range(DEALS_FOR_A_STORY):
        dealt = any_deal(view.rules, view.players, view.deck, random)
        if view.rules.roles[dealt[me]].innocent:
            night = view.rules.play_night(view.players, dealt, view.settings, at_random(random))
            if not has_cause_to_lie(view.rules, me, dealt[me], night.actions):
                return true_story(me, dealt[me], night.actions)
    return None


def _decoy(
    view: View, me: Player, worlds: Sequence[World], stakes: Stakes, random: Random
) -> Story | None:
    """For one who wins by dying: claim a role that is taken, and vouch for any who must live."""
    covers = [(world.weight, _covers(view, me, world)) for world in worlds]

    def worth(story: Story) -> float:
        taken = sum(weight for weight, free in covers if story.role not in free)
        if stakes.wins_in_peace < SURE:
            return taken
        vouched = zip(story.places, story.faces, strict=False)
        return taken + sum(
            stakes.wolf.get(place, 0) * (1 if view.rules.roles[face].innocent else -2)
            for place, face in vouched
        )

    stories = (any_story(view, me, random) for _ in range(DECOYS))
    return max(filter(None, stories), key=worth, default=None)


def _alibi(view: View, me: Player, worlds: Sequence[World], random: Random) -> Story | None:
    """The story that is least likely to be contradicted, now or by those still to speak."""
    claimed = Counter(story.role for story in view.claims.values())
    stages: dict[str, list[World]] = {}
    for world in worlds:
        for card in _covers(view, me, world):
            if world.weight and claimed[card] < view.deck.count(card):
                stages.setdefault(card, []).append(world)
    free = {card: chance_that(fitting, lambda _: 1) for card, fitting in stages.items()}

    best, best_worth = None, 0.0
    for card in sorted(free, key=free.__getitem__, reverse=True):
        if free[card] <= best_worth:
            break
        weights = [world.weight for world in stages[card]]
        first, *rehearsals = random.choices(stages[card], weights, k=1 + REHEARSALS)
        night = _night_as(view, me, card, (), first, random)
        if has_cause_to_lie(view.rules, me, card, night.actions):
            continue
        story = true_story(me, card, night.actions)
        stands = sum(_stands(view, me, story, world, random) for world in (first, *rehearsals))
        if (worth := free[card] * stands / (1 + REHEARSALS)) > best_worth:
            best, best_worth = story, worth
    return best


def _covers(view: View, me: Player, world: World) -> list[str]:
    """The village's cards that no other player was dealt or has already borrowed."""
    cards = [world.dealt[place] for place in (me, *view.center)]
    for player, story in view.claims.items():
        if world.dealt[player] != story.role and story.role in cards:
            cards.remove(story.role)
    return [card for card in dict.fromkeys(cards) if view.rules.roles[card].innocent]


def _stands(view: View, me: Player, story: Story, world: World, random: Random) -> float:
    night = _night_as(view, me, story.role, story.places, world, random)
    real, staged = actions_by_player(world.night), actions_by_player(night)
    contradictions = (true_story(me, story.role, staged[me]) != story) + sum(
        real[p] != staged[p] and not has_cause_to_lie(view.rules, p, world.dealt[p], real[p])
        for p in view.players
        if p != me
    )
    return CONTRADICTED**contradictions


def _night_as(
    view: View, me: Player, card: str, places: Places, world: World, random: Random
) -> Night:
    """The world's night, had this player been dealt a spare card and the others chosen the same."""
    spare = next(p for p in (me, *view.center) if world.dealt[p] == card)
    dealt = {**world.dealt, spare: world.dealt[me], me: card}
    plans: dict[Player, list[str]] = {player: [] for player in view.players}
    for action in world.night.actions:
        if isinstance(action, Answered):
            plans[action.by] += action.at
    plans[me] = list(places)

    def answer(night: Night, player: Player, ask: Ask) -> tuple[Places, How]:
        planned = answer_among(ask.options, list(dict.fromkeys(plans[player])))
        for place in planned:
            plans[player].remove(place)
        return with_draw(ask, planned or any_answer(ask.options, random), random), "chose"

    return view.rules.play_night(view.players, dealt, view.settings, answer)
