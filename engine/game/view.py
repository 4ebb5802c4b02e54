"""What one player, or the whole table, may know. The only way out for a game in play."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.chance import derived_key
from engine.decks.deck import Deck, DeckPlan
from engine.game.claims import Story
from engine.game.events import Question, StopCause
from engine.game.state import Phase, State
from engine.night.actions import Action, known_to
from engine.night.rounds import Round, plan_rounds
from engine.places import Place, Places, Player
from engine.settings import Settings


class Secrets(NamedTuple):
    """One player's secrets."""

    player: Player
    card: str
    """As dealt."""
    notes: tuple[Action, ...]
    """All that they have done, seen and been told, in wake order."""
    question: Question | None
    draft: Place | None
    choice: Places | None
    vote: Player | None
    key: str | None
    """A computer player's own source of chance, which tells nothing of the seed."""


class View(NamedTuple):
    phase: Phase
    period: str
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
    announcements: tuple[Action, ...]
    """Shields, artifacts and face-up cards."""
    claims: Mapping[Player, Story]
    """Each player's latest."""
    waiting_for: Places
    stop_cause: StopCause | None
    secrets: Secrets | None


def view(state: State, viewer: Player | None = None) -> View:
    lobby, deck = state.lobby, state.deck
    done = {Phase.DAY: state.ready, Phase.VOTE: tuple(state.votes)}.get(state.phase, state.players)
    return View(
        phase=state.phase,
        period=state.period,
        commitment=lobby.commitment,
        owner=lobby.owner,
        players=state.players,
        computers=lobby.computers,
        plan=lobby.plan,
        deck=deck,
        settings=lobby.settings,
        rounds=state.rounds or plan_rounds(deck, lobby.settings),
        round=state.current_round.round,
        time_left=state.clock.announced,
        reminded=state.clock.reminded,
        announcements=known_to(None, state.actions),
        claims=dict(state.claims),
        waiting_for=tuple(player for player in state.players if player not in done),
        stop_cause=state.stop_cause,
        secrets=_secrets(state, viewer) if viewer in state.players and state.dealt else None,
    )


def _secrets(state: State, player: Player) -> Secrets:
    current_round, lobby = state.current_round, state.lobby
    return Secrets(
        player=player,
        card=state.dealt[player],
        notes=known_to(player, state.actions + current_round.told),
        question=current_round.questions.get(player),
        draft=current_round.drafts.get(player),
        choice=current_round.choices.get(player),
        vote=state.votes.get(player),
        key=derived_key(lobby.seed, f"computer:{player}") if player in lobby.computers else None,
    )
