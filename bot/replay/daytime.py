"""The sentences for what followed the night: claims, votes, deaths and the win."""

from collections import Counter
from collections.abc import Iterator

from bot.locales import N_
from bot.screens.actions import claim_text
from bot.screens.roster import Roster
from engine.game.claims import is_true
from engine.game.state import State
from engine.role import Team
from engine.roles import ROLES

_ENDINGS = {
    "wolf_died": N_("A wolf died."),
    "wolves_lived": N_("No wolf died."),
    "tanner_died": N_("The Tanner died, and no wolf did."),
    "peace": N_("No player was a wolf, and the village killed nobody."),
    "needless_death": N_("No player was a wolf, yet the village killed someone."),
}
_HEADLINES = {
    frozenset({Team.VILLAGE}): N_("The village wins!"),
    frozenset({Team.WEREWOLVES}): N_("The werewolf team wins!"),
    frozenset({Team.TANNER}): N_("The Tanner wins!"),
    frozenset({Team.VILLAGE, Team.TANNER}): N_("The village and the Tanner win!"),
}
_MOTIVES = {
    "likely_wolf": N_("{voter} voted for {target} as the likeliest wolf, at {percent}%."),
    "false_claim": N_("{voter} voted for {target}, whose claim could not be true."),
    "no_wolves": N_("{voter} voted for {target} to spread the votes, expecting no wolves."),
    "scapegoat": N_("{voter} voted for {target} to draw votes away from the wolves."),
    "wants_to_die": N_("{voter} voted for {target}, hoping to be the one to die."),
    "protects": N_("{voter} voted for {target} to protect them."),
    "hunch": N_("{voter} voted for {target} on a hunch."),
}


def claims(roster: Roster, state: State) -> Iterator[str]:
    """Each player's last claim, and before it their last lie if they took it back."""
    for player in state.players:
        stories = [story for by, story in state.claims if by == player]
        lies = [s for s in stories if not is_true(s, player, state.dealt[player], state.actions)]
        for story in dict.fromkeys(lies[-1:] + stories[-1:]):
            who, claim = roster.name(player), claim_text(roster, story)
            if story in lies:
                yield "🤥 " + roster.say("{player} lied: {claim}", player=who, claim=claim)
            else:
                yield "😇 " + roster.say(
                    "{player} told the truth: {claim}", player=who, claim=claim
                )


def tally(roster: Roster, state: State) -> Iterator[str]:
    if not state.outcome:
        return
    for target, count in Counter(
        state.votes[p] for p in state.players if p in state.votes
    ).most_common():
        yield roster.say.plural(
            "{player}: {count} vote, from {voters}",
            "{player}: {count} votes, from {voters}",
            count,
            player=roster.name(target),
            voters=roster.names(p for p in state.players if state.votes.get(p) == target),
        )
    if silent := [player for player in state.players if player not in state.votes]:
        yield roster.say("No vote from {players}", players=roster.names(silent))


def motives(roster: Roster, state: State) -> Iterator[str]:
    for voter, motive in state.motives.items() if state.outcome else ():
        yield roster.say(
            _MOTIVES[motive.kind],
            voter=roster.name(voter),
            target=roster.name(state.votes[voter]),
            percent=motive.percent,
        )


def headline(roster: Roster, state: State) -> str:
    if not state.outcome:
        return roster.say("The game was stopped.")
    counts_as, winners = state.outcome.counts_as, state.outcome.winners
    teams = frozenset(ROLES[counts_as[player]].team for player in winners) - {Team.NONE}
    return "🏆 " + roster.say(_HEADLINES[teams]) if teams else roster.say("Nobody wins.")


def verdict(roster: Roster, state: State) -> Iterator[str]:
    say, outcome = roster.say, state.outcome
    if not outcome:
        return
    if outcome.spared:
        yield say("Protected from death: {players}.", players=roster.names(outcome.spared))
    for victim, shooter in outcome.shot_by.items():
        yield say(
            "{hunter} shot {player}.", hunter=roster.name(shooter), player=roster.name(victim)
        )
    if outcome.dead:
        yield say("Dead: {players}.", players=roster.names(outcome.dead))
    elif outcome.spared:
        yield say("Nobody else got two votes, so nobody died.")
    else:
        yield say("Nobody got two votes, so nobody died.")
    yield say(_ENDINGS[outcome.ending])
    if outcome.winners:
        yield say("Winners: {players}.", players=roster.names(outcome.winners))
