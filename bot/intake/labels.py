"""Gives each player a label that is visible, short, and like no other word at the table."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import count

import regex

from bot.intake.typed import folded, role_names
from bot.locales import ENGLISH, Words, words
from bot.screens import captions
from bot.screens.markup import visible
from bot.screens.roster import place_name
from engine.places import CENTER, Player
from eventstore.log.records import Member

LONGEST_NAME = 24
COMPUTER_MARK = "🤖"
_COMPUTER_NAMES = ("Bolt", "Chip", "Cog", "Dot", "Echo", "Flux", "Gizmo", "Hex", "Ion", "Jolt")


def new_member(say: Words, user: int, name: str, seated: Iterable[Member]) -> Member:
    label = visible(name, LONGEST_NAME)
    if not folded(label):
        label = say("Player")
    if _is_reserved(say, label) or label.startswith(COMPUTER_MARK):
        label = f"~{label}"
    taken = {folded(member.label or "") for member in seated}
    numbered = (f"{label} {number}" for number in count(2))
    unique = label
    while folded(unique) in taken or _is_reserved(say, unique):
        unique = next(numbered)
    return Member(user=user, label=unique)


def new_computers(
    members: Mapping[Player, Member], seated: Iterable[Player], wanted: int
) -> dict[Player, Member]:
    taken = {members[player].label for player in seated}
    earlier = {member.label: alias for alias, member in members.items() if not member.user}
    fresh = (f"p{number}" for number in count(len(members) + 1))
    labels = [
        label for name in _COMPUTER_NAMES if (label := f"{COMPUTER_MARK} {name}") not in taken
    ]
    return {earlier.get(label) or next(fresh): Member(label=label) for label in labels[:wanted]}


def _is_reserved(say: Words, label: str) -> bool:
    """Whether it reads as a role, a button, a center card, or a number that could mean one."""
    key = folded(label)
    core = regex.sub(r"[^\w+]", "", key)
    return not label.startswith("~") and (core in _reserved(say) or key.isdigit())


@cache
def _reserved(say: Words) -> frozenset[str]:
    names = [*CENTER, *role_names(say)]
    for language in (say, words(ENGLISH)):
        names += [language(caption) for caption in captions.FIXED]
        names += [place_name(language, place) for place in CENTER]
    return frozenset(map(folded, names))
