"""Tonight's omens, in a line each."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.screens.fitting import Part, height, in_three_lines
from bot.screens.markup import bold, folded_away, lines
from bot.screens.role_words import ROLE_WORDS
from bot.screens.role_words.expansions import expansion_modules
from bot.screens.role_words.omen_words import OmenAudience, OmenLine, OmenWords
from bot.screens.roster import Roster, role_name
from engine.game.phase import Phase
from engine.game.view import View
from engine.night.actions import Proclaimed, only
from engine.omens import Omens, copy_key
from engine.places import Place, Places, Player
from engine.rulesets import NEWEST

OMEN_WORDS: dict[str, OmenWords] = {
    key: words for module in expansion_modules("omens") for key, words in module.OMENS.items()
}
"""In the order of telling."""
if _unworded := {rule.key for each in NEWEST.variants for rule in each.omens} - OMEN_WORDS.keys():
    raise ValueError(f"no expansion's omens.py has {sorted(_unworded)} in OMENS")

_COPIERS = [role.id for role in NEWEST.roles.values() if role.copies]
_TALLEST_OPEN = 16
"""In lines on a phone. More would push the night's buttons off the screen."""
_FIRST_TO_GO = 5
"""The rank at which omens give way on a panel, before any claim does."""


class ToldOmen(NamedTuple):
    key: str
    emoji: str
    line: OmenLine

    @property
    def text(self) -> str:
        return f"{self.emoji} {self.line.text}"


def told_omens(roster: Roster, omens: Omens, seats: Places, commitment: str) -> Iterator[ToldOmen]:
    """A copy's own omen follows the original's, and is left out where the two are the same."""
    if not omens:
        return
    say = roster.say
    audience = OmenAudience(say, roster.name, seats, commitment)
    for key, words in OMEN_WORDS.items():
        if key in omens and (line := words.line(audience, omens[key])):
            yield ToldOmen(key, words.emoji, line)
        for copier in _COPIERS:
            omen = omens.get(own_key := copy_key(copier, key))
            if omen and omen != omens.get(key) and (line := words.line(audience, omen)):
                # Translators: {role} is the Doppelganger, and {omen} a whole sentence.
                text = say(
                    "If the {role} copied it: {omen}", role=role_name(say, copier), omen=line.text
                )
                yield ToldOmen(own_key, ROLE_WORDS[copier].emoji, line._replace(text=text))


def omens_of(roster: Roster, view: View) -> list[ToldOmen]:
    return list(told_omens(roster, view.omens, view.players, view.commitment))


def pressing_first(omens: list[ToldOmen]) -> list[ToldOmen]:
    """Among the pressing ones the latest leads, since the table may not have heard it yet."""
    pressing = [omen for omen in reversed(omens) if omen.line.pressing]
    pressing.sort(key=lambda omen: not omen.line.decisive)
    return pressing + [omen for omen in omens if not omen.line.pressing]


def omens_to_show(roster: Roster, view: View) -> list[ToldOmen]:
    """The pressing ones first. The vote leaves out any that ran its course in the night."""
    omens = pressing_first(omens_of(roster, view))
    if view.phase is Phase.VOTE:
        return [omen for omen in omens if not omen.line.spent]
    return omens


def seat_numbers(roster: Roster, view: View) -> dict[Player, int]:
    """Empty unless an omen goes by the seats."""
    if any(omen.line.by_seat for omen in omens_of(roster, view)):
        return {player: number for number, player in enumerate(view.players, 1)}
    return {}


def seat_label(roster: Roster, view: View, place: Place) -> str:
    """Like "2 Ben" if an omen goes by the seats, and otherwise the place's own label."""
    number = seat_numbers(roster, view).get(place)
    return f"{number} {roster.label(place)}" if number else roster.label(place)


def seats_line(roster: Roster, view: View, *, mentions: bool = False) -> str:
    numbers = seat_numbers(roster, view)
    if numbers:  # A name that fell to the next line would seem to have the next number.
        roster = roster.unbroken()
    name = roster.mention if mentions else roster.name
    if numbers:
        players = " · ".join(f"{number}\xa0{name(player)}" for player, number in numbers.items())
    else:
        players = roster.say.listing(map(name, view.players))
    return roster.say("Seats: {players}", players=players)


def announced_keys(view: View) -> set[str]:
    return {omen.key for omen in only(Proclaimed, view.announcements)}


def omens_at_night(roster: Roster, view: View) -> list[Part]:
    """All of them in the first round. After it, what has been announced, above the rest."""
    omens, announced = omens_of(roster, view), announced_keys(view)
    news = _texts(omen for omen in omens if omen.key in announced)
    dealt = _texts(omen for omen in omens if omen.key not in announced)
    if view.round > 1:
        return [Part(news, free=True), Part(in_three_lines(dealt), free=True)]
    if not omens:
        return []
    told = lines(dealt, news)
    title = bold("🔭 " + roster.say("Tonight's omens"))
    return [
        Part(lines(title, told if height(told) <= _TALLEST_OPEN else folded_away(told)), free=True)
    ]


def omens_in_brief(roster: Roster, view: View) -> Part | None:
    """Three lines on a phone. What does not fit them is one tap away, in a folded quote."""
    omens = omens_to_show(roster, view)
    if not omens:
        return None
    seats = seats_line(roster, view) if seat_numbers(roster, view) else None
    return Part(
        in_three_lines(lines(_texts(omens), seats)), _FIRST_TO_GO, pressing_omens(roster, view)
    )


def pressing_omens(roster: Roster, view: View) -> Part:
    """Only those that change the day, the vote or who wins."""
    omens = [omen for omen in omens_to_show(roster, view) if omen.line.pressing]
    seats = seats_line(roster, view) if any(omen.line.by_seat for omen in omens) else None
    return Part(in_three_lines(lines(_texts(omens), seats)), _FIRST_TO_GO)


def _texts(omens: Iterable[ToldOmen]) -> str:
    return lines(*(omen.text for omen in omens))
