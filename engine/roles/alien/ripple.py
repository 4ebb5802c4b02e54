"""What may happen at the very end of a night, when the deck has one of the crew."""

from collections.abc import Collection, Sequence
from functools import partial

from engine.night.actions import UNKNOWN, Gave, Looked, only
from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.questions import Ask, Bar, two
from engine.night.steps import Step, Turn, by_omen
from engine.omens import Omen, OmenRule, Omens, Word
from engine.places import Places, Player
from engine.refusals import Reason
from engine.role import Role
from engine.roles.alien import oracle
from engine.roles.alien.alien import NOBODY_CHOSE, halved, hurried, look_at_the_most_named
from engine.roles.alien.exposer import face_up
from engine.roles.alien.groups import ANY_GROUP, CENTER, OWN, THREE, ask_in, players_in
from engine.roles.alien.odds import OmenOdds, Row
from engine.roles.daybreak.revealer import turn_up
from engine.settings import MINUTE
from engine.verdict.ballot import Ballot

KEY = "ripple"
NONE = Row(130, "none")
ROWS = {
    row.name: row
    for row in (
        Row(5, "look", (*ANY_GROUP, CENTER), players=1),
        Row(5, "look_two", (*ANY_GROUP, CENTER), players=1),
        Row(5, "together", (*ANY_GROUP, CENTER), players=2),
        Row(5, "check", players=3),
        Row(5, "swap", players=3),
        Row(5, "rob", ANY_GROUP, players=1),
        Row(5, "stumble", ANY_GROUP, players=1),
        Row(5, "give", ANY_GROUP, players=1),
        Row(5, "reveal", ("left", "right", OWN), players=1),
        Row(5, "shuffle", players=2),
        Row(5, "double", ("even", "odd", THREE)),
        Row(5, "silence", players=1),
        Row(5, "minute"),
        NONE,
    )
}
_ODDS = OmenOdds(tuple(ROWS.values()))
_OUTCOMES = ("swapped", "kept")
"""How a `shuffle` can come out. That is the last word of its omen, and is never announced."""
_FIRST = 142
_LONG_DAY = 30 * MINUTE


def named_in(ripple: Omen) -> Places:
    return ripple[1 : 1 + ROWS[ripple[0]].players]


def group_in(ripple: Omen) -> Omen:
    return ripple[1 + ROWS[ripple[0]].players :] if ROWS[ripple[0]].groups else ()


def _read(words: Sequence[Word], cards: Collection[Role]) -> Omen | None:
    if not words or words[0].text != "shuffle":
        return _ODDS.read(words, cards)
    ripple = _ODDS.read(words[:-1], cards) if words[-1].text in _OUTCOMES else None
    return ripple and (*ripple, words[-1].text)


def _announce(night: Night, nobody: Player) -> None:
    ripple = night.omens.get(KEY)
    if ripple is None and (chance := night.chance(KEY)):
        wished = night.omens.get(oracle.KEY) == (KEY, "granted")
        rows = tuple(row for row in ROWS.values() if not (wished and row is NONE))
        ripple = OmenOdds(rows).draw(chance, night.setup)
    if ripple and ripple[0] == "shuffle":
        announced, outcome = ripple[:3], ripple[3:]
        night.proclaim(KEY, announced)
        if not outcome and (chance := night.chance("shuffle")):
            outcome = (chance.choice(_OUTCOMES),)
        night.draw_in_secret(KEY, announced + outcome)
    elif ripple:
        night.proclaim(KEY, ripple)


def _out_of_reach(night: Night) -> tuple[Bar, Bar]:
    """A ripple treats a card that is face up, or bears an artifact, as if it were shielded."""
    gifts = tuple(gift.place for gift in only(Gave, night.actions))
    return face_up(night), Bar(Reason.HAS_ARTIFACT, gifts)


def _within_reach(night: Night, *places: str) -> bool:
    barred = {place for bar in (night.shields(), *_out_of_reach(night)) for place in bar.places}
    return barred.isdisjoint(places)


def _ask(night: Night, me: Player, prompt: str, size: int = 1, *, optional: bool = True) -> Ask:
    group, bars = group_in(night.omens[KEY]), _out_of_reach(night)
    return ask_in(group, night, me, prompt, *bars, size=size, optional=optional)


def _look(night: Night, me: Player) -> Turn:
    for place in (yield _ask(night, me, "ripple_look")):
        night.look(me, place)


def _look_at_two(night: Night, me: Player) -> Turn:
    for place in (yield _ask(night, me, "ripple_look_two", size=2)):
        night.look(me, place)


def _name_a_card(night: Night, me: Player) -> Turn:
    yield _ask(night, me, "ripple_together")


def _check(night: Night, me: Player) -> None:
    if _within_reach(night, me):
        night.look(me, me)


def _swap(night: Night, me: Player) -> Turn:
    pair = named_in(night.omens[KEY])[1:]
    others = Bar(Reason.OUTSIDE_OMEN, night.all_but(me, *pair))
    if _within_reach(night, *pair) and (yield Ask("ripple_swap", two(pair), bars=(others,))):
        night.swap(me, *pair)


def _rob(night: Night, me: Player) -> Turn:
    if _within_reach(night, me):
        for player in (yield _ask(night, me, "ripple_rob")):
            night.swap(me, me, player)
            night.look(me, me)


def _stumble(night: Night, me: Player) -> Turn:
    if _within_reach(night, me):
        for player in (yield _ask(night, me, "ripple_stumble", optional=False)):
            night.swap(me, me, player)


def _look_to_give(night: Night, me: Player) -> Turn:
    for place in (yield ask_in((CENTER,), night, me, "ripple_center", face_up(night))):
        night.look(me, place)


def _give(night: Night, me: Player) -> Turn:
    for look in only(Looked, night.since(_FIRST)):
        for player in (yield _ask(night, me, "ripple_give", optional=False)):
            night.swap(me, look.place, player)


def _reveal(night: Night, me: Player) -> Turn:
    for player in (yield _ask(night, me, "ripple_reveal")):
        turn_up(night, me, player)


def _see_both(night: Night, me: Player) -> None:
    pair = _named(night.omens, night.seats)
    for player in pair if _within_reach(night, *pair) else ():
        night.look(me, player)


def _shuffle(night: Night, nobody: Player) -> None:
    pair = named_in(night.omens[KEY])
    if night.secret_omens.get(KEY) == ("shuffle", *pair, "swapped") and _within_reach(night, *pair):
        night.swap(UNKNOWN, *pair)


def _named(omens: Omens, seats: Places) -> Places:
    return tuple(player for player in seats if player in named_in(omens[KEY]))


def _first_named(omens: Omens, seats: Places) -> Places:
    return named_in(omens[KEY])[:1]


def double_votes(ballot: Ballot) -> Ballot:
    ripple = ballot.night.omens.get(KEY)
    if not ripple or ripple[0] != "double":
        return ballot
    return ballot._replace(doubled=players_in(group_in(ripple), ballot.night.seats))


def silenced(omens: Omens) -> Places:
    ripple = omens.get(KEY)
    return named_in(ripple) if ripple and ripple[0] == "silence" else ()


def day_length(day: int, omens: Omens) -> int:
    shorter = hurried(day, omens)
    if omens.get(KEY) != ("minute",):
        return shorter
    return halved(shorter) if day >= _LONG_DAY else min(shorter, MINUTE)


_first = partial(Step, _FIRST, wakes=_first_named, reads=Fact.CARDS)
_second = partial(Step, 144, wakes=_named)
_MOVES = Fact.PLAYERS_CARDS
STEPS = (
    Step(140, _announce, narrates=True, announces=True),
    by_omen(
        KEY,
        {
            "look": _first(_look, asks=("ripple_look",)),
            "look_two": _first(_look_at_two, asks=("ripple_look_two",)),
            "together": _first(_name_a_card, asks=("ripple_together",), wakes=_named),
            "check": _first(_check, wakes=_named),
            "swap": _first(_swap, asks=("ripple_swap",), changes=_MOVES),
            "rob": _first(_rob, asks=("ripple_rob",), changes=_MOVES),
            "stumble": _first(_stumble, asks=("ripple_stumble",), changes=_MOVES),
            "give": _first(_look_to_give, asks=("ripple_center",)),
            "reveal": _first(_reveal, asks=("ripple_reveal",), announces=True),
            "shuffle": _first(_see_both, wakes=_named),
        },
        late=True,
    ),
    by_omen(
        KEY,
        {
            "together": _second(
                partial(look_at_the_most_named, _FIRST),
                tells=(NOBODY_CHOSE,),
                reads=Fact.CHOICES | Fact.CARDS,
            ),
            "give": _second(_give, asks=("ripple_give",), changes=Fact.CARDS),
            "shuffle": _second(_shuffle, wakes=None, narrates=True, changes=_MOVES),
        },
        late=True,
    ),
)
_FORM = _ODDS.form + "; and shuffle ends with " + "|".join(_OUTCOMES)
OMEN = OmenRule(KEY, _read, _FORM)
