"""A player who has gone leaves their vote to a computer."""

from engine.game import commands as cmd
from engine.game import events as ev
from engine.game.decide.day import now_ready
from engine.game.decide.seats import has_hosts_rights
from engine.game.limits import TIME_TO_OBJECT
from engine.game.phase import Phase
from engine.game.state import State
from engine.places import Player
from engine.refusals import Refusal, Why


def hand_over(state: State, command: cmd.HandOver) -> ev.Events | Refusal:
    at, target = command.at, command.target
    if state.phase not in (Phase.DAY, Phase.VOTE):
        return Refusal(why=Why.TOO_EARLY)
    if target not in state.people:
        return Refusal(why=Why.NO_SUCH_PLAYER)
    if target in state.handed_over:
        return Refusal(why=Why.HANDED_OVER)
    if target == command.player:
        return Refusal(why=Why.ALREADY_VOTED) if target in state.votes else gone(state, target, at)
    if not has_hosts_rights(state, command):
        return Refusal(why=Why.ONLY_THE_HOST)
    if target in state.present:
        return Refusal(why=Why.PRESENT)
    if target in state.called:
        return Refusal(why=Why.ALREADY_CALLED)
    return (ev.Called(at=at, player=command.player, target=target, until=at + TIME_TO_OBJECT),)


def stay(state: State, command: cmd.Stay) -> ev.Events | Refusal:
    if state.phase not in (Phase.DAY, Phase.VOTE):
        return Refusal(why=Why.TOO_EARLY)
    return (ev.Stayed(at=command.at, player=command.player),)


def gone(state: State, player: Player, at: int) -> ev.Events:
    events: list[ev.Event] = [ev.HandedOver(at=at, player=player)]
    rest = [each for each in state.people if each not in (player, *state.handed_over)]
    if player == state.lobby.host and rest:
        host = next((each for each in rest if each in state.present), rest[0])
        events.append(ev.HostChanged(at=at, player=player, host=host))
    if state.phase is Phase.DAY and player not in state.ready:
        events += now_ready(state, player, at)
    return tuple(events)
