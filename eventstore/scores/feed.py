"""The feed of ended games: what the scores need of each, kept even after its log is deleted."""

from collections.abc import AsyncIterator

from pydantic import Field

from engine.game.achievements import achievements_of
from engine.game.view import ended_view
from engine.places import Player
from engine.stored import Stored
from eventstore.log.projector import Game
from eventstore.stores.port import Store

FEED = "ended"

_PAGE = 500


class PlayerResult(Stored):
    """How one player did."""

    card: str
    team: str
    won: bool
    achievements: tuple[str, ...] = Field(alias="feats")


class Summary(Stored):
    game: str
    ended_at: int
    dealt_to: tuple[Player, ...]
    results: dict[Player, PlayerResult] = Field(alias="showings")
    """Empty if the game was stopped."""


def summarize(game: Game) -> Summary:
    state, results = ended_view(game.state), {}
    if outcome := state.outcome:
        results = {
            player: PlayerResult(
                card=state.dealt[player],
                team=state.team_of(player).id,
                won=player in outcome.winners,
                achievements=tuple(achievements_of(state, player)),
            )
            for player in state.players
        }
    return Summary(
        game=game.record.id,
        ended_at=state.ended_at,
        dealt_to=state.players if state.dealt else (),
        results=results,
    )


async def read_feed(store: Store, start: int = 0) -> AsyncIterator[Summary]:
    while page := await store.read(FEED, start, _PAGE):
        start += len(page)
        for line in page:
            yield Summary.model_validate_json(line)
