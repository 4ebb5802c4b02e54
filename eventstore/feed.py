"""The feed of ended games: what the scores need of each, kept even after its log is deleted."""

from collections.abc import AsyncIterator

from engine.feats import feats_of
from engine.places import Player
from engine.role import Team
from engine.roles import ROLES
from engine.stored import Stored
from eventstore.port import Store
from eventstore.projector import Game

FEED = "ended"

_PAGE = 500


class Showing(Stored):
    """How one player did."""

    card: str
    team: Team
    won: bool
    feats: tuple[str, ...]


class Summary(Stored):
    game: str
    ended_at: int
    dealt_to: tuple[Player, ...]
    showings: dict[Player, Showing]
    """Empty if the game was stopped."""


def summarize(game: Game) -> Summary:
    state, showings = game.state, {}
    if outcome := state.outcome:
        showings = {
            player: Showing(
                card=state.dealt[player],
                team=ROLES[outcome.counts_as[player]].team,
                won=player in outcome.winners,
                feats=tuple(feats_of(state, outcome, player)),
            )
            for player in state.players
        }
    return Summary(
        game=game.record.id,
        ended_at=state.active_at,
        dealt_to=state.players if state.dealt else (),
        showings=showings,
    )


async def read_feed(store: Store, start: int = 0) -> AsyncIterator[Summary]:
    while page := await store.read(FEED, start, _PAGE):
        start += len(page)
        for line in page:
            yield Summary.model_validate_json(line)
