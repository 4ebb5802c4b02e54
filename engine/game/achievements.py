"""The achievements of a finished game."""

from collections.abc import Iterator

from engine.game.belief import believed_role
from engine.game.events import Finished
from engine.game.state import State
from engine.night.actions import known_to
from engine.places import Player
from engine.role import Team
from engine.roles import ROLES


def achievements_of(state: State, outcome: Finished, player: Player) -> Iterator[str]:
    if player not in outcome.winners:
        return
    dealt, final = ROLES[state.dealt[player]], ROLES[outcome.counts_as[player]]
    mine = [action for action in state.actions if action.by == player]
    saw_own_card = [
        action.what for action in mine if action.kind == "look" and action.at == (player,)
    ]
    took_a_card = any(action.kind == "move" and player in action.at for action in mine)
    believed = believed_role(player, dealt.id, known_to(player, state.actions))
    shot = [victim for victim, shooter in outcome.shot_by.items() if shooter == player]

    if sum(action.kind == "move" and player in action.at for action in state.actions) > 1:
        yield "swapped_twice"
    if took_a_card and final.wolf and any(ROLES[face].wolf for face in saw_own_card):
        yield "robbed_a_wolf"
    if final.team not in (dealt.team, ROLES[believed or dealt.id].team):
        yield "changed_sides"
    if final.wolf and player not in state.votes.values():
        yield "unsuspected"
    if final.team is Team.TANNER:
        yield "last_laugh"
    if any(ROLES[outcome.counts_as[victim]].wolf for victim in shot):
        yield "parting_shot"
