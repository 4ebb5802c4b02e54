"""Tries every deal against a board, by playing its night."""

from collections.abc import Iterator, Mapping
from itertools import permutations

from engine.game.claims import details_of
from engine.night.actions import How
from engine.night.night import Night
from engine.night.questions import Ask
from engine.places import Deck, Place, Places, Player
from engine.puzzle.board import LIARS_CARDS, MIDDLE, RULES, SETTINGS, WOLF, Board


def nights_that_fit(board: Board) -> Iterator[Night]:
    """One for each deal in which all who hold no liar's card have told their whole night."""

    def as_told(night: Night, player: Player, ask: Ask) -> tuple[Places, How]:
        return tuple(at for detail in board.claims[player].details for at in detail.at), "chose"

    for dealt in _deals(board, {}, board.deck):
        night = RULES.play_night(board.players, dealt, SETTINGS, as_told)
        if all(
            dealt[player] in LIARS_CARDS
            or tuple(details_of(player, night.actions)) == story.details
            for player, story in board.claims.items()
        ):
            yield night


def wolves_at_dawn(night: Night) -> Places:
    return tuple(player for player in night.seats if night.face(player).id == WOLF)


def _deals(board: Board, hands: Mapping[Place, str], left: Deck) -> Iterator[dict[Place, str]]:
    """Each player has the card that they claim, or a liar's."""
    if len(hands) == len(board.claims):
        for center in dict.fromkeys(permutations(left)):
            yield {**hands, **dict(zip(MIDDLE, center, strict=True))}
        return
    player = board.players[len(hands)]
    for card in (board.claims[player].role, *LIARS_CARDS):
        if card in left:
            at = left.index(card)
            yield from _deals(board, {**hands, player: card}, left[:at] + left[at + 1 :])
