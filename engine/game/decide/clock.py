"""Time: when a period's clock starts, when it runs out, and when a game may be stopped."""

from engine.game import commands as cmd
from engine.game import events as ev
from engine.game.decide.absence import gone
from engine.game.decide.day import begin_vote, finish
from engine.game.decide.night import end_round
from engine.game.decide.seats import has_hosts_rights
from engine.game.limits import LAST_REMINDER
from engine.game.phase import Phase
from engine.game.state import State
from engine.refusals import Refusal, Why
from engine.settings import MINUTE
from engine.waits import LONG_PHASE, round_amount


def deadline(state: State) -> int | None:
    """When the next `Timeout` is due."""
    if state.phase is Phase.LOBBY:
        return state.active_at + state.waits.lobby_idle
    clock = state.clock
    if clock.ends_at is None:
        return None
    due = clock.ends_at - (clock.reminders[0] if clock.reminders else clock.last_call)
    return min((due, *state.called.values()))


def start(state: State, command: cmd.StartClock) -> ev.Events | Refusal:
    if command.period != state.period or deadline(state) is not None:
        return Refusal(why=Why.NOT_DUE)
    at, length, last_call = command.at, state.clock.length, state.waits.last_call
    if state.phase is Phase.DAY or length < 2 * last_call:
        last_call = 0
    reminders = _reminders(state, length)
    return (ev.ClockSet(at=at, ends_at=at + length, reminders=reminders, last_call=last_call),)


def _reminders(state: State, length: int) -> tuple[int, ...]:
    if state.waits.slow:
        before_the_end = round_amount(length // 3)
        return (before_the_end,) if before_the_end else ()
    reminders = []
    if length >= LONG_PHASE:
        reminders.append(length // 6 // MINUTE * MINUTE)
    if state.phase is Phase.DAY and length > LAST_REMINDER:
        reminders.append(LAST_REMINDER)
    return tuple(reminders)


def time_out(state: State, command: cmd.Timeout) -> ev.Events | Refusal:
    due = deadline(state)
    if due is None or command.at < due:
        return Refusal(why=Why.NOT_DUE)
    for player, until in state.called.items():
        if until <= command.at:
            return gone(state, player, command.at)
    if state.clock.reminders:
        return (ev.Reminded(),)
    if state.clock.last_call:
        return (ev.LastCalled(),)
    if state.phase is Phase.LOBBY:
        return (ev.Stopped(at=command.at, cause="idle"),)
    if state.phase is Phase.NIGHT:
        return end_round(state, command.at)
    if state.phase is Phase.DAY:
        return (begin_vote(state, command.at),)
    if state.rules.needs_a_vote and not state.votes:
        return (ev.Stopped(at=command.at, cause="no_votes"),)
    return (finish(state, command.at),)


def resume(state: State, command: cmd.Resume) -> ev.Events | Refusal:
    counting_since = state.active_at if state.phase is Phase.LOBBY else 0
    lost = command.at - max(command.since, state.clock.counted_from, counting_since)
    if lost <= 0 or deadline(state) is None:
        return Refusal(why=Why.NOT_DUE)
    return (ev.Resumed(at=command.at, lost=lost),)


def stop(state: State, command: cmd.Stop) -> ev.Events | Refusal:
    if not has_hosts_rights(state, command):
        if state.clock.length >= LONG_PHASE and state.clock.ends_at is not None:
            return Refusal(why=Why.MAY_NOT_STOP_SLOW_GAME)
        if command.at - state.active_at < state.waits.anyone_stops_after:
            return Refusal(why=Why.MAY_NOT_STOP)
    by = command.player if state.rules.hosted else None
    return (ev.Stopped(at=command.at, cause="stopped", by=by),)


def abandon(state: State, command: cmd.Abandon) -> ev.Events:
    return (ev.Stopped(at=command.at, cause="unreachable"),)


def halt(state: State, command: cmd.Halt) -> ev.Events:
    return (ev.Stopped(at=command.at, cause="operator"),)
