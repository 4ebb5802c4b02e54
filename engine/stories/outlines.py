"""Each course that a role's story can take, found by telling it with stand-ins."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from engine.game.claims import OWN, SOME_CENTER, SOMEONE, Detail, DetailKind
from engine.night.steps import Step
from engine.omens import Omens, copy_key
from engine.places import CENTER, Place, Places, Player
from engine.stories.telling import NOBODY, UNTOLD, Lineup, play_out

_TELLER = "teller"
_OTHERS = tuple(f"stand-in {number}" for number in range(8))
# An omen may name the seats before the teller's, or those after it.
_STAND_INS = (*_OTHERS[:4], _TELLER, *_OTHERS[4:])


class Outline(NamedTuple):
    details: tuple[Detail, ...]
    """A whole story. Only a copy's face is meant as it stands: any other stands for any face."""
    blanks: Mapping[Place, frozenset[str]]
    """The places that the teller chose, in order, each with the `sort_of` what it stands for."""

    @property
    def copies(self) -> bool:
        return any(detail.kind == "copy" for detail in self.details)

    def details_at(self, blank: Place) -> list[Detail]:
        return [detail for detail in self.details if blank in detail.at]

    def sorts_at(self, blank: Place) -> frozenset[str]:
        """A place that the teller did not choose stands for itself."""
        fixed = frozenset({blank, SOME_CENTER} if blank in CENTER else {blank})
        return self.blanks.get(blank, fixed)

    def is_company(self, blank: Place) -> bool:
        """Whether it stands for any number of players who were shown."""
        kinds = {detail.kind for detail in self.details_at(blank)}
        return "meet" in kinds and "copy" not in kinds


def sort_of(lineup: Lineup, place: Place) -> str:
    """Any player is SOMEONE, and any center card SOME_CENTER. The rest are themselves."""
    if place in CENTER:
        return SOME_CENTER
    return SOMEONE if place in lineup.players else place


def told_by(lineup: Lineup, teller: Player) -> Lineup:
    """Its outlines also have this player's part in the ripple, if it names them."""
    late = lineup.in_play.late_omens
    omens = {
        key: tuple(_TELLER if word == teller and key in late else word for word in omen)
        for key, omen in lineup.omens.items()
    }
    return lineup._replace(omens=Omens(omens))


def _with_stand_ins(lineup: Lineup) -> Omens:
    omens = {}
    for key, omen in lineup.omens.items():
        named = dict.fromkeys(word for word in omen if word in lineup.players)
        stand_ins = dict(zip(named, reversed(_OTHERS), strict=False))
        omens[key] = tuple(stand_ins.get(word, word) for word in omen)
    return Omens(omens)


def outlines(lineup: Lineup, role: str, copied: Iterable[str] | None = None) -> tuple[Outline, ...]:
    """A role that copies has the courses of every card, or only those of the `copied` ones."""
    table = lineup._replace(players=_STAND_INS, omens=_with_stand_ins(lineup))
    if not lineup.rules.roles[role].copies:
        return _outlines(_narrowed(table, role, ""), role, "")
    wanted = set(lineup.cards if copied is None else copied)
    faces = [face for face in dict.fromkeys(lineup.cards) if face in wanted]
    courses = (_outlines(_narrowed(table, role, face), role, face) for face in (*faces, ""))
    return tuple(each for course in courses for each in course)


def _narrowed(table: Lineup, role: str, copied: str) -> Lineup:
    """With only the omens that bear on this teller, so that other games can share the outlines."""
    if not table.omens:
        return table
    roles = (table.rules.roles[card] for card in (role, copied) if card)
    keys = {step.omen for each in roles for step in each.having(Step)}
    keys |= {copy_key(role, key) for key in keys}
    omens = {key: omen for key, omen in table.omens.items() if key in keys or _TELLER in omen}
    return table._replace(omens=Omens(omens))


def kin(lineup: Lineup, card: str) -> list[str]:
    """The other cards of the deck that a plain monster's name may mean, as "a wolf" does."""
    roles = map(lineup.rules.roles.__getitem__, dict.fromkeys(lineup.cards))
    return [role.id for role in roles if role.variety_of and role.variety_of.id == card]


def kinds_told_by(lineup: Lineup, role: str) -> frozenset[DetailKind]:
    return frozenset(detail.kind for each in outlines(lineup, role) for detail in each.details)


@lru_cache(maxsize=2048)
def _outlines(lineup: Lineup, role: str, copied: str) -> tuple[Outline, ...]:
    courses = _walk(lineup, copied, (role,), {})
    return tuple(each for each in courses if each.copies or not copied)


def _walk(
    lineup: Lineup, copied: str, picks: tuple[str, ...], blanks: dict[Place, frozenset[str]]
) -> Iterator[Outline]:
    story, following = play_out(lineup, _TELLER, picks)
    assert story
    if not following:
        # The cards that an omen has the teller see or move lie elsewhere at a real table.
        given = {
            place: frozenset({sort_of(lineup, place)})
            for detail in story.details
            for place in detail.at
            if place not in blanks and (place in _OTHERS or (place in CENTER and detail.face))
        }
        yield Outline(story.details, blanks | given)
    elif following.kind == "fact":
        for fact in following.choices:
            yield from _walk(lineup, copied, (*picks, fact), blanks)
    elif following.kind == "mark":
        yield from _walk(lineup, copied, (*picks, UNTOLD), blanks)
    elif following.kind == "face":
        copying = lineup.rules.roles[story.role].copies and len(story.details) == 1
        faces = [face for face in following.choices if face != UNTOLD]
        # Some turns end at the sight of a card that is not innocent.
        plainest = max(faces, key=lambda face: lineup.rules.roles[face].innocent)
        for face in [face for face in faces if face == copied] if copying else [plainest]:
            yield from _walk(lineup, copied, (*picks, face), blanks)
    else:
        # One stand-in stands for a whole company.
        if following.kind == "place" or picks[-1] not in following.chosen:
            for place, sorts in _examples(lineup, following.choices, picks):
                yield from _walk(lineup, copied, (*picks, place), blanks | {place: sorts})
        if NOBODY in following.choices:
            yield from _walk(lineup, copied, (*picks, NOBODY), blanks)


def _examples(
    lineup: Lineup, choices: Places, taken: tuple[str, ...]
) -> Iterator[tuple[Place, frozenset[str]]]:
    """One place of each sort that can be chosen."""
    free = [place for place in choices if place not in (*taken, NOBODY, _TELLER)]
    for sort, place in {sort_of(lineup, place): place for place in reversed(free)}.items():
        own_too = sort == SOMEONE and _TELLER in choices
        yield place, frozenset({sort, OWN} if own_too else {sort})
