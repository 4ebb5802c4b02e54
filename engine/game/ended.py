"""A game that has ended, in which nothing is secret any more."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from engine.decks.plan import DeckPlan
from engine.game.claims import Story
from engine.game.commands import Motive
from engine.game.events import StopCause
from engine.game.phase import Phase
from engine.game.state import State
from engine.game.statements import Statement
from engine.night.actions import NightAction, omens_after
from engine.omens import NO_OMENS, Omens
from engine.places import Deck, Place, Places, Player
from engine.role import Role
from engine.rulesets.ruleset import Ruleset
from engine.settings import Settings
from engine.teams import Team
from engine.verdict.ballot import players_scoring_as, tally_of, teams_of_monsters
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
    actions: tuple[NightAction, ...]
    suspects: Mapping[Player, Player]
    claims: tuple[tuple[Player, Story], ...]
    choices: Mapping[Player, Player]
    """Whom each player pointed at in the vote."""
    motives: Mapping[Player, Motive]
    outcome: Verdict | None
    stop_cause: StopCause | None
    statements: tuple[Statement, ...] = ()
    handed_over: Places = ()
    """Who left their vote to a computer."""
    withdrawn: frozenset[Player] = frozenset()
    """Whose last claim was taken back before the vote."""
    omens: Omens = NO_OMENS
    """Every omen that was drawn, even in secret."""

    @property
    def verdict(self) -> Verdict:
        """The outcome of a game that is known to have finished."""
        assert self.outcome
        return self.outcome

    def role_of(self, player: Player) -> Role:
        """What a player of a finished game scored as."""
        return self.rules.roles[self.verdict.counts_as[player]]

    def scoring_as(self, *roles: str) -> Places:
        return players_scoring_as({player: self.role_of(player) for player in self.players}, *roles)

    def monster_teams(self, among: Iterable[Player]) -> list[Team]:
        """The teams with a monster among these players, in the ruleset's order."""
        teams = teams_of_monsters(map(self.role_of, among))
        return [team for team in self.rules.teams if team in teams]

    @property
    def winning_seats(self) -> Places:
        """Who wins by the rules of the box, which know nothing of a player who has left."""
        return self.outcome.winners if self.outcome else ()

    @property
    def winners(self) -> Places:
        """The players who won. One who left their vote to a computer has played, and not won."""
        return tuple(player for player in self.winning_seats if player not in self.handed_over)

    @property
    def winning_teams(self) -> set[Team]:
        """A team's win stands even if all its players have left."""
        return {self.team_of(player) for player in self.winning_seats}

    def team_of(self, player: Player) -> Team:
        """The team that a player of a finished game scored with. A ruling can leave them none."""
        assert self.outcome
        if self.side_by_ruling(player):
            return self.rules.team(None)
        if joined := self.outcome.teams.get(player):
            return self.rules.team(joined)
        return self.rules.roles[self.outcome.counts_as[player]].team

    def side_of(self, player: Player) -> str:
        """What a player won or lost as: their team's id, a ruling's side, or their role's id."""
        assert self.outcome
        if side := self.side_by_ruling(player):
            return side
        team = self.team_of(player)
        return team.id if team in self.rules.teams else self.outcome.counts_as[player]

    def side_by_ruling(self, player: Player) -> str | None:
        assert self.outcome
        kinds = (cause.kind for ruled, cause in self.outcome.rulings if ruled == player)
        return next((self.rules.sides[kind] for kind in kinds if kind in self.rules.sides), None)

    @property
    def teams_counted(self) -> bool:
        """False if a ruling took every player out of their team."""
        return not all(map(self.side_by_ruling, self.players))

    @property
    def voted_out(self) -> Places:
        """Who died of the votes against them, and not in the wake of that."""
        if not (outcome := self.outcome):
            return ()
        in_their_wake = {*outcome.shot_by, *outcome.died_of}
        return tuple(player for player in outcome.dead if player not in in_their_wake)

    @property
    def standing_claims(self) -> dict[Player, Story]:
        """What was on the board at the vote."""
        return {player: story for player, story in self.claims if player not in self.withdrawn}

    @property
    def votes(self) -> dict[Player, Player]:
        """The choices that counted against somebody."""
        protections = self.outcome.protections if self.outcome else {}
        return {voter: to for voter, to in self.choices.items() if voter not in protections}

    @property
    def tally(self) -> Counter[Player]:
        return tally_of(self.votes, self.outcome.doubled if self.outcome else ())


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
        statements=tuple(said for said in state.statements if said.kind != "unsaid"),
        outcome=state.outcome,
        handed_over=state.handed_over,
        withdrawn=state.withdrawn,
        stop_cause=state.stop_cause,
        omens=omens_after(state.dealt_omens, state.actions),
    )
