"""The climax: who died, what their card was, what that means, and who wins."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bot.locales import N_
from bot.screens.role_words import ROLE_WORDS, headline_of, worded
from bot.screens.role_words.teams import TEAM_WORDS
from bot.screens.role_words.words import Setup
from bot.screens.roster import Roster, card_name
from engine.game.belief import believed_role
from engine.game.ended import EndedGame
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
    "peace": N_("Quite right: no player was {monster}."),
    "needless_death": N_("No player was {monster}, so the village should have spared everyone."),
}


def deaths(roster: Roster, game: EndedGame, outcome: Verdict) -> Iterator[str]:
    say, tally = roster.say, Counter(game.votes.values())
    later = {*outcome.runners_up, *outcome.shot_by, *outcome.died_with}
    voted_out = [player for player in outcome.dead if player not in later]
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
        yield from _flips(roster, outcome, voted_out)
    elif outcome.spared:
        yield "🕊 " + say("The village has voted, and yet nobody dies.")
    else:
        yield "🕊 " + say("No name gets two votes, so nobody dies.")
    if len(outcome.runners_up) == 1:
        [player] = outcome.runners_up
        yield "⚔️ " + say(
            "An epic battle takes the runner-up too: {player}, whose card flips: {card}.",
            player=roster.name(player),
            card=_flipped(roster, outcome, player),
        )
    elif outcome.runners_up:
        yield "⚔️ " + say("An epic battle also takes all who tie for second place.")
        yield from _flips(roster, outcome, outcome.runners_up)
    yield from _in_their_wake(roster, outcome)
    for player in outcome.spared:
        yield _spared(roster, game, outcome, player)


def _flips(roster: Roster, outcome: Verdict, players: Iterable[Player]) -> Iterator[str]:
    for player in players:
        card = _flipped(roster, outcome, player)
        yield roster.say("{player}'s card flips: {card}.", player=roster.name(player), card=card)


def _in_their_wake(roster: Roster, outcome: Verdict) -> Iterator[str]:
    """Each death after the one that caused it."""
    causes = outcome.shot_by | outcome.died_with

    def depth(player: Player) -> int:
        return 1 + depth(causes[player]) if player in causes else 0

    for victim in sorted(causes, key=depth):
        names = {"player": roster.name(victim), "other": roster.name(causes[victim])}
        card = _flipped(roster, outcome, victim)
        if victim in outcome.shot_by:
            yield "🏹 " + roster.say(
                "With a last breath, {other} shoots {player}, whose card flips: {card}.",
                card=card,
                **names,
            )
        else:
            yield "💔 " + roster.say(
                "{player} loved {other}, and dies of grief. The card flips: {card}.",
                card=card,
                **names,
            )


def meaning(roster: Roster, game: EndedGame, outcome: Verdict) -> str:
    setup = Setup.of(game.rules, game.deck, game.settings)
    return worded(roster.say, _MEANINGS[outcome.ending], setup)


def headline(roster: Roster, game: EndedGame) -> str:
    if not game.outcome:
        return roster.say("The game was stopped.")
    return " ".join(_winners_by_headline(roster, game, game.outcome)) or roster.say("Nobody wins.")


def winners(roster: Roster, game: EndedGame, outcome: Verdict) -> list[tuple[str, str]]:
    """For each side that won, its headline and a sentence that names its players."""
    say, found = roster.say, []
    for title, players in _winners_by_headline(roster, game, outcome).items():
        unaware = [player for player in players if _never_knew(game, player)]
        texts = []
        if aware := [player for player in players if player not in unaware]:
            texts.append(say("Well played, {players}.", players=roster.names(aware)))
        if unaware:
            texts.append(
                say(
                    "{players} joined that side unawares, in the night.",
                    players=roster.names(unaware),
                )
            )
        found.append((title, " ".join(texts)))
    return found or [(say("Nobody wins."), "")]


def exceptions(roster: Roster, outcome: Verdict) -> Iterator[str]:
    """Why somebody did not win or lose with their team."""
    say = roster.say
    for player, dead_mates in outcome.traitors.items():
        name = roster.name(player)
        if not dead_mates:
            yield "🐍 " + say(
                "{player}, a Traitor, needed a teammate to die, and loses.", player=name
            )
        elif player in outcome.winners:
            mates = roster.names(dead_mates)
            yield "🐍 " + say(
                "{player}, a Traitor, needed a teammate to die, and got {mates}.",
                player=name,
                mates=mates,
            )
    for sick in dict.fromkeys(outcome.infected_by.values()):
        voters = roster.names(p for p, target in outcome.infected_by.items() if target == sick)
        yield "🦠 " + say(
            "{player} carried the Disease, so voting that way cost {voters} the win.",
            player=roster.name(sick),
            voters=voters,
        )


def _winners_by_headline(
    roster: Roster, game: EndedGame, outcome: Verdict
) -> dict[str, list[Player]]:
    found: dict[str, list[Player]] = {}
    for player in outcome.winners:
        team = TEAM_WORDS[game.team_of(player).id]
        if player in outcome.traitors:
            title = "🐍 " + roster.say("The Traitor wins!")
        elif player in outcome.teams:
            title = f"{team.emoji} {roster.say(team.headline)}"
        else:
            role = game.rules.roles[outcome.counts_as[player]]
            title = f"{team.emoji} {roster.say(headline_of(role))}"
        found.setdefault(title, []).append(player)
    return found


def _never_knew(game: EndedGame, player: Player) -> bool:
    assert game.outcome
    roles, dealt = game.rules.roles, game.dealt[player]
    believed = believed_role(game.rules, player, dealt, known_to(player, game.actions)) or dealt
    return roles[believed].team is not roles[game.outcome.counts_as[player]].team


def _flipped(roster: Roster, outcome: Verdict, player: Player) -> str:
    return card_name(roster.say, outcome.final[player])


def _spared(roster: Roster, game: EndedGame, outcome: Verdict, player: Player) -> str:
    guards = (
        voter
        for voter, target in game.choices.items()
        if target == player and game.rules.roles[outcome.counts_as[voter]].having(Guards)
    )
    guard = next(guards, player)
    protector, role = outcome.protectors.get(player) or (guard, outcome.counts_as[guard])
    words = ROLE_WORDS[role]
    text = words.spares or N_("{player} would have died, but was protected.")
    names = {"player": roster.name(player), "protector": roster.name(protector)}
    return f"{words.emoji} {roster.say(text, **names)}"
