"""Which story a computer tells, and when it changes it."""

from random import Random

from engine.computer.board import movers_of, swapped_pair
from engine.computer.characters import character_of
from engine.computer.discretion import admits_guilt
from engine.computer.endings import (
    LIKELY,
    Ending,
    chance_of,
    chance_of_village,
    endings_of,
    wins_if_all_live,
    wins_if_killed,
)
from engine.computer.hearing import clashes_in, hearing_of, stories_in
from engine.computer.lies import alibi, bait, decoy, false_confession, is_safe_to_tell
from engine.computer.notes import (
    Memory,
    company_of,
    has_cause_to_lie,
    is_wanted,
    whole_truth,
)
from engine.computer.remarks import is_follow_up
from engine.computer.tonight import is_bystander, is_guilty, tonight_of
from engine.computer.worlds import chance_that, private_worlds
from engine.game.claims import Detail, Story
from engine.game.statements import Grounds
from engine.game.view import View
from engine.night.actions import Shielded, only
from engine.places import Player
from engine.stories.telling import Lineup

SURE = 0.65
"""A computer stakes its story only on what is at least this likely."""
BAITS = 0.6
"""How often the boldest character first names a false swap."""
GULLIBLE = 0.5
"""A character this trusting believes in a swap at once. Any other waits for it to be confirmed."""

Told = tuple[Story, Grounds | None]
"""A story, and any reason that is given for telling it."""


def first_story(view: View, memory: Memory) -> Told:
    me, truth, random = memory.player, whole_truth(memory), Random(f"{memory.key}:story")
    lineup = Lineup.of(view)
    if is_wanted(lineup, memory):
        return alibi(view, memory, private_worlds(hearing_of(view), memory), random) or truth, None
    if not has_cause_to_lie(lineup, me, memory.card, memory.notes):
        if is_bystander(tonight_of(lineup).roles[memory.card]) and truth.faces:
            return _what_suits(view, memory, truth), None
        return (bait(view, me, truth, random) if _baits(view, memory, random) else truth), None
    if clean := coming_clean(view, memory):
        return clean
    worlds = private_worlds(hearing_of(view), memory)
    endings = endings_of(view.rules, worlds)
    # A guess that its card has gone is no reason to own up, until somebody says that they moved it.
    movers = movers_of(stories_in(hearing_of(view)), me, view.announcements)
    is_free = not admits_guilt(lineup, truth) or movers
    if is_free and chance_of_village(me, endings) > SURE:
        return truth, None
    if wins_if_killed(me, me, endings) > SURE:
        shields = wins_if_all_live(me, endings) > SURE
        return decoy(view, me, worlds, random, shields=shields) or false_confession(view), None
    if is_safe_to_tell(view, memory, truth, worlds):
        return truth, None
    return alibi(view, memory, worlds, random) or Story(role=memory.card), None


def _what_suits(view: View, memory: Memory, truth: Story) -> Story:
    """A bystander keeps back a look that would clear its victim, or doom one whom it needs."""
    me, roles = memory.player, tonight_of(Lineup.of(view)).roles
    endings = _endings(view, memory)

    def hurts(detail: Detail) -> bool:
        if detail.kind != "look" or detail.at[0] not in view.players:
            return False
        wants_dead = wins_if_killed(me, detail.at[0], endings) > LIKELY
        return not wants_dead if roles[detail.face].monster else wants_dead

    kept_back = set(filter(hurts, truth.turn))
    return Story.of(truth.role, (detail for detail in truth.details if detail not in kept_back))


def _endings(view: View, memory: Memory) -> list[Ending]:
    return endings_of(view.rules, private_worlds(hearing_of(view), memory))


def change_of_story(view: View, memory: Memory) -> Told | None:
    """A liar comes clean once swapped, or takes the blame for a monster who is accused."""
    me, lineup, told = memory.player, Lineup.of(view), view.claims[memory.player]
    tonight = tonight_of(lineup)
    if tonight.is_guilty(told.role) or told == whole_truth(memory):
        return None
    if not has_cause_to_lie(lineup, me, memory.card, memory.notes):
        return None
    if clean := coming_clean(view, memory):
        return clean
    company = company_of(memory.notes)
    blamed = {said.target for said in view.statements if said.kind in ("accuse", "intend")}
    if tonight.roles[memory.card].monster or not company & blamed:
        return None
    endings = _endings(view, memory)
    endangered = chance_of(endings, lambda ending: bool(ending.monsters & blamed))
    if endangered > SURE and wins_if_killed(me, me, endings) > SURE:
        return false_confession(view), None
    return None


def _baits(view: View, memory: Memory, random: Random) -> bool:
    """Only a swap of two other players, where nothing public could show it to be false."""
    truth = whole_truth(memory)
    pair = swapped_pair(truth)
    return (
        view.rules.has_remarks
        and bool(pair)
        and truth.places == pair
        and set(view.players).issuperset(pair)
        and not any(only(Shielded, view.announcements))
        and random.random() < BAITS * character_of(view.computers, memory.player).bold
    )


def coming_clean(view: View, memory: Memory) -> Told | None:
    """A liar's true story, if it believes another's claim to have swapped its guilty card away."""
    me, hearing = memory.player, hearing_of(view)
    stories = stories_in(hearing)
    disputed = {
        player
        for clash in clashes_in(hearing)
        for player in clash.players
        if me not in clash.players
    }
    movers = [
        p for p in movers_of(stories, me, view.announcements) if p != me and p not in disputed
    ]
    if not (mover := next((p for p in movers if _believes(view, me, p, stories[p])), None)):
        return None
    worlds = private_worlds(hearing, memory)
    if chance_that(worlds, lambda world: not is_guilty(world.roles[me])) < SURE:
        return None
    return whole_truth(memory), Grounds(kind="was_swapped", player=mover)


def _believes(view: View, me: Player, mover: Player, story: Story) -> bool:
    confirmed = any(said.player == mover and is_follow_up(said) for said in view.statements)
    closing = any(said.kind == "intend" for said in view.statements)
    gullible = character_of(view.computers, me).trusting >= GULLIBLE
    return confirmed or closing or gullible or not swapped_pair(story)
