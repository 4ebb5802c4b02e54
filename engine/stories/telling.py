"""A story told one choice at a time. The role's own turn is played, and the teller says what it
finds, so the steps are the same for a true story and a false one."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine.game.claims import FACTS, OWN, RIPPLE, Detail, Story, details_of
from engine.game.view import View
from engine.night.actions import (
    Copied,
    How,
    Learned,
    Looked,
    LookedAtMark,
    Met,
    only,
)
from engine.night.night import Night
from engine.night.play import play
from engine.night.questions import Ask
from engine.omens import NO_OMENS, Omens
from engine.places import Deck, Place, Places, Player
from engine.role import Role
from engine.rulesets.in_play import InPlay
from engine.rulesets.ruleset import Ruleset
from engine.settings import Settings

NOBODY = "nobody"
"""A pass, or the end of a list of players."""
UNTOLD = "untold"
"""A face or a mark that the teller keeps back."""
MY_MARK = "my_mark"
"""In place of a role as the first pick, it goes on to the teller's own mark."""


class Lineup(NamedTuple):
    """All that decides which stories can be told."""

    rules: Ruleset
    deck: Deck
    settings: Settings
    players: Places
    omens: Omens = NO_OMENS

    @classmethod
    def of(cls, view: View) -> "Lineup":
        return cls(view.rules, view.deck, view.settings, view.players, view.omens)

    @property
    def in_play(self) -> InPlay:
        return self.rules.in_play(frozenset(self.deck))

    @property
    def roles(self) -> dict[str, Role]:
        """All the ruleset's roles by id, with those of the deck as they play in this game."""
        return {**self.rules.roles, **self.in_play.roles}

    @property
    def cards(self) -> Deck:
        return self.deck + self.rules.extra_center(self.deck)

    @property
    def marks(self) -> tuple[str, ...]:
        return tuple(self.rules.marks) if self.rules.has_dusk(self.deck) else ()


class Next(NamedTuple):
    """What the teller is asked next."""

    kind: Literal["role", "place", "face", "mark", "company", "fact", "own_mark", "partner"]
    choices: tuple[str, ...]
    about: str = ""
    """The kind of detail that a place is for, the place of a face or mark, or a meeting's name."""
    chosen: Places = ()
    """The places that this answer has so far."""
    in_ripple: bool = False


class Telling(NamedTuple):
    story: Story | None
    """As far as it has been told. It can be claimed at any step after the role."""
    next: Next | None
    """None once the story is whole."""


class NoSuchChoice(ValueError):
    pass


def tell(
    lineup: Lineup, teller: Player, picks: Sequence[str], standing: Story | None = None
) -> Telling:
    """`picks` holds one of `Next.choices` for each step so far.

    A mark is added to the `standing` claim, and stays while that role's turn is told anew.
    """
    if picks and picks[0] == MY_MARK:
        mark, following = _tell_mark(lineup, teller, *picks[1:])
        return Telling(standing and with_mark(lineup, standing, mark), following)
    story, following = play_out(lineup, teller, picks)
    if story and standing and story.role == standing.role:
        story = with_mark(lineup, story, standing.own_mark)
    if story and following and following.kind == "place":
        following = following._replace(about=_purpose(lineup, teller, picks, following))
    return Telling(story, following)


def with_mark(lineup: Lineup, story: Story, mark: Detail | None) -> Story:
    """The story with this as its teller's own mark."""
    if mark is None:
        return story
    # Whoever slept did not choose to pass, nor wake alone.
    slept = lineup.rules.marks[mark.what].sleeps
    turn = (detail for detail in story.turn if detail.at or not slept)
    return Story.of(story.role, (*turn, mark, *((RIPPLE, *story.after) if story.after else ())))


def _tell_mark(
    lineup: Lineup, teller: Player, mark: str = "", *company: str
) -> tuple[Detail | None, Next | None]:
    if lineup.marks and not mark:
        return None, Next("own_mark", lineup.marks)
    if mark not in lineup.marks:
        raise NoSuchChoice(mark)
    others = tuple(player for player in lineup.players if player != teller)
    choices = (*others, UNTOLD) if lineup.rules.marks[mark].unites else ()
    if len(company) > 1 or not set(company) <= set(choices):
        raise NoSuchChoice(company[-1])
    told = Detail("own_mark", tuple(each for each in company if each != UNTOLD), mark)
    return told, Next("partner", choices) if choices and not company else None


def _purpose(lineup: Lineup, teller: Player, picks: Sequence[str], step: Next) -> str:
    """The kind of detail that this step's place ends up in, once the answer is whole."""
    picks = [*picks, step.choices[0]]
    story, following = play_out(lineup, teller, picks)
    while following and following.kind == "place" and following.chosen:
        picks.append(following.choices[0])
        story, following = play_out(lineup, teller, picks)
    assert story
    chosen = OWN if step.choices[0] == teller else step.choices[0]
    return next((detail.kind for detail in story.details[::-1] if chosen in detail.at), "")


def play_out(lineup: Lineup, teller: Player, picks: Sequence[str]) -> Telling:
    """As `tell`, without saying what a place is for."""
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
        if following and not night.in_ripple:
            details = [detail for detail in details if detail.kind != "pass"]
        if following and night.in_ripple:
            following = following._replace(in_ripple=True)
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
        self._roles = lineup.roles
        self._sleeper = next(role for role in self._roles.values() if role.plain)
        role, center = self._roles[picks[0]], lineup.rules.center_places(lineup.deck)
        dealt = dict.fromkeys(lineup.players + center, self._sleeper) | company | {teller: role}
        # A meeting may be held only if the card that it shows is in the game, so all of them are.
        rest = Counter(lineup.deck) - Counter([role.id])
        dealt |= {f"aside {n}": self._roles[card] for n, card in enumerate(rest.elements())}
        first_mark = lineup.in_play.first_mark
        super().__init__(lineup.players, dealt, lineup.settings, first_mark, lineup.omens)
        self.center = center
        self.in_ripple = False
        self._lineup, self._teller, self._company = lineup, teller, company
        self._picks = list(picks[1:])

    def play(self) -> None:
        in_play = self._lineup.in_play
        own_steps = (step for step in in_play.steps if step in self.acting[self._teller].abilities)
        play(self, own_steps, self._answer)
        for key in in_play.late_omens.intersection(self.omens):
            self.in_ripple = True
            self.proclaim(key, self.omens[key])
        play(self, (step for step in in_play.late_steps if step.omen in self.omens), self._answer)
        if self._picks:
            raise NoSuchChoice(self._picks[0])

    def tell(self, me: Player, fact: str) -> None:
        if me == self._teller:
            self.actions.append(Learned(me, self._pick(Next("fact", FACTS[fact]))))

    def look(self, me: Player, place: Place) -> Role:
        if me != self._teller:
            return super().look(me, place)
        self.actions.append(Looked(me, place, ""))
        face = self._pick(Next("face", (*dict.fromkeys(self._lineup.cards), UNTOLD), place))
        self.actions[-1] = Looked(me, place, "" if face == UNTOLD else face)
        if face == UNTOLD and self.acting[me].copies:
            return self.acting[me]
        return self._roles.get(face, self._sleeper)

    def look_at_mark(self, me: Player, player: Player) -> None:
        self.actions.append(LookedAtMark(me, player, ""))
        mark = self._pick(Next("mark", (*self._lineup.rules.marks, UNTOLD), player))
        self.actions[-1] = LookedAtMark(me, player, "" if mark == UNTOLD else mark)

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
        # A later meeting must fit an earlier one: rivals are among the crew, and a Cow is not.
        for met in only(Met, self.actions, self._teller):
            earlier = self._lineup.rules.shown_cards[met.shown_as]
            others = [player for player in others if (player in met.places) == (cards <= earlier)]
        rest = list(self._lineup.deck)
        rest.remove(self.dealt[self._teller].id)
        most = len([card for card in rest if card in cards or self._roles[card].copies])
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
        if ask.implied:
            return ask.implied, "chose"
        chosen: Places = ()
        options = ask.options
        while not any(size == len(chosen) for size, _ in options):
            places = dict.fromkeys(at for _, among in options for at in among if at not in chosen)
            may_pass = (NOBODY,) if ask.optional and not chosen else ()
            pick = self._pick(Next("place", (*places, *may_pass), chosen=chosen))
            if pick == NOBODY:
                return (), "passed"
            chosen += (pick,)
            options = tuple(option for option in options if pick in option.among)
        # A swap that starts at the teller would be told as taking a card.
        return (*sorted(chosen, key=me.__eq__), *ask.draws[:1]), "chose"

    def _pick(self, following: Next) -> str:
        if not self._picks:
            raise _Unanswered(following)
        pick = self._picks.pop(0)
        if pick not in following.choices:
            raise NoSuchChoice(pick)
        return pick
