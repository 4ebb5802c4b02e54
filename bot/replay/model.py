"""An ended game, worded and ready to show. Every form of the replay is rendered from this."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from bot.replay import daytime
from bot.replay.scenario import as_scenario
from bot.screens.actions import sentences
from bot.screens.roster import Roster, role_name
from engine.game.view import EndedGame
from engine.night.actions import Answered, Looked, Moved, moved, only
from engine.places import Place, Places
from eventstore.service.handle import GameHandle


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


class Step(NamedTuple):
    """What one player did on waking."""

    actor: Place
    heading: str
    sentences: tuple[str, ...]
    looked_at: Places
    touched: Places
    """Who was met, tapped, shielded, turned face up or given an artifact."""
    ring: Places
    """Each of these places' cards went to the next one. Empty if nothing moved."""
    text_of_move: str | None
    cards: Mapping[Place, Place]
    """After the step: for each place, where the card that lies there was dealt."""

    @property
    def text(self) -> str:
        return f"{self.heading}: {' '.join(self.sentences)}"


class Replay(NamedTuple):
    game: str
    language: str
    finished: bool
    """False if it was stopped."""
    seed: str
    head: str
    columns: tuple[Column, ...]
    """The seats in order, then the center. Empty if it was stopped before the deal."""
    steps: tuple[Step, ...]
    suspicions: tuple[str, ...]
    claims: tuple[str, ...]
    tally: tuple[str, ...]
    motives: tuple[str, ...]
    """Why each computer voted as it did."""
    headline: str
    verdict: tuple[str, ...]
    scenario: dict[str, Any]
    """The input and the output of `judge` for this game."""


def replay_of(roster: Roster, game: GameHandle) -> Replay:
    state, say = game.revealed(), roster.say
    steps = tuple(_steps(roster, state))
    lying_at = steps[-1].cards if steps else {place: place for place in state.dealt}
    final = {place: state.dealt[origin] for place, origin in lying_at.items()}
    return Replay(
        game=game.id,
        language=say.language,
        finished=state.outcome is not None,
        seed=state.seed,
        head=game.head,
        columns=tuple(_column(roster, state, place, final[place]) for place in state.dealt),
        steps=steps,
        suspicions=tuple(
            say("{player} suspected {other}.", player=roster.name(p), other=roster.name(other))
            for p in state.players
            if (other := state.suspects.get(p))
        ),
        claims=tuple(daytime.claims(roster, state)),
        tally=tuple(daytime.tally(roster, state)),
        motives=tuple(daytime.motives(roster, state)),
        headline=daytime.headline(roster, state),
        verdict=tuple(daytime.verdict(roster, state)),
        scenario=as_scenario(roster, state, final),
    )


def _column(roster: Roster, state: EndedGame, place: Place, final: str) -> Column:
    outcome = state.outcome
    return Column(
        place=place,
        label=roster.label(place),
        seat=state.players.index(place) + 1 if place in state.players else None,
        dealt=state.dealt[place],
        final=final,
        counts_as=outcome.counts_as.get(place, final) if outcome else final,
        dead=bool(outcome and place in outcome.dead),
        won=bool(outcome and place in outcome.winners),
        voted_for=state.choices.get(place) if outcome else None,
    )


def _steps(roster: Roster, state: EndedGame) -> Iterator[Step]:
    cards = {place: place for place in state.dealt}
    for actor, turn in groupby(state.actions, key=lambda action: action.by):
        actions = list(turn)
        moves = list(only(Moved, actions))
        for move in moves:
            cards = moved(cards, move.at)
        heading = f"{roster.name(actor)} ({role_name(roster.say, state.dealt[actor])})"
        yield Step(
            actor=actor,
            heading=heading,
            sentences=tuple(sentences(roster, actions)),
            looked_at=tuple(look.place for look in only(Looked, actions)),
            touched=tuple(
                place
                for action in actions
                if not isinstance(action, Answered | Looked | Moved)
                for place in action.at
            ),
            ring=moves[0].at if moves else (),
            text_of_move=f"{heading}: {' '.join(sentences(roster, moves))}" if moves else None,
            cards=cards,
        )
