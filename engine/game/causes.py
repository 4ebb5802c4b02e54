"""The causes of a finished game's deaths and wins, by the rules that it was played with."""

from engine.game.ended import EndedGame
from engine.night.actions import answers_of
from engine.verdict.causes import Causes
from engine.verdict.explaining import causes_of
from engine.verdict.verdict import counted


def causes_in(game: EndedGame) -> Causes:
    """No log holds them, so the recorded answers and votes are played once more."""
    rules = game.rules
    answers = {player: iter(answers_of(player, game.actions)) for player in game.players}
    night = rules.play_night(
        game.players, game.dealt, game.settings, lambda night, player, ask: next(answers[player])
    )
    stages = rules.in_play(frozenset(game.dealt.values())).stages
    return causes_of(counted(stages, night, game.choices))
