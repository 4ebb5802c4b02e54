"""A player who has gone leaves their vote to a computer, until they come back."""

from collections.abc import Callable

from engine.game import commands as cmd
from engine.game import events as ev
from engine.game.decide.day import now_ready
from engine.game.decide.seats import has_hosts_rights
from engine.game.evolve import evolve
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
    until = at + state.waits.time_to_object
    return (ev.Called(at=at, player=command.player, target=target, until=until),)


def stay(state: State, command: cmd.Stay) -> ev.Events | Refusal:
    if state.phase not in (Phase.DAY, Phase.VOTE):
        return Refusal(why=Why.TOO_EARLY)
    return (ev.Stayed(at=command.at, player=command.player),)


def by_computer(command: cmd.ByPlayer) -> bool:
    """All that a computer does for an absent player is to vote, and it always gives a motive."""
    return isinstance(command, cmd.Vote) and command.motive is not None


def comes_back(state: State, command: cmd.ByPlayer) -> bool:
    return (
        state.rules.returns_votes
        and command.player in state.handed_over
        and isinstance(command, cmd.Stay | cmd.Vote | cmd.Claim | cmd.Ready)
        and not by_computer(command)
    )


def come_back(
    state: State,
    command: cmd.ByPlayer,
    decide: Callable[[State, cmd.ByPlayer], ev.Events | Refusal],
) -> ev.Events | Refusal:
    """They take their vote back, and then the command is decided as anybody's would be."""
    returned = ev.Returned(at=command.at, player=command.player)
    # Whoever leaves is counted as ready, so a Ready has nothing to add.
    if isinstance(command, cmd.Stay | cmd.Ready):
        return returned, *_time_to_vote(state, command)
    result = decide(evolve(state, returned), command)
    return result if isinstance(result, Refusal) else (returned, *result)


def _time_to_vote(state: State, command: cmd.ByPlayer) -> ev.Events:
    """The computer's vote may have cut the clock short. Time is given back once to each player."""
    clock = state.clock
    ends_at = command.at + min(state.waits.time_to_object, clock.length)
    all_voted = len(state.votes) == len(state.players)
    first_time = command.player not in state.returned
    if all_voted and first_time and clock.ends_at is not None and clock.ends_at < ends_at:
        return (ev.ClockSet(at=command.at, ends_at=ends_at),)
    return ()


def gone(state: State, player: Player, at: int) -> ev.Events:
    events: list[ev.Event] = [ev.HandedOver(at=at, player=player)]
    rest = [each for each in state.people if each not in (player, *state.handed_over)]
    if player == state.lobby.host and rest:
        host = next((each for each in rest if each in state.present), rest[0])
        events.append(ev.HostChanged(at=at, player=player, host=host))
    if state.phase is Phase.DAY and player not in state.ready:
        events += now_ready(state, player, at)
    return tuple(events)
