"""An ended game, worded and ready to show. Every form of the replay is rendered from this."""

from typing import Any, NamedTuple

from bot.replay import daytime
from bot.replay.deaths import deaths
from bot.replay.marks import final_marks
from bot.replay.mishaps import mishaps
from bot.replay.night import ToldTurn, turns_of
from bot.replay.omens import omens_of_the_deal, seat_numbers
from bot.replay.reckoning import Reckoning
from bot.replay.scenario import as_scenario
from bot.replay.twist import Twist
from bot.replay.winners import Win, headline, wins
from bot.screens.roster import Roster, a_card
from engine.game.belief import believed_role
from engine.game.ended import EndedGame
from engine.night.actions import known_to
from engine.places import Place
from eventstore.log.records import GameRecord
from eventstore.service.handle import GameHandle

_MOST_DEATHS_ABOVE_THE_REASON = 2
"""In sentences. On a phone, more would push what the deaths mean out of sight."""


class Column(NamedTuple):
    """A player, or a place in the center. Cards are given by their role's id."""

    place: Place
    label: str
    seat: int | None
    """From 1. None in the center."""
    dealt: str
    final: str
    counts_as: str
    dead: bool
    won: bool
    voted_for: Place | None
    votes: int
    """How many counted against them."""


class Replay(NamedTuple):
    game: str
    language: str
    finished: bool
    """False if it was stopped."""
    seed: str
    head: str
    columns: tuple[Column, ...]
    """The seats in order, then the center. Empty if it was stopped before the deal."""
    seat_numbers: tuple[str, ...]
    omens: tuple[str, ...]
    """Those of the deal that bore on a player."""
    turns: tuple[ToldTurn, ...]
    suspicions: tuple[str, ...]
    claims: tuple[str, ...]
    remarks: tuple[str, ...]
    tally: tuple[str, ...]
    motives: tuple[str, ...]
    """Why each computer voted as it did."""
    headline: str
    deaths: tuple[str, ...]
    twist: tuple[str, ...]
    """One sentence on what the deaths mean, and then what decided the game."""
    winners: tuple[Win, ...]
    exceptions: tuple[str, ...]
    """Each win, and each loss by a ruling, that the first sentence of `twist` does not explain."""
    losses: tuple[str, ...]
    """Each other loss that it does not explain."""
    last_word: str
    marks: tuple[str, ...]
    """Where each mark ended, who gave it, and who moved it. Then what marks prevented."""
    role_changes: tuple[str, ...]
    """Why anyone scored as another role than their card shows."""
    scenario: dict[str, Any]
    """The input and the output of `judge` for this game."""
    loss_alone: str = ""
    """What the one person among computers is told if they lost."""

    @property
    def verdict(self) -> tuple[str, ...]:
        """What stands under the `headline`. If several sides won, each names its own players."""
        praise = [win.text for win in self.winners if win.text]
        if len(self.winners) > 1:
            praise = [f"{win.headline} {win.text}" for win in self.winners if win.text]
        told = (*self.deaths, *self.twist)
        if len(self.deaths) > _MOST_DEATHS_ABOVE_THE_REASON:
            told = (*self.twist[:1], *self.deaths, *self.twist[1:])
        return (*told, *praise, *self.exceptions, *self.losses)

    def as_drawn(self, right_to_left: bool) -> tuple[Column, ...]:
        """The columns in the order of reading.

        "Left" means the next seat. So if cards went left or right, the seats are drawn with each
        next one on the left, and the cards are seen to go the way that the words say.
        """
        if right_to_left or not any(turn.direction for turn in self.turns):
            return self.columns
        seats = [column for column in self.columns if column.seat]
        return (*reversed(seats), *self.columns[len(seats) :])


def replay_of(roster: Roster, game: GameHandle) -> Replay:
    ended, say = game.revealed(), roster.say
    turns = tuple(turns_of(roster, ended.dealt, ended.actions, ended.commitment))
    lying_at = turns[-1].cards if turns else {place: place for place in ended.dealt}
    final = {place: ended.dealt[origin] for place, origin in lying_at.items()}
    twist = Twist(roster, ended) if ended.outcome else None
    reckoning = Reckoning(roster, ended) if ended.outcome else None
    twists = twist.sentences() if twist else []
    untold = (each.text for each in mishaps(roster, ended) if each.text not in twists)
    return Replay(
        game=game.id,
        language=say.language,
        finished=ended.outcome is not None,
        seed=ended.seed,
        head=game.head,
        columns=tuple(_column(roster, ended, place, final[place]) for place in ended.dealt),
        seat_numbers=tuple(seat_numbers(roster, ended)),
        omens=tuple(omens_of_the_deal(roster, ended)),
        turns=turns,
        suspicions=tuple(daytime.suspicions(roster, ended)),
        claims=tuple(daytime.claims(roster, ended)),
        remarks=tuple(daytime.remarks(roster, ended)),
        tally=tuple(daytime.tally(roster, ended)),
        motives=tuple(daytime.motives(roster, ended)),
        headline=headline(roster, ended),
        deaths=tuple(deaths(roster, ended, reckoning.causes.deaths) if reckoning else ()),
        twist=(reckoning.meaning, *twists) if reckoning else (),
        winners=tuple(wins(roster, ended) if reckoning else ()),
        exceptions=tuple(reckoning.exceptions() if reckoning else ()),
        losses=tuple(reckoning.losses() if reckoning else ()),
        last_word=reckoning.last_word() if reckoning else "",
        marks=(*final_marks(roster, ended), *untold),
        role_changes=tuple(
            filter(None, map(twist.why_scored_otherwise, ended.players)) if twist else ()
        ),
        scenario=as_scenario(roster, ended, final),
        loss_alone=_loss_alone(roster, game.record, ended),
    )


def _loss_alone(roster: Roster, record: GameRecord, ended: EndedGame) -> str:
    if not (record.private and ended.outcome):
        return ""
    say, person = roster.say, record.alias_of(record.group)
    if person in ended.winning_seats or person not in ended.players:  # As after /forgetme.
        return ""
    believed = believed_role(
        ended.rules, person, ended.dealt[person], known_to(person, ended.actions)
    )
    role, lost = ended.outcome.counts_as[person], say("You lost this one.")
    if role == believed or person in ended.outcome.dead:  # A dead player's card is shown anyway.
        return lost
    return say("By dawn you were really {card}!", card=a_card(say, role)) + " " + lost


def _column(roster: Roster, ended: EndedGame, place: Place, final: str) -> Column:
    outcome = ended.outcome
    return Column(
        place=place,
        label=roster.label(place),
        seat=ended.players.index(place) + 1 if place in ended.players else None,
        dealt=ended.dealt[place],
        final=final,
        counts_as=outcome.counts_as.get(place, final) if outcome else final,
        dead=bool(outcome and place in outcome.dead),
        won=place in ended.winners,
        voted_for=ended.choices.get(place) if outcome else None,
        votes=ended.tally[place] if outcome else 0,
    )
