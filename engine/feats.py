"""The achievements of a finished game."""

from collections.abc import Iterator

from engine.belief import believed_role
from engine.deeds import known_to
from engine.events import Finished
from engine.places import Player
from engine.role import Team
from engine.roles import ROLES
from engine.state import State


def feats_of(state: State, outcome: Finished, player: Player) -> Iterator[str]:
    if player not in outcome.winners:
        return
    dealt, final = ROLES[state.dealt[player]], ROLES[outcome.counts_as[player]]
    mine = [deed for deed in state.deeds if deed.by == player]
    saw_own_card = [deed.what for deed in mine if deed.kind == "look" and deed.at == (player,)]
    took_a_card = any(deed.kind == "move" and player in deed.at for deed in mine)
    believed = believed_role(player, dealt.id, known_to(player, state.deeds))
    shot = [victim for victim, shooter in outcome.shot_by.items() if shooter == player]

    if sum(deed.kind == "move" and player in deed.at for deed in state.deeds) > 1:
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
