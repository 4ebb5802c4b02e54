"""A game that has ended, in which nothing is secret any more."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.decks.plan import DeckPlan
from engine.game.claims import Story
from engine.game.commands import Motive
from engine.game.events import StopCause
from engine.game.phase import Phase
from engine.game.state import State
from engine.game.statements import Statement
from engine.night.actions import Action
from engine.places import Deck, Place, Places, Player
from engine.rulesets.ruleset import Ruleset
from engine.settings import Settings
from engine.teams import Team
from engine.verdict.verdict import Verdict


class EndedGame(NamedTuple):
    """A game that has finished or was stopped, in which nothing is secret any more."""

    rules: Ruleset
    phase: Phase
    ended_at: int
    seed: str
    commitment: str
    players: Places
    computers: Places
    plan: DeckPlan
    deck: Deck
    settings: Settings
    dealt: Mapping[Place, str]
    """Empty if it was stopped before the deal."""
    actions: tuple[Action, ...]
    suspects: Mapping[Player, Player]
    claims: tuple[tuple[Player, Story], ...]
    choices: Mapping[Player, Player]
    """Whom each player pointed at in the vote."""
    motives: Mapping[Player, Motive]
    outcome: Verdict | None
    stop_cause: StopCause | None
    statements: tuple[Statement, ...] = ()
    handed_over: Places = ()
    """Who left their vote to a computer. The game counts for them as played, and not as won."""

    @property
    def winners(self) -> Places:
        return self.outcome.winners if self.outcome else ()

    @property
    def winning_teams(self) -> set[Team]:
        """A Traitor who wins does so alone, so the team that they betrayed is not one."""
        traitors = self.outcome.traitors if self.outcome else {}
        return {self.team_of(player) for player in self.winners if player not in traitors}

    def team_of(self, player: Player) -> Team:
        """The team that a player of a finished game scored with."""
        assert self.outcome
        if joined := self.outcome.teams.get(player):
            return next(team for team in self.rules.teams if team.id == joined)
        return self.rules.roles[self.outcome.counts_as[player]].team

    @property
    def votes(self) -> dict[Player, Player]:
        """The choices that counted against somebody."""
        protections = self.outcome.protections if self.outcome else {}
        return {voter: to for voter, to in self.choices.items() if voter not in protections}


def ended_view(state: State) -> EndedGame:
    if not state.phase.ended:
        raise ValueError("a game in play still has secrets")
    lobby = state.lobby
    return EndedGame(
        rules=state.rules,
        phase=state.phase,
        ended_at=state.active_at,
        seed=lobby.seed,
        commitment=lobby.commitment,
        players=state.players,
        computers=lobby.computers,
        plan=lobby.plan,
        deck=state.deck,
        settings=lobby.settings,
        dealt=state.dealt,
        actions=state.actions,
        suspects=state.suspects,
        claims=state.claims,
        choices=state.votes,
        motives=state.motives,
        statements=state.statements,
        outcome=state.outcome,
        handed_over=state.handed_over,
        stop_cause=state.stop_cause,
    )
