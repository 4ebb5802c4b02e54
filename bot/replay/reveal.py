"""The climax: who died, what their card was, what that means, and who wins."""

from collections import Counter
from collections.abc import Iterator

from bot.locales import N_
from bot.screens.role_words import ROLE_WORDS, headline_of
from bot.screens.role_words.teams import TEAM_WORDS
from bot.screens.roster import Roster, card_name
from engine.game.belief import believed_role
from engine.game.view import EndedGame
from engine.night.actions import known_to
from engine.places import Player
from engine.verdict.abilities import Guards
from engine.verdict.verdict import Verdict

_MEANINGS = {
    "wolf_died": N_("A wolf is dead."),
    "wolves_lived": N_("No wolf died."),
    "vampire_died": N_("A vampire is dead."),
    "vampires_lived": N_("No vampire died."),
    "both_died": N_("A vampire and a wolf are dead."),
    "only_vampire_died": N_("A vampire is dead, but no wolf is."),
    "only_wolf_died": N_("A wolf is dead, but no vampire is."),
    "both_lived": N_("No vampire died, and no wolf did."),
    "tanner_died": N_("That is just what the Tanner wanted."),
    "peace": N_("Quite right: no player was a monster."),
    "needless_death": N_("No player was a monster, so the village should have spared everyone."),
}


def deaths(roster: Roster, game: EndedGame, outcome: Verdict) -> Iterator[str]:
    say, tally = roster.say, Counter(game.votes.values())
    voted_out = [player for player in outcome.dead if player not in outcome.shot_by]
    if len(voted_out) == 1:
        [player] = voted_out
        yield "⚰️ " + say.plural(
            "With {count} vote, the village turns on {player}. The card flips: {card}.",
            "With {count} votes, the village turns on {player}. The card flips: {card}.",
            tally[player],
            player=roster.name(player),
            card=_flipped(roster, outcome, player),
        )
    elif voted_out:
        names = roster.names(voted_out)
        yield "⚰️ " + say("The vote is a tie, so the village takes {players}.", players=names)
        for player in voted_out:
            card = _flipped(roster, outcome, player)
            yield say("{player}'s card flips: {card}.", player=roster.name(player), card=card)
    elif outcome.spared:
        yield "🕊 " + say("The village has voted, and yet nobody dies.")
    else:
        yield "🕊 " + say("No name gets two votes, so nobody dies.")
    for victim, shooter in outcome.shot_by.items():
        yield "🏹 " + say(
            "With a last breath, {hunter} shoots {player}, whose card flips: {card}.",
            hunter=roster.name(shooter),
            player=roster.name(victim),
            card=_flipped(roster, outcome, victim),
        )
    for player in outcome.spared:
        yield _spared(roster, game, outcome, player)


def meaning(roster: Roster, outcome: Verdict) -> str:
    return roster.say(_MEANINGS[outcome.ending])


def headline(roster: Roster, game: EndedGame) -> str:
    if not game.outcome:
        return roster.say("The game was stopped.")
    return " ".join(_winners_by_headline(roster, game, game.outcome)) or roster.say("Nobody wins.")


def winners(roster: Roster, game: EndedGame, outcome: Verdict) -> list[tuple[str, str]]:
    """For each side that won, its headline and a sentence that names its players."""
    say, found = roster.say, []
    for title, players in _winners_by_headline(roster, game, outcome).items():
        text = say("Well played, {players}.", players=roster.names(players))
        if unaware := [player for player in players if _never_knew(game, player)]:
            text += " " + say("And {players} never even knew.", players=roster.names(unaware))
        found.append((title, text))
    return found or [(say("Nobody wins."), "")]


def _winners_by_headline(
    roster: Roster, game: EndedGame, outcome: Verdict
) -> dict[str, list[Player]]:
    found: dict[str, list[Player]] = {}
    for player in outcome.winners:
        role = game.rules.roles[outcome.counts_as[player]]
        title = f"{TEAM_WORDS[role.team.id].emoji} {roster.say(headline_of(role))}"
        found.setdefault(title, []).append(player)
    return found


def _never_knew(game: EndedGame, player: Player) -> bool:
    dealt = game.dealt[player]
    believed = believed_role(game.rules, player, dealt, known_to(player, game.actions)) or dealt
    return game.rules.roles[believed].team is not game.team_of(player)


def _flipped(roster: Roster, outcome: Verdict, player: Player) -> str:
    return card_name(roster.say, outcome.final[player])


def _spared(roster: Roster, game: EndedGame, outcome: Verdict, player: Player) -> str:
    guards = (
        voter
        for voter, target in game.choices.items()
        if target == player and game.rules.roles[outcome.counts_as[voter]].having(Guards)
    )
    protector = next(guards, player)
    words = ROLE_WORDS[outcome.counts_as[protector]]
    text = words.spares or N_("{player} would have died, but was protected.")
    names = {"player": roster.name(player), "protector": roster.name(protector)}
    return f"{words.emoji} {roster.say(text, **names)}"
