"""What a player says of their night, and whether it is so."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from operator import not_
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field

from engine.game.belief import knowledge_of
from engine.night import actions as did
from engine.night.actions import Answered, Looked, Met, NightAction, only
from engine.places import CENTER, Place, Places, Player
from engine.rulesets import NEWEST
from engine.rulesets.ruleset import Ruleset
from engine.stored import Stored

MOST_DETAILS = 10

# Places that only a story has.
OWN: Place = "own"
SOMEONE: Place = "someone"
SOME_CENTER: Place = "some_center"
UNNAMED = (SOMEONE, SOME_CENTER)

DetailKind = Literal[
    "copy", "meet", "look", "take", "swap", "shift", "shield", "tap", "gift", "pass",
    "mark", "see_mark", "swap_marks", "own_mark", "learn", "ripple",
]  # fmt: skip
SEEING: tuple[DetailKind, ...] = ("copy", "look", "take")
MOVING: tuple[DetailKind, ...] = ("take", "swap", "shift")
_FOR_ANYONE = {name for step in NEWEST.steps if step.common for name in step.shows}
_LATE_OMENS = NEWEST.in_play(frozenset(NEWEST.roles)).late_omens
FACTS = {fact: step.tells for step in NEWEST.steps if len(step.tells) > 1 for fact in step.tells}
"""Each fact that a story can tell, with all that its teller could have learned in its place."""


class Detail(NamedTuple):
    """One thing that a story tells. It is stored as an array, so the order of fields is fixed.

    | kind              | at                                   | what                    |
    | copy, look        | one place                            | the face, if it is told |
    | take              | where the teller's new card was      | the same                |
    | meet              | the players shown, or none if alone  | what they were shown as |
    | swap              | two places                           |                         |
    | shift             | the direction                        |                         |
    | shield, tap, gift | one player                           |                         |
    | mark, see_mark    | one player                           | the mark, if it is told |
    | swap_marks        | two players                          |                         |
    | own_mark          | any players met because of it        | the teller's own mark   |
    | learn             |                                      | one of FACTS            |
    | ripple            | what follows was done in the ripple  |                         |
    | pass              |                                      |                         |
    """

    kind: DetailKind
    at: Places = ()
    what: str = ""

    @property
    def face(self) -> str:
        return self.what if self.kind in SEEING else ""


RIPPLE = Detail("ripple")


class Story(Stored):
    """A dealt role, with any of the places that it dealt with and the faces that it saw."""

    role: str
    places: Annotated[Places, Field(max_length=MOST_DETAILS)] = ()
    faces: Annotated[tuple[str, ...], Field(max_length=MOST_DETAILS)] = ()
    details: Annotated[tuple[Detail, ...], Field(max_length=MOST_DETAILS, exclude_if=not_)] = ()
    """What was done at which place. Without them, the role's turn is left to imply that."""

    @classmethod
    def of(cls, role: str, details: Iterable[Detail] = ()) -> Self:
        told = tuple(details)[:MOST_DETAILS]
        places = (at for detail in told for at in detail.at if at not in (OWN, *UNNAMED))
        return cls(
            role=role,
            places=tuple(dict.fromkeys(places))[:MOST_DETAILS],
            faces=tuple(detail.face for detail in told if detail.face),
            details=told,
        )

    @property
    def acted_as(self) -> str:
        """The role whose turn it tells: the dealt one, or the last that was copied.

        Empty if it tells of a copy and does not say of which card.
        """
        copied = [detail.face for detail in self.details if detail.kind == "copy"]
        return copied[-1] if copied else self.role

    @property
    def own_mark(self) -> Detail | None:
        return next((detail for detail in self.details if detail.kind == "own_mark"), None)

    @property
    def turn(self) -> tuple[Detail, ...]:
        """The details of the role's own turn."""
        before = takewhile(lambda detail: detail != RIPPLE, self.details)
        return tuple(detail for detail in before if detail.kind != "own_mark")

    @property
    def after(self) -> tuple[Detail, ...]:
        """The details of the ripple."""
        return self.details[self.details.index(RIPPLE) + 1 :] if RIPPLE in self.details else ()


def _own_actions(
    player: Player, actions: Iterable[NightAction]
) -> tuple[list[NightAction], list[NightAction]]:
    """Those of a player's turn, and of the ripple. A story leaves out what comes with no role."""
    turn: list[NightAction] = []
    ripple: list[NightAction] = []
    part = turn
    for action in actions:
        if isinstance(action, did.Proclaimed) and action.key in _LATE_OMENS:
            part = ripple
        elif action.by != player or (isinstance(action, Met) and action.shown_as in _FOR_ANYONE):
            continue
        elif isinstance(action, did.Pointed):
            # The answer just before this action is left out with it.
            del part[-1:]
        else:
            part.append(action)
    return turn, ripple


def answers_in_story(player: Player, actions: Iterable[NightAction]) -> list[Answered]:
    turn, ripple = _own_actions(player, actions)
    return list(only(Answered, turn + ripple))


def details_of(player: Player, actions: Iterable[NightAction]) -> list[Detail]:
    """A player's night, as they would tell it. `actions` must have the public ones too."""
    turn, ripple = _own_actions(player, actions)
    after = [detail for detail in _details(player, ripple) if detail.kind != "pass"]
    return [*_details(player, turn), RIPPLE, *after] if after else _details(player, turn)


def _details(player: Player, actions: Iterable[NightAction]) -> list[Detail]:
    details: list[Detail] = []
    passed = False
    for action in actions:
        at = tuple(OWN if place == player else place for place in action.at)
        match action:
            case Looked(face=face) if at == (OWN,) and details and details[-1].kind == "take":
                details.append(details.pop()._replace(what=face))
            case Looked(face=face):
                details.append(Detail("look", at, face))
            case did.Copied():
                details.append(details.pop()._replace(kind="copy"))
            case Met(shown_as=shown_as):
                details.append(Detail("meet", at, shown_as))
            case did.Moved(direction="") if at[0] == OWN:
                details.append(Detail("take", at[1:]))
            case did.Moved(direction=""):
                details.append(Detail("swap", at))
            case did.Moved(direction=direction):
                details.append(Detail("shift", (direction,)))
            case did.Shielded():
                details.append(Detail("shield", at))
            case did.Tapped():
                details.append(Detail("tap", at))
            case did.Gave():
                details.append(Detail("gift", at))
            case did.Marked(mark=mark):
                details.append(Detail("mark", at, mark))
            case did.LookedAtMark(mark=mark):
                details.append(Detail("see_mark", at, mark))
            case did.SwappedMarks():
                details.append(Detail("swap_marks", at))
            case did.Learned(fact=fact) if fact in FACTS:
                details.append(Detail("learn", (), fact))
            case Answered(places=()):
                passed = True
    return [*details, Detail("pass")] if passed and _is_idle(details) else details


def is_true(
    story: Story, player: Player, card: str, actions: Iterable[NightAction], rules: Ruleset = NEWEST
) -> bool:
    """Whatever the player learned, by any means, is true to tell. Leaving things out is no lie."""
    notes = did.known_to(player, actions)
    known = knowledge_of(rules, player, card, notes).learned
    learned = {(place, name) for place, face in known for name in names_of(rules, face)}
    if (player, story.role) not in learned:
        return False
    if story.details:
        if story.own_mark and not _had_mark(story.own_mark, player, notes):
            return False
        turn, ripple = (_details(player, part) for part in _own_actions(player, notes))
        return _happened(story.turn, turn, rules) and _happened(story.after, ripple, rules)
    if not {place for place, _ in learned}.union(*(n.at for n in notes)).issuperset(story.places):
        return False
    # A place with no face of its own, such as the one that a Witch gave a card to, may come first.
    for named in (story.places, [at for at in story.places if at in dict(learned)]):
        if len(named) == len(story.faces):
            return learned.issuperset(zip(named, story.faces, strict=True))
    seen = {face for place, face in learned if place != player or face not in names_of(rules, card)}
    return seen.union(look.face for look in only(Looked, notes)).issuperset(story.faces)


def _had_mark(told: Detail, player: Player, notes: Sequence[NightAction]) -> bool:
    seen = {note.mark for note in only(did.SawMark, notes) if note.place == player}
    met = {at for note in only(Met, notes) if note.shown_as in _FOR_ANYONE for at in note.at}
    return told.what in seen and met.issuperset(told.at)


def names_of(rules: Ruleset, card: str) -> set[str]:
    """Any monster may be called by its plain card, as any wolf may be called a Werewolf."""
    role = rules.roles.get(card)
    return {card, role.variety_of.id} if role and role.variety_of else {card}


def _happened(told: Sequence[Detail], happened: list[Detail], rules: Ruleset) -> bool:
    """Whether each detail that is told matches one that happened, no two the same one."""
    if not told:
        return True
    first, *rest = told
    if first.kind == "pass":
        return _is_idle(happened) and _happened(rest, happened, rules)
    return any(
        _happened(rest, happened[:index] + happened[index + 1 :], rules)
        for index, real in enumerate(happened)
        if _tells_of(first, real, rules)
    )


def _tells_of(told: Detail, real: Detail, rules: Ruleset) -> bool:
    # A copy that saw another copy's card only looked, and a swap with one's own card takes one.
    if {told.kind, real.kind} == {"take", "swap"}:
        return not told.what and {OWN, *told.at} == {OWN, *real.at} and OWN in told.at + real.at
    same_kind = told.kind == real.kind or (told.kind, real.kind) == ("copy", "look")
    sorts = {SOME_CENTER if place in CENTER else SOMEONE for place in real.at}
    return (
        same_kind
        and told.what in ("", real.what, *names_of(rules, real.face))
        and bool(told.at) == bool(real.at)
        and sorts.union(real.at).issuperset(told.at)
    )


def _is_idle(details: Iterable[Detail]) -> bool:
    return all(detail.kind in ("copy", "meet", "learn", "pass") for detail in details)
