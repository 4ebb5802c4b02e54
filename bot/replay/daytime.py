"""The sentences for what followed the night: claims, votes, deaths and the win."""

from collections import Counter
from collections.abc import Iterator

from bot.locales import N_
from bot.screens.actions import claim_text
from bot.screens.role_words import headline_of
from bot.screens.roster import Roster
from engine.game.claims import is_true
from engine.game.view import EndedGame

_ENDINGS = {
    "wolf_died": N_("A wolf died."),
    "wolves_lived": N_("No wolf died."),
    "tanner_died": N_("The Tanner died, and no wolf did."),
    "peace": N_("No player was a wolf, and the village killed nobody."),
    "needless_death": N_("No player was a wolf, yet the village killed someone."),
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


def claims(roster: Roster, game: EndedGame) -> Iterator[str]:
    """Each player's last claim, and before it their last lie if they took it back."""
    for player in game.players:
        stories = [story for by, story in game.claims if by == player]
        lies = [s for s in stories if not is_true(s, player, game.dealt[player], game.actions)]
        for story in dict.fromkeys(lies[-1:] + stories[-1:]):
            who, claim = roster.name(player), claim_text(roster, story)
            if story in lies:
                yield "🤥 " + roster.say("{player} lied: {claim}", player=who, claim=claim)
            else:
                yield "😇 " + roster.say(
                    "{player} told the truth: {claim}", player=who, claim=claim
                )


def tally(roster: Roster, game: EndedGame) -> Iterator[str]:
    if not game.outcome:
        return
    for target, count in Counter(
        game.votes[p] for p in game.players if p in game.votes
    ).most_common():
        yield roster.say.plural(
            "{player}: {count} vote, from {voters}",
            "{player}: {count} votes, from {voters}",
            count,
            player=roster.name(target),
            voters=roster.names(p for p in game.players if game.votes.get(p) == target),
        )
    for guard, guarded in game.outcome.protections.items():
        yield roster.say(
            "{guard} protected {player}.", guard=roster.name(guard), player=roster.name(guarded)
        )
    if silent := [player for player in game.players if player not in game.choices]:
        yield roster.say("No vote from {players}", players=roster.names(silent))


def motives(roster: Roster, game: EndedGame) -> Iterator[str]:
    for voter, motive in game.motives.items() if game.outcome else ():
        yield roster.say(
            _MOTIVES[motive.kind],
            voter=roster.name(voter),
            target=roster.name(game.choices[voter]),
            percent=motive.percent,
        )


def headline(roster: Roster, game: EndedGame) -> str:
    if not game.outcome:
        return roster.say("The game was stopped.")
    roles = (game.rules.roles[game.outcome.counts_as[player]] for player in game.winners)
    wins = dict.fromkeys(roster.say(headline_of(role)) for role in roles)
    return "🏆 " + " ".join(wins) if wins else roster.say("Nobody wins.")


def verdict(roster: Roster, game: EndedGame) -> Iterator[str]:
    say, outcome = roster.say, game.outcome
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
