"""A story told one choice at a time. The role's own turn is played, and the teller says what it
finds, so the steps are the same for a true story and a false one."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine.game.claims import Story, details_of
from engine.game.view import View
from engine.night.actions import Copied, How, Looked, Met, only
from engine.night.night import Night
from engine.night.play import play
from engine.night.questions import Ask
from engine.places import Deck, Place, Places, Player
from engine.role import Role
from engine.rulesets.ruleset import Ruleset
from engine.settings import Settings

NOBODY = "nobody"
"""A pass, or the end of a list of players."""
UNTOLD = "untold"
"""A face that the teller keeps back."""


class Lineup(NamedTuple):
    """All that decides which stories can be told."""

    rules: Ruleset
    deck: Deck
    settings: Settings
    players: Places

    @classmethod
    def of(cls, view: View) -> "Lineup":
        return cls(view.rules, view.deck, view.settings, view.players)

    @property
    def cards(self) -> Deck:
        return self.deck + self.rules.extra_center(self.deck)


class Next(NamedTuple):
    """What the teller is asked next."""

    kind: Literal["role", "place", "face", "company"]
    choices: tuple[str, ...]
    about: str = ""
    """The question's prompt, the place of the face, or what the company was shown as."""
    chosen: Places = ()
    """The places that this answer has so far."""


class Telling(NamedTuple):
    story: Story | None
    """As far as it has been told. It can be claimed at any step after the role."""
    next: Next | None
    """None once the story is whole."""


class NoSuchChoice(ValueError):
    pass


def tell(lineup: Lineup, teller: Player, picks: Sequence[str]) -> Telling:
    """`picks` holds one of `Next.choices` for each step so far."""
    if not picks:
        return Telling(None, Next("role", tuple(dict.fromkeys(lineup.deck))))
    if picks[0] not in lineup.deck:
        raise NoSuchChoice(picks[0])
    company: dict[Player, Role] = {}
    while True:
        night, following = _ToldNight(lineup, teller, picks, company), None
        try:
            night.play()
        except _DealAgain:
            continue
        except _Unanswered as stop:
            following = stop.following
        details = details_of(teller, night.actions)
        if night.dealt[teller].copies and details:
            details[0] = details[0]._replace(kind="copy")
        return Telling(Story.of(picks[0], details), following)


class _Unanswered(Exception):
    def __init__(self, following: Next) -> None:
        self.following = following


class _DealAgain(Exception):
    """The teller has named company, who must hold fitting cards from the start."""


class _ToldNight(Night):
    def __init__(
        self, lineup: Lineup, teller: Player, picks: Sequence[str], company: dict[Player, Role]
    ) -> None:
        self._roles = lineup.rules.roles
        self._sleeper = next(r for r in self._roles.values() if r.innocent and not r.abilities)
        places = lineup.players + lineup.rules.center_places(lineup.deck)
        dealt = dict.fromkeys(places, self._sleeper) | company | {teller: self._roles[picks[0]]}
        super().__init__(lineup.players, dealt, lineup.settings)
        self._lineup, self._teller, self._company = lineup, teller, company
        self._picks = list(picks[1:])

    def play(self) -> None:
        steps = self._lineup.rules.steps
        play(self, (s for s in steps if s in self.acting[self._teller].abilities), self._answer)
        if self._picks:
            raise NoSuchChoice(self._picks[0])

    def look(self, me: Player, place: Place) -> Role:
        if me != self._teller:
            return super().look(me, place)
        faces = self._lineup.cards
        face = self._pick(Next("face", (*dict.fromkeys(faces), UNTOLD), place))
        self.actions.append(Looked(me, place, "" if face == UNTOLD else face))
        if face == UNTOLD and self.acting[me].copies:
            return self.acting[me]
        return self._roles.get(face, self._sleeper)

    def meet(
        self, me: Player, others: Places, shown_as: str, *, fixed_by_deal: bool = True
    ) -> None:
        if me != self._teller:
            return
        cards = self._lineup.rules.shown_cards[shown_as]
        told = self._told_company(shown_as, cards)
        if cards and not self._company.keys() >= set(told):
            self._company |= dict.fromkeys(told, self._roles[min(cards)])
            raise _DealAgain
        self.actions.append(Met(me, told, shown_as))

    def _told_company(self, shown_as: str, cards: frozenset[str]) -> Places:
        others = [player for player in self.seats if player != self._teller]
        rest = list(self._lineup.deck)
        rest.remove(self.dealt[self._teller].id)
        most = sum(card in cards or self._roles[card].copies for card in rest)
        # Whoever was copied is known to be what the copy is.
        models = list(only(Looked, self.actions))[:1] if any(only(Copied, self.actions)) else []
        told = tuple(look.place for look in models if look.face in cards and look.place in others)
        while len(told) < min(most if cards else len(others), len(others)):
            choices = (*(player for player in others if player not in told), NOBODY)
            if (pick := self._pick(Next("company", choices, shown_as, told))) == NOBODY:
                break
            told += (pick,)
        return told

    def _answer(self, night: Night, me: Player, ask: Ask) -> tuple[Places, How]:
        if me != self._teller:
            return (), "passed"
        chosen: Places = ()
        options = ask.options
        while not any(size == len(chosen) for size, _ in options):
            places = dict.fromkeys(at for _, among in options for at in among if at not in chosen)
            may_pass = (NOBODY,) * (ask.optional and not chosen)
            pick = self._pick(Next("place", (*places, *may_pass), ask.prompt, chosen))
            if pick == NOBODY:
                return (), "passed"
            chosen += (pick,)
            options = tuple(option for option in options if pick in option.among)
        return chosen + ask.draws[:1], "chose"

    def _pick(self, following: Next) -> str:
        if not self._picks:
            if following.kind == "face":
                self.actions.append(Looked(self._teller, following.about, ""))
            raise _Unanswered(following)
        pick = self._picks.pop(0)
        if pick not in following.choices:
            raise NoSuchChoice(pick)
        return pick
