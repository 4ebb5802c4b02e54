"""What cannot all be true, from public facts alone. Whatever a swap could explain is let be."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations, product
from typing import Literal, NamedTuple

from engine.game.claims import MOVING, OWN, RIPPLE, SOME_CENTER, SOMEONE, UNNAMED, Detail, Story
from engine.night.actions import Gave, NightAction, Revealed, Shielded, only
from engine.night.facts import Fact
from engine.night.steps import DAWN, NIGHTFALL, Step
from engine.places import CENTER, Place, Places, Player
from engine.stories.fitting import detailed
from engine.stories.outlines import kin, kinds_told_by, outlines, sort_of
from engine.stories.telling import NOBODY, UNTOLD, Lineup, play_out, tell

_TABLE = ""
"""The witness of a face-up card."""


class Assertion(NamedTuple):
    """What one witness says of a card."""

    witness: Player
    """Empty for a card that lies face up."""
    card: str
    denied: bool = False
    """They say only that it is not this card, since they met nobody who has one."""


@dataclass(frozen=True)
class Contradiction:
    """
    | kind        | means                                                            |
    | too_many    | the stories have `needed` of `card`, and the deck has fewer      |
    | disagree    | two stories differ on the card at `place`                        |
    | face_up     | a story differs from the face-up card at `place`                 |
    | shielded    | a story touches the card at `place`, which is under a shield     |
    | no_shield   | a story puts a shield on `place`, which has none                 |
    | no_artifact | the same for an artifact                                         |
    | too_far     | a story chooses `place` with a role that must choose a neighbor  |
    | not_allowed | a story touches the card at `place`, and tonight's omen forbids it |
    """

    kind: Literal[
        "too_many",
        "disagree",
        "face_up",
        "shielded",
        "no_shield",
        "no_artifact",
        "too_far",
        "not_allowed",
    ]
    players: Places
    """Whose stories these are, in seat order."""
    place: Place = ""
    card: str = ""
    needed: int = 0
    sides: tuple[Assertion, ...] = field(default=(), compare=False)
    """What each of the two says, for `disagree` and `face_up`."""
    held: int = field(default=0, compare=False)
    """How many such cards the deck has, for `too_many`."""


def contradictions(
    lineup: Lineup, claims: Mapping[Player, Story], announcements: Iterable[NightAction]
) -> list[Contradiction]:
    in_seat_order = tuple((p, claims[p]) for p in lineup.players if p in claims)
    return list(_contradictions(lineup, in_seat_order, tuple(announcements)))


@lru_cache(maxsize=64)
def _contradictions(
    lineup: Lineup, claims: tuple[tuple[Player, Story], ...], public: tuple[NightAction, ...]
) -> tuple[Contradiction, ...]:
    """Cached, since every screen and every computer at a table asks about the same claims."""
    stories = {player: _surely(lineup, player, story) for player, story in claims}
    movers = _movers(lineup)
    evidence = [
        each for p, story in stories.items() for each in _evidence(lineup, movers, p, story)
    ]
    for shown in only(Revealed, public):
        evidence += _sighting(lineup, movers, _TABLE, shown.place, shown.face, (DAWN[0], DAWN[0]))
    found = [*_too_many(lineup, evidence), *_disagreements(lineup, evidence)]
    for player, story in stories.items():
        found += _against_announcements(lineup, player, story, public)
        found += _too_far(lineup, player, story) or _not_allowed(lineup, player, story)
    return tuple(dict.fromkeys(found))


def _surely(lineup: Lineup, player: Player, story: Story) -> Story:
    """The story with its implied details, if its role leaves no doubt about them.

    Places and faces that can be matched with a turn in several ways prove nothing.
    """
    kinds = kinds_told_by(lineup, story.role)
    in_doubt = "copy" in kinds or kinds > {"meet"} or _follows_an_omen(lineup, story.role)
    return story if in_doubt else detailed(lineup, player, story)


class _Evidence(NamedTuple):
    """A witness says that the card at a place was one of these, at the deal or at dawn."""

    witness: Player
    place: Place
    cards: frozenset[str]
    named: str
    """The card that the witness names. "A vampire" need not be among `cards`, or in the deck."""
    when: Literal["deal", "dawn"] = "deal"
    denied: bool = False

    @property
    def assertion(self) -> Assertion:
        return Assertion(self.witness, self.named, self.denied)


_Span = tuple[float, float]
"""The first and the last place in the wake order at which something can happen."""
_Movers = Mapping[str, list[_Span]]
"""When cards can move, by the sort of their place."""


def _span(lineup: Lineup, *roles: str) -> _Span:
    played = lineup.roles
    orders = [step.order for role in roles for step in played[role].having(Step)]
    return min(orders, default=0), max(orders, default=0)


def _movers(lineup: Lineup) -> _Movers:
    movers: dict[str, list[_Span]] = {SOMEONE: [], SOME_CENTER: []}
    for role in set(lineup.deck):
        moves = [d for each in outlines(lineup, role) for d in each.details if d.kind in MOVING]
        span = _span(lineup, role)
        if lineup.rules.roles[role].copies:
            # A copy may act as late as the role that it copied.
            movable = (card for card in lineup.deck if kinds_told_by(lineup, card) & {*MOVING})
            span = span[0], _span(lineup, *movable)[1] + 1
        if moves:
            movers[SOMEONE].append(span)
        if any(place in CENTER for move in moves for place in move.at):
            movers[SOME_CENTER].append(span)
    # An omen may move cards in a way that no role's story tells, or not for every seat.
    copiers = [card for card in lineup.deck if lineup.rules.roles[card].copies]
    for step, copier in product(lineup.in_play.steps, ("", *copiers)):
        form = step.under(lineup.omens, copier) if step.omen else None
        for sort, cards in ((SOMEONE, Fact.PLAYERS_CARDS), (SOME_CENTER, Fact.CENTER_CARDS)):
            if form and form.changes & cards:
                movers[sort].append((step.order, step.copy_order))
    return movers


def _evidence(lineup: Lineup, movers: _Movers, player: Player, story: Story) -> Iterator[_Evidence]:
    # Whoever copied a role is shown as it, and may call themselves by it.
    copiers = frozenset(card for card in lineup.deck if lineup.rules.roles[card].copies)
    own = _meant_by(lineup, story.role) | (copiers if story.role not in copiers else set())
    yield _Evidence(player, player, own, story.role)
    roles = [story.role, *(d.face for d in story.details if d.kind == "copy" and d.face)]
    span = _span(lineup, *roles)
    if copiers - {story.role}:
        span = min(span[0], _span(lineup, *copiers)[0]), span[1]
    for detail in story.details:
        if detail == RIPPLE:
            late = [step.order for step in lineup.in_play.late_steps]
            span = min(late), max(late)
        elif detail.kind == "meet" and (cards := lineup.rules.shown_cards.get(detail.what)):
            # Company is called by the plain name that stands for all of its kind.
            usual = max(sorted(cards), key=lambda c: (bool(kin(lineup, c)), lineup.deck.count(c)))
            for other in detail.at:
                yield _Evidence(player, other, cards.intersection(lineup.deck) | copiers, usual)
            # After a dusk, a player may sleep through a meeting.
            all_absent = not detail.at and not lineup.rules.has_dusk(lineup.deck)
            for other in set(lineup.players) - {player} if all_absent else ():
                yield _Evidence(player, other, frozenset(lineup.deck) - cards, usual, denied=True)
        elif detail.face:
            place = player if detail.at[0] == OWN else detail.at[0]
            when = _span(lineup, story.role) if detail.kind == "copy" else span
            yield from _sighting(lineup, movers, player, place, detail.face, when)


def _sighting(
    lineup: Lineup, movers: _Movers, witness: Player, place: Place, face: str, when: _Span
) -> Iterator[_Evidence]:
    moves = movers[sort_of(lineup, place)]
    cards = frozenset({face}) if witness == _TABLE else _meant_by(lineup, face)
    if all(first >= when[1] for first, _ in moves):
        yield _Evidence(witness, place, cards, face)
    elif all(last < when[0] for _, last in moves):
        yield _Evidence(witness, place, cards, face, "dawn")


def _meant_by(lineup: Lineup, card: str) -> frozenset[str]:
    """A Werewolf is any wolf, and a Vampire any vampire."""
    return frozenset({card, *kin(lineup, card)})


def _too_many(lineup: Lineup, evidence: list[_Evidence]) -> Iterator[Contradiction]:
    copiers = {card for card in lineup.deck if lineup.rules.roles[card].copies}
    dealt = [each for each in evidence if each.when == "deal"]
    copies = {each.place: each.cards for each in dealt if each.cards <= copiers}
    unclaimed = copiers.difference(*copies.values())
    plain = (card for card in lineup.rules.roles if kin(lineup, card))
    for card in dict.fromkeys((*lineup.cards, *plain)):
        meant = _meant_by(lineup, card)
        held = sum(lineup.cards.count(each) for each in meant)
        about = [each for each in dealt if each.cards & meant and each.cards <= meant | copiers]
        unsure = card in copiers
        about = [e for e in about if e.cards <= meant or not (unsure or e.place in copies)]
        named = {each.place for each in about if each.place not in UNNAMED}
        # Two witnesses of some center card may have seen the same one.
        sightings = [*{each for each in about if each.place in CENTER}]
        sightings += (each for each in about if each.place == SOME_CENTER)
        in_center = Counter(each.witness for each in sightings)
        count = len(named - {*CENTER}) + max([len(named & {*CENTER}), *in_center.values()])
        spare = 0 if all(each.cards <= meant for each in about) else len(unclaimed)
        if count > held + spare:
            # A witness who saw the card with a player who claims it adds nothing to the count.
            owners = {each.place for each in about if each.witness == each.place}
            needed = (e for e in about if e.witness == e.place or e.place not in owners)
            players = _seated(lineup, needed)
            yield Contradiction("too_many", players, card=card, needed=count, held=held)


def _disagreements(lineup: Lineup, evidence: list[_Evidence]) -> Iterator[Contradiction]:
    for one, other in combinations([each for each in evidence if each.place not in UNNAMED], 2):
        if (one.place, one.when) == (other.place, other.when) and not one.cards & other.cards:
            players, sides = _seated(lineup, (one, other)), (one.assertion, other.assertion)
            if _TABLE in (one.witness, other.witness):
                yield Contradiction("face_up", players, one.place, sides=sides)
            elif len(players) > 1:
                yield Contradiction("disagree", players, one.place, sides=sides)


def _against_announcements(
    lineup: Lineup, player: Player, story: Story, public: tuple[NightAction, ...]
) -> Iterator[Contradiction]:
    shielded = {each.place for each in only(Shielded, public)}
    gifted = {each.place for each in only(Gave, public)}
    # A copy that is made at dusk, or a role that acts then, may act before any shield is laid.
    early = any(
        _span(lineup, c)[0] < NIGHTFALL for c in lineup.deck if lineup.rules.roles[c].copies
    )
    early = early or _span(lineup, story.role)[1] < NIGHTFALL
    for detail in story.details:
        for place in _touched(player, detail):
            if detail.kind == "shield" and place not in shielded:
                yield Contradiction("no_shield", (player,), place)
            elif detail.kind == "gift" and place not in gifted:
                yield Contradiction("no_artifact", (player,), place)
            # A copy is made before the copy's own shield is laid, and a shield hides nobody.
            elif detail.kind in ("look", *MOVING) and place in shielded and not early:
                yield Contradiction("shielded", (player,), place)


def _too_far(lineup: Lineup, player: Player, story: Story) -> list[Contradiction]:
    chosen = [at for detail in story.turn if detail.kind != "copy" for at in detail.at]
    seats, seat = lineup.players, lineup.players.index(player)
    neighbors = {seats[seat - 1], seats[(seat + 1) % len(seats)]}
    far = [place for place in chosen if place in seats and place not in neighbors]
    role = story.acted_as
    if far and role in lineup.deck and not _follows_an_omen(lineup, role):
        first = play_out(lineup, player, (role,)).next
        if first and not first.in_ripple and set(first.choices) - {NOBODY} == neighbors:
            return [Contradiction("too_far", (player,), far[0])]
    return []


def _follows_an_omen(lineup: Lineup, role: str) -> bool:
    return any(step.omen for step in lineup.rules.roles[role].having(Step))


def _not_allowed(lineup: Lineup, player: Player, story: Story) -> list[Contradiction]:
    role = story.acted_as
    if not (story.turn and {role, story.role} <= {*lineup.deck} and _follows_an_omen(lineup, role)):
        return []
    copied = [at for detail in story.turn if detail.kind == "copy" for at in detail.at]
    if copied:
        first = play_out(lineup, player, [story.role]).next
        if not (len(copied) == 1 and first and copied[0] in first.choices):
            return []  # Whom a copy may choose depends on whom she copied.
    seen, moved = _reach(lineup, player, [story.role, *copied, *(role for _ in copied)])
    company = {at for detail in story.turn if detail.kind == "meet" for at in detail.at}
    return [
        Contradiction("not_allowed", (player,), place)
        for detail in story.turn
        if detail.kind in ("look", "take", "swap")
        for place in detail.at
        if place not in (OWN, *UNNAMED, *company, *(seen if detail.kind == "look" else moved))
    ][:1]


def _reach(lineup: Lineup, player: Player, picks: list[str]) -> tuple[set[Place], set[Place]]:
    """The cards that a turn can look at, and those that it can move, found by telling it once.

    `picks` are the role, and for a copy the place and the card that she copied.
    """
    seen: set[Place] = set()
    moved: set[Place] = set()
    while (step := tell(lineup, player, picks).next) and not step.in_ripple:
        pick = NOBODY if step.kind == "company" else step.choices[0]
        if step.kind == "place":
            moved.update(step.choices)
            if step.about == "look":
                seen.update(step.choices)
        elif step.kind == "face":
            pick = UNTOLD
            seen.add(step.about)
        picks.append(pick)
    return seen, moved


def _touched(player: Player, detail: Detail) -> list[Place]:
    places = (*detail.at, OWN) if detail.kind == "take" else detail.at
    return [player if place == OWN else place for place in places if place not in UNNAMED]


def _seated(lineup: Lineup, evidence: Iterable[_Evidence]) -> Places:
    witnesses = {each.witness for each in evidence}
    return tuple(player for player in lineup.players if player in witnesses)
