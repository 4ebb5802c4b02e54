"""The names in one game, in one language."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import copy

from bot.locales import Words
from bot.screens import captions
from bot.screens.markup import isolated, mention
from bot.screens.role_words import EXTRA_ANSWERS, ROLE_WORDS, about
from bot.screens.role_words.words import Setup
from bot.screens.table_link import AppAddress
from engine.game.view import View
from engine.night.actions import Looked, Revealed
from engine.places import CENTER, Place, Player
from eventstore.log.records import GameRecord, Member

COMPUTER_MARK = "🤖"
_COMPUTER_NAMES = "Bolt Chip Cog Dot Echo Flux Gizmo Hex Ion Jolt Kilo Lux Mech Nano"
COMPUTER_LABELS = tuple(f"{COMPUTER_MARK} {name}" for name in _COMPUTER_NAMES.split())


def role_name(say: Words, card: str) -> str:
    return say(ROLE_WORDS[card].name)


def card_name(say: Words, card: str) -> str:
    return f"{ROLE_WORDS[card].emoji} {role_name(say, card)}"


def card_list(say: Words, cards: Iterable[str]) -> str:
    # No line breaks between a card's emoji and its name.
    return " · ".join(
        card_name(say, card).replace(" ", "\xa0", 1) + (f"\xa0×{count}" if count > 1 else "")
        for card, count in Counter(cards).items()
    )


def card_signs(cards: Iterable[str]) -> str:
    return " ".join(
        ROLE_WORDS[card].emoji + (f"×{count}" if count > 1 else "")
        for card, count in Counter(cards).items()
    )


def a_card(say: Words, card: str) -> str:
    """A role's name inside a sentence."""
    article = ROLE_WORDS[card].article
    if article == "a":
        # Translators: this and "the {role}" may be just "{role}". Sentences take it uninflected.
        return say("a {role}", role=role_name(say, card))
    if article == "an":
        return say("an {role}", role=role_name(say, card))
    return say("the {role}", role=role_name(say, card)) if article else role_name(say, card)


def role_line(say: Words, card: str, view: View) -> str:
    text = about(say, view.rules.roles[card], Setup.of_game(view))
    return say.labelled(card_name(say, card), text)


def place_name(say: Words, place: Place) -> str:
    """For a center card or a direction."""
    if place in CENTER:
        return say(captions.CENTER, number=CENTER.index(place) + 1)
    return say(EXTRA_ANSWERS[place])


class Roster:
    def __init__(self, say: Words, record: GameRecord, app: AppAddress | None = None) -> None:
        """With `app`, the game's message has a button that opens the table."""
        self.say = say
        self.app = app
        self.alone = record.private
        self.game = record.id
        self.game_number = record.number
        self._members = record.members
        self._labels = _labels(say, record.members)

    def informal(self) -> "Roster":
        """As players address each other: without the computers' mark, where that is clear."""
        informal, taken = copy(self), set(self._labels.values())
        informal._labels = {
            alias: label if (bare := label.removeprefix(f"{COMPUTER_MARK} ")) in taken else bare
            for alias, label in self._labels.items()
        }
        return informal

    def unbroken(self) -> "Roster":
        """For prose, in which a line must not end between a computer's mark and its name."""
        unbroken = copy(self)
        unbroken._labels = {
            alias: label.replace(f"{COMPUTER_MARK} ", f"{COMPUTER_MARK}\xa0")
            for alias, label in self._labels.items()
        }
        return unbroken

    def label(self, place: Place) -> str:
        """As it stands alone: on a button, or in a file."""
        return self._labels.get(place) or place_name(self.say, place)

    def name(self, place: Place) -> str:
        """As it stands among other words."""
        if place not in self._labels:
            return self.label(place)
        return isolated(self._labels[place], always=self.say.right_to_left)

    def names(self, places: Iterable[Place]) -> str:
        return self.say.listing(map(self.name, places))

    def some_names(self, places: Sequence[Place], most: int) -> str:
        """Like "Ana, Ben, and 5 more"."""
        if len(places) <= most:
            return self.names(places)
        more = self.say("{count} more", count=len(places) - most + 1)
        return self.say.listing([*map(self.name, places[: most - 1]), more])

    def mention(self, player: Player) -> str:
        user = self._members[player].user
        return mention(self.name(player), user) if user else self.name(player)

    def mentions(self, players: Iterable[Player]) -> str:
        return self.say.listing(map(self.mention, players))


def sightings(roster: Roster, looks: Iterable[Looked | Revealed]) -> str:
    say = roster.say

    def sighting(look: Looked | Revealed) -> str:
        card, place = a_card(say, look.face), roster.name(look.place)
        if look.place in CENTER:
            return say("{card} in {place}", card=card, place=place)
        return say("{card} in {player}'s hand", card=card, player=place)

    return say.listing(map(sighting, looks))


def _labels(say: Words, members: Mapping[Player, Member]) -> dict[Player, str]:
    labels = {alias: member.label for alias, member in members.items() if member.label}
    number = 0
    for alias in members:
        while alias not in labels:
            number += 1
            if (stand_in := say("Forgotten {number}", number=number)) not in labels.values():
                labels[alias] = stand_in
    return labels
