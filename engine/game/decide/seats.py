"""Who has a seat, who waits for one, and who hosts."""

from engine.game import commands as cmd
from engine.game import events as ev
from engine.game.limits import LONGEST_QUEUE
from engine.game.state import State
from engine.refusals import Refusal, Why


def has_hosts_rights(state: State, command: cmd.WithRights) -> bool:
    return command.admin or command.player == state.lobby.host


def locked_out(state: State, command: cmd.WithRights) -> Refusal | None:
    if state.lobby.locked and not has_hosts_rights(state, command):
        return Refusal(why=Why.LOCKED)
    return None


def join(state: State, command: cmd.Join) -> ev.Events | Refusal:
    at, player, lobby = command.at, command.player, state.lobby
    if player in state.players:
        return Refusal(why=Why.ALREADY_SEATED)
    if player in lobby.barred:
        return Refusal(why=Why.BARRED)
    joined = ev.Joined(at=at, player=player)
    if len(state.players) < state.rules.max_players:
        return joined, *_deck_follows(state, command)
    if not state.rules.hosted:
        return Refusal(why=Why.TABLE_FULL)
    if lobby.computers:
        return ev.Left(at=at, player=player, target=lobby.computers[-1], host=lobby.host), joined
    return queue(state, command)


def queue(state: State, command: cmd.Join | cmd.Queue) -> ev.Events | Refusal:
    waiting = state.lobby.queue
    if command.player in state.players:
        return Refusal(why=Why.ALREADY_SEATED)
    if command.player in waiting:
        return Refusal(why=Why.ALREADY_QUEUED, count=waiting.index(command.player) + 1)
    if len(waiting) >= LONGEST_QUEUE:
        return Refusal(why=Why.QUEUE_FULL, count=len(waiting))
    return (ev.Queued(at=command.at, player=command.player),)


def unqueue(state: State, command: cmd.Unqueue) -> ev.Events | Refusal:
    if command.player not in state.lobby.queue:
        return Refusal(why=Why.NOT_SEATED)
    return (ev.Unqueued(at=command.at, player=command.player),)


def add_computers(state: State, command: cmd.AddComputers) -> ev.Events | Refusal:
    if state.rules.locks_computers and (refusal := locked_out(state, command)):
        return refusal
    players = state.players + command.computers
    if len(players) > state.rules.max_players or not command.computers:
        return Refusal(why=Why.TABLE_FULL)
    if len(set(players)) < len(players):
        return Refusal(why=Why.ALREADY_SEATED)
    added = ev.ComputersAdded(at=command.at, player=command.player, computers=command.computers)
    return added, *_deck_follows(state, command)


def leave(state: State, command: cmd.Leave) -> ev.Events | Refusal:
    at, player, target, lobby = command.at, command.player, command.target, state.lobby
    if target not in state.players:
        return Refusal(why=Why.NOT_SEATED if target == player else Why.NO_SUCH_PLAYER)
    dismisses_computer = target in lobby.computers and player in state.players
    if not (player == target or has_hosts_rights(state, command) or dismisses_computer):
        return Refusal(why=Why.MAY_NOT_UNSEAT)
    if dismisses_computer and state.rules.locks_computers and (no := locked_out(state, command)):
        return no
    next_in_line = tuple(each for each in lobby.queue if each not in lobby.barred)[:1]
    people = [each for each in state.people + next_in_line if each != target]
    left = ev.Left(
        at=at,
        player=player,
        target=target,
        host=people[0] if people and target == lobby.host else lobby.host,
        barred=state.rules.hosted and player != target and target not in lobby.computers,
    )
    if not people:
        return left, ev.Stopped(at=at, cause="empty")
    if next_in_line:
        return left, ev.Joined(at=at, player=next_in_line[0])
    return left, *_deck_follows(state, command)


def make_host(state: State, command: cmd.MakeHost) -> ev.Events | Refusal:
    if not has_hosts_rights(state, command):
        return Refusal(why=Why.ONLY_THE_HOST)
    if command.target not in state.people:
        return Refusal(why=Why.NO_SUCH_PLAYER)
    return (ev.HostChanged(at=command.at, player=command.player, host=command.target),)


def _deck_follows(state: State, command: cmd.ByPlayer) -> ev.Events:
    plan = state.lobby.plan
    if not state.rules.fillers or plan.following() == plan:
        return ()
    return (ev.PlanSet(at=command.at, player=command.player, plan=plan.following()),)
