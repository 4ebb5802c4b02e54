"""What one player, or the whole table, may know. The only way out for a game in play."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.chance import derived_key
from engine.claims import Story
from engine.deck import Deck, DeckPlan
from engine.deeds import Deed, known_to
from engine.events import Question, StopCause
from engine.places import Place, Places, Player
from engine.rounds import Round, plan_rounds
from engine.settings import Settings
from engine.state import Phase, State


class Hand(NamedTuple):
    """One player's secrets."""

    player: Player
    card: str
    """As dealt."""
    notes: tuple[Deed, ...]
    """All that they have done, seen and been told, in wake order."""
    question: Question | None
    draft: Place | None
    choice: Places | None
    vote: Player | None
    key: str | None
    """A computer player's own source of chance, which tells nothing of the seed."""


class View(NamedTuple):
    phase: Phase
    step: str
    commitment: str
    owner: Player
    players: Places
    computers: Places
    plan: DeckPlan
    deck: Deck
    settings: Settings
    rounds: tuple[Round, ...]
    round: int
    time_left: int
    """As last announced, not by the second."""
    reminded: int
    marks: tuple[Deed, ...]
    """Shields, artifacts and face-up cards."""
    claims: Mapping[Player, Story]
    """Each player's latest."""
    waiting_for: Places
    stop_cause: StopCause | None
    hand: Hand | None


def view(state: State, viewer: Player | None = None) -> View:
    lobby, deck = state.lobby, state.deck
    done = {Phase.DAY: state.ready, Phase.VOTE: tuple(state.votes)}.get(state.phase, state.players)
    return View(
        phase=state.phase,
        step=state.step,
        commitment=lobby.commitment,
        owner=lobby.owner,
        players=state.players,
        computers=lobby.computers,
        plan=lobby.plan,
        deck=deck,
        settings=lobby.settings,
        rounds=state.rounds or plan_rounds(deck, lobby.settings),
        round=state.darkness.round,
        time_left=state.clock.announced,
        reminded=state.clock.reminded,
        marks=known_to(None, state.deeds),
        claims=dict(state.claims),
        waiting_for=tuple(player for player in state.players if player not in done),
        stop_cause=state.stop_cause,
        hand=_hand(state, viewer) if viewer in state.players and state.dealt else None,
    )


def _hand(state: State, player: Player) -> Hand:
    darkness, lobby = state.darkness, state.lobby
    return Hand(
        player=player,
        card=state.dealt[player],
        notes=known_to(player, state.deeds + darkness.told),
        question=darkness.questions.get(player),
        draft=darkness.drafts.get(player),
        choice=darkness.choices.get(player),
        vote=state.votes.get(player),
        key=derived_key(lobby.seed, f"computer:{player}") if player in lobby.computers else None,
    )
