"""The discussion and the vote."""

from collections.abc import Container

from engine.game import commands as cmd
from engine.game import events as ev
from engine.game.decide.night import cut_short, whole_night
from engine.game.decide.seats import has_hosts_rights
from engine.game.limits import MOST_EXTENSIONS
from engine.game.state import State
from engine.game.statements import Grounds
from engine.places import Player
from engine.refusals import Refusal, Why


def say(state: State, command: cmd.Say) -> ev.Events | Refusal:
    player, kind, target = command.player, command.kind, command.target
    if not state.rules.has_remarks:
        return Refusal(why=Why.CLAIMS_ONLY)
    if target == player:
        return Refusal(why=Why.SELF_VOTE if kind == "intend" else Why.ABOUT_ONESELF)
    if target not in state.players and (target is not None or kind not in ("deny", "intend")):
        return Refusal(why=Why.NO_SUCH_PLAYER)
    said = ev.Said(at=command.at, player=player, kind=kind, target=target, reason=command.reason)
    return _fault_of_reason(state, command.reason) or (said,)


def _fault_of_reason(state: State, reason: Grounds | None) -> Refusal | None:
    if reason is None:
        return None
    if not state.rules.has_remarks:
        return Refusal(why=Why.CLAIMS_ONLY)
    if reason.player and reason.player not in state.players:
        return Refusal(why=Why.NO_SUCH_PLAYER)
    if reason.card and reason.card not in state.dealt.values():
        known = reason.card in state.rules.roles
        return (
            Refusal(why=Why.NOT_IN_DECK, role=reason.card)
            if known
            else Refusal(why=Why.UNKNOWN_ROLE)
        )
    return None


def claim(state: State, command: cmd.Claim) -> ev.Events | Refusal:
    story, deck = command.story, state.deck
    for card in (story.role, *story.faces):
        if card not in state.rules.roles:
            return Refusal(why=Why.UNKNOWN_ROLE)
        if card not in deck + state.rules.extra_center(deck):
            return Refusal(why=Why.NOT_IN_DECK, role=card)
    if not set(state.places).issuperset(story.places):
        return Refusal(why=Why.NO_SUCH_PLAYER)
    claimed = ev.Claimed(at=command.at, player=command.player, story=story, reason=command.reason)
    return _fault_of_reason(state, command.reason) or (claimed,)


def withdraw(state: State, command: cmd.Withdraw) -> ev.Events | Refusal:
    if command.player not in state.standing_claims:
        return Refusal(why=Why.NO_CLAIM)
    return (ev.Withdrew(at=command.at, player=command.player),)


def ready(state: State, command: cmd.Ready) -> ev.Events | Refusal:
    if command.player in state.ready:
        return Refusal(why=Why.ALREADY_READY)
    return now_ready(state, command.player, command.at)


def now_ready(state: State, player: Player, at: int) -> ev.Events:
    readied, ready = ev.Readied(at=at, player=player), {*state.ready, player}
    if len(ready) == len(state.players):
        if pause := state.rules.pause_before_vote:
            return readied, ev.ClockSet(at=at, ends_at=at + pause)
        return readied, begin_vote(state, at)
    # Only the tap that makes two thirds counts, or the next would take back time that was asked.
    if state.rules.hurries and _most_of_the_people(state, ready):
        ends_at = at + state.waits.hurry
        sooner = ends_at < (state.clock.ends_at or at + state.clock.length)
        if sooner and not _most_of_the_people(state, state.ready):
            hurried = ev.ClockSet(at=at, ends_at=ends_at, hurried=True)
            # At a slow table the rest are not watching, and have to be told.
            return (readied, ev.Reminded(), hurried) if state.waits.slow else (readied, hurried)
    return (readied,)


def _most_of_the_people(state: State, ready: Container[Player]) -> bool:
    return 3 * sum(person in ready for person in state.people) >= 2 * len(state.people)


def extend(state: State, command: cmd.Extend) -> ev.Events | Refusal:
    clock = state.clock
    if len(state.ready) == len(state.players):
        return Refusal(why=Why.TOO_LATE)
    if clock.hurried and command.player in state.ready:
        return Refusal(why=Why.TIME_IS_FOR_THE_REST)
    if clock.extensions >= MOST_EXTENSIONS:
        return Refusal(why=Why.DAY_AT_LONGEST)
    added, none_to_come = state.waits.extension, clock.ends_at is not None and not clock.reminders
    reminders = (added,) if none_to_come and state.rules.reminds_after_extension else ()
    return (ev.Extended(at=command.at, player=command.player, by=added, reminders=reminders),)


def start_vote(state: State, command: cmd.StartVote) -> ev.Events | Refusal:
    if not has_hosts_rights(state, command):
        return Refusal(why=Why.MAY_NOT_START_VOTE)
    return (begin_vote(state, command.at),)


def begin_vote(state: State, at: int) -> ev.VoteBegan:
    return ev.VoteBegan(at=at, length=state.lobby.settings.vote_length)


def vote(state: State, command: cmd.Vote) -> ev.Events | Refusal:
    player, target = command.player, command.target
    if target == player:
        return Refusal(why=Why.SELF_VOTE)
    if target not in state.players:
        return Refusal(why=Why.NO_SUCH_PLAYER)
    if player in state.votes:
        return (ev.VoteChanged(player=player, target=target),)
    voted = ev.Voted(at=command.at, player=player, target=target, motive=command.motive)
    return voted, *cut_short(state, command, state.votes)


def finish(state: State, at: int) -> ev.Finished:
    return ev.Finished(at=at, **dict(state.rules.settle(whole_night(state), state.votes)))
