"""What a player's own notes prove. No story is believed here, and nothing is sampled."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from engine.coach.vantage import Vantage
from engine.game.belief import knowledge_of
from engine.night.actions import (
    UNKNOWN,
    Copied,
    Gave,
    Looked,
    Met,
    Moved,
    NightAction,
    Revealed,
    moved,
    only,
)
from engine.night.facts import Fact
from engine.night.steps import DAWN, Step
from engine.places import Place, Player
from engine.stories.contradictions import Contradiction, contradictions


class Proof(NamedTuple):
    """
    | kind      | it is certain that `player`                             |
    | holds     | had `card` in front of them at dawn, and no artifact    |
    | dealt     | was dealt `card`                                        |
    | not_dealt | was not dealt `card`, which they claim                  |
    | untrue    | told a story that is not that of the night that they had |
    """

    kind: Literal["holds", "dealt", "not_dealt", "untrue"]
    player: Player
    card: str = ""


def proofs_of(vantage: Vantage) -> Iterator[Proof]:
    """About the other players, the most telling first."""
    others, dealt, held = vantage.others, known_deal(vantage), _known_at_dawn(vantage)
    yield from (Proof("holds", p, held[p]) for p in others if p in held)
    roles = vantage.lineup.rules.roles
    left = Counter(vantage.lineup.cards) - Counter(dealt.values())
    belied = {clash.players for clash in clashes_with_own_night(vantage)}
    for player, story in vantage.heard.items():
        # One who claims to be a Werewolf may mean any wolf.
        if player not in dealt and not left[story.role] and not roles[story.role].monster:
            yield Proof("not_dealt", player, story.role)
        elif (player,) in belied:
            # A bare role may be one that they came by in the night, which is no lie.
            yield (
                Proof("untrue", player) if story.details else Proof("not_dealt", player, story.role)
            )
    yield from (Proof("dealt", p, dealt[p]) for p in others if p in dealt and p not in held)


def known_deal(vantage: Vantage) -> dict[Place, str]:
    """The player's own card, and each that they saw before anybody else could have moved it."""
    rules, deck, memory = vantage.lineup.rules, vantage.lineup.deck, vantage.memory
    dealt = {memory.player: memory.card}
    moves = _others_moves(vantage)
    if all(order > max(_own_turns(vantage), default=0) for order in moves):
        notes = _before_late_steps(vantage) if moves else memory.notes
        dealt |= knowledge_of(rules, memory.player, memory.card, notes).glimpses
    if not any(rules.roles[card].copies for card in deck):
        for meeting in only(Met, memory.notes):
            cards = rules.shown_cards[meeting.shown_as].intersection(deck)
            if len(cards) == 1:
                dealt |= dict.fromkeys(meeting.places, min(cards))
    return dealt


def clashes_with_own_night(vantage: Vantage) -> Iterator[Contradiction]:
    """Each names the one player whose story cannot be true, if this player's notes are."""
    me, announcements = vantage.me, vantage.hearing.announcements
    for player, story in vantage.heard.items():
        stories = {me: vantage.own_night, player: story}
        for clash in contradictions(vantage.lineup, stories, announcements):
            if player in clash.players:
                yield Contradiction(clash.kind, (player,), clash.place, clash.card)


def _known_at_dawn(vantage: Vantage) -> dict[Place, str]:
    notes, moves = vantage.memory.notes, _others_moves(vantage)
    own_turns, in_turn = _own_turns(vantage), len(_before_late_steps(vantage))
    late_steps = [step.order for step in vantage.lineup.in_play.late_steps]
    faces: dict[Place, str] = {}
    for number, note in enumerate(notes):
        earliest = min(own_turns if number < in_turn else late_steps, default=0)
        is_final = all(order < earliest for order in moves)
        if isinstance(note, Moved):
            faces = moved(dict.fromkeys(note.places, UNKNOWN) | faces, note.places)
        elif isinstance(note, Revealed) or (isinstance(note, Looked) and is_final):
            faces[note.place] = note.face
    gifted = {gift.place for gift in only(Gave, notes)}
    return {place: face for place, face in faces.items() if face and place not in gifted}


def _before_late_steps(vantage: Vantage) -> tuple[NightAction, ...]:
    return vantage.lineup.in_play.before_late_omens(vantage.memory.notes)


def _own_turns(vantage: Vantage) -> list[float]:
    lineup, memory = vantage.lineup, vantage.memory
    copied = next((copy.role for copy in only(Copied, memory.notes)), None)
    turns = lineup.rules.turns_of(lineup.deck, memory.card, copied, lineup.omens)
    return [order for order, _ in turns]


def _others_moves(vantage: Vantage) -> list[float]:
    """Each place in the wake order at which another player, or an omen, could move a card."""
    lineup = vantage.lineup
    roles, others = lineup.in_play.roles, Counter(lineup.deck) - Counter([vantage.memory.card])

    def moves_among(steps: Iterable[Step]) -> list[float]:
        forms = (step.under(lineup.omens) for step in steps)
        return [form.order for form in forms if form and form.changes & Fact.CARDS]

    steps = (step for card in lineup.deck for step in roles[card].having(Step))
    if any(roles[card].copies for card in others) and any(s.changes & Fact.CARDS for s in steps):
        return [-DAWN[0], DAWN[0]]  # A copy may act first of all, or after its original.
    their_steps = (step for card in others for step in roles[card].having(Step))
    return moves_among(their_steps) + moves_among(s for s in lineup.in_play.steps if s.common)
