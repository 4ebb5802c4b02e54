"""The achievements of a finished game."""

from collections.abc import Iterator

from engine.game.belief import believed_role
from engine.game.view import EndedGame
from engine.night.actions import Looked, Moved, known_to, only
from engine.places import Player
from engine.verdict.abilities import SpoilsByDying


def achievements_of(game: EndedGame, player: Player) -> Iterator[str]:
    roles, outcome = game.rules.roles, game.outcome
    if not outcome or player not in outcome.winners:
        return
    dealt, final = roles[game.dealt[player]], roles[outcome.counts_as[player]]
    own_faces = [look.face for look in only(Looked, game.actions, player) if look.place == player]
    movers = [move.by for move in only(Moved, game.actions) if player in move.places]
    believed = believed_role(game.rules, player, dealt.id, known_to(player, game.actions))
    shot = [victim for victim, shooter in outcome.shot_by.items() if shooter == player]

    if len(movers) > 1:
        yield "swapped_twice"
    if player in movers and final.monster and any(roles[face].monster for face in own_faces):
        yield "robbed_a_wolf"
    if final.team not in (dealt.team, roles[believed or dealt.id].team):
        yield "changed_sides"
    if final.monster and player not in game.votes.values():
        yield "unsuspected"
    if final.having(SpoilsByDying):
        yield "last_laugh"
    if any(roles[outcome.counts_as[victim]].monster for victim in shot):
        yield "parting_shot"
