"""How the cards move by a claim, or by a choice, so that a player can follow them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engine.game.claims import OWN, RIPPLE, UNNAMED, Detail, Story, answers_in_story
from engine.game.view import Secrets, View
from engine.night.actions import Looked, Met, Moved, PassedOn, Shielded, only
from engine.night.night import Night
from engine.night.steps import DAWN, Copy, Step
from engine.omens import NO_OMENS
from engine.places import Place, Places, Player
from engine.stories.fitting import detailed
from engine.stories.telling import NOBODY, UNTOLD, Lineup, play_out


class Deed(NamedTuple):
    """One part of a claim."""

    teller: Player
    role: str
    """The card that the teller says they were dealt."""
    ring: Places = ()
    """Each of these places' cards goes to the next."""
    is_swap: bool = False
    seen: tuple[Place, str] | None = None
    """A place and the face that lies there, once the ring has moved."""

    @property
    def names_its_places(self) -> bool:
        return {*self.ring, *(self.seen or ())}.isdisjoint(UNNAMED)


def claimed_deeds(view: View) -> list[Deed]:
    """In wake order, if their places are named. Every claim has one at least, for its role."""
    lineup = Lineup.of(view)
    stories = {teller: detailed(lineup, teller, story) for teller, story in view.claims.items()}
    return [deed for deed in deeds_in(view, stories) if deed.names_its_places]


def deeds_in(view: View, stories: Mapping[Player, Story]) -> list[Deed]:
    """In wake order, from stories that have their details."""
    timed = [each for teller, story in stories.items() for each in _deeds(view, teller, story)]
    # Each of those who pass their cards on may tell of it, and it happened once.
    passes = {
        ring: (order, Deed(teller, story.role, ring))
        for teller, story in stories.items()
        for order, ring in _passed_on(view, teller, story)
    }
    timed += passes.values()
    return [deed for _, deed in sorted(timed, key=lambda each: each[0])]


def ring_chosen(view: View, secrets: Secrets) -> Places:
    """The cards that a player's standing choice is going to move, for all that they know."""
    if not (secrets.question and secrets.choice) or secrets.draft or secrets.final:
        return ()
    me = secrets.player
    rings = [_ring_of(view, me, detail) for detail in _turn_with_choice(view, secrets)]
    already = len(list(only(Moved, secrets.notes, me)))
    return next(iter([ring for ring in rings if ring][already:]), ())


def _turn_with_choice(view: View, secrets: Secrets) -> tuple[Detail, ...]:
    """Their own turn is told as a story, as far as their notes and their choice take it."""
    me, notes = secrets.player, secrets.notes
    steady = view.rules.extra_answers(view.deck, NO_OMENS)
    answers = [at for each in answers_in_story(me, notes) for at in each.places or (NOBODY,)]
    # The answer to a question whose reply is public is no step of a story.
    answers = [at for at in answers if at not in view.extra_answers or at in steady]
    places = iter([*answers, *(secrets.choice or ())])
    faces = (look.face for look in only(Looked, notes, me))
    met = [at for each in only(Met, notes, me) for at in each.places]
    picks = [secrets.card]
    while True:
        story, step = play_out(Lineup.of(view), me, picks)
        assert story
        if step is None:
            return story.details
        if step.kind == "place":
            pick = next(places, "")
        elif step.kind == "company":
            pick = next((player for player in met if player in step.choices), NOBODY)
        elif step.kind == "fact":
            pick = step.choices[0]
        else:
            pick = next(faces, UNTOLD) if step.kind == "face" else UNTOLD
        if pick not in step.choices:
            return story.details
        picks.append(pick)


def _deeds(view: View, teller: Player, story: Story) -> Iterator[tuple[float, Deed]]:
    step = _last_step(view, story.role)
    order = step.order if step else 0
    yield order, Deed(teller, story.role)
    for detail in story.details:
        if detail == RIPPLE:
            order = DAWN[0]
        ring, seen = _ring_of(view, teller, detail), None
        if detail.face:
            is_own = detail.kind == "take" or detail.at[0] == OWN
            seen = (teller if is_own else detail.at[0], detail.face)
        if ring or seen:
            yield order, Deed(teller, story.role, ring, detail.kind in ("take", "swap"), seen)
        if detail.kind == "copy" and detail.face:
            copied = _last_step(view, detail.face)
            if copied and copied.copy is not Copy.AT_ONCE:
                order = copied.copy_order


def _passed_on(view: View, teller: Player, story: Story) -> Iterator[tuple[float, Places]]:
    """What an omen does with the cards of those who met, though none of them chooses it."""
    if not story.acted_as:
        return
    role = view.rules.roles[story.acted_as]
    company = next((detail.at for detail in story.turn if detail.kind == "meet"), ())
    for step in role.having(Step):
        form = step.under(view.omens)
        if step.omen and form and form.changes and not form.asks and company:
            seats = tuple(player for player in view.players if player in (teller, *company))
            night = Night(seats, dict.fromkeys(seats, role), view.settings, omens=view.omens)
            night.shielded.update(shield.place for shield in only(Shielded, view.announcements))
            form.turn(night, teller)
            yield from ((step.order, passed.places) for passed in only(PassedOn, night.actions))


def _last_step(view: View, role: str) -> Step | None:
    """A role with several, such as a wolf who first meets the pack, touches cards in the last."""
    return max(view.rules.roles[role].having(Step), key=lambda step: step.order, default=None)


def _ring_of(view: View, teller: Player, detail: Detail) -> Places:
    """The places whose cards a detail moves, each to the next."""
    match detail.kind:
        case "take":
            return (teller, *detail.at)
        case "swap":
            return tuple(teller if place == OWN else place for place in detail.at)
        case "shift":
            fixed = {teller, *(shield.place for shield in only(Shielded, view.announcements))}
            ring = tuple(player for player in view.players if player not in fixed)
            return ring if detail.at == ("left",) else ring[::-1]
    return ()
