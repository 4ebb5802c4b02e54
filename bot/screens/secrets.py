"""A player's secrets, for a pop-up or their private chat."""

from bot.screens.actions import sentences
from bot.screens.markup import lines
from bot.screens.role_words import PROMPTS, ROLE_WORDS, TEAM_WINS
from bot.screens.roster import Roster, role_name
from engine.game.belief import believed_role
from engine.game.state import Phase
from engine.game.view import Secrets, View
from engine.roles import ROLES


def secrets_text(roster: Roster, view: View) -> str:
    say, secrets = roster.say, view.secrets
    if secrets is None:
        return say("You are not in this game. Join the next one!")
    notes = sentences(roster, secrets.notes)
    dealt = say("You were dealt: {role}.", role=role_name(say, secrets.card))
    believed = believed_role(secrets.player, secrets.card, secrets.notes) or secrets.card
    how_to_win = say(ROLE_WORDS[believed].win or TEAM_WINS[ROLES[believed].team])
    if view.phase is Phase.NIGHT:
        return lines(dealt, *notes, _to_do(roster, view, secrets), how_to_win)
    changed_team = ROLES[believed].team is not ROLES[secrets.card].team
    return lines(
        dealt,
        *(notes or [say("You saw nothing in the night.")]),
        say("You win or lose as the card that you hold now."),
        how_to_win if changed_team else None,
        say("Your vote: {player}.", player=roster.name(secrets.vote)) if secrets.vote else None,
    )


def prompt(roster: Roster, secrets: Secrets) -> str:
    if secrets.question:
        return roster.say(PROMPTS[secrets.question.prompt])
    return roster.say("Nothing to do. Tap a suspect, just for fun.")


def choice_echo(roster: Roster, view: View, secrets: Secrets) -> str:
    say = roster.say
    if secrets.draft:
        return say("First: {place}. Now tap the second.", place=roster.name(secrets.draft))
    if secrets.choice is None:
        return prompt(roster, secrets)
    if not secrets.choice:
        return say("You pass. You can still change your mind.")
    if not secrets.question:
        return say(
            "You suspect {player}. The replay will show it.", player=roster.names(secrets.choice)
        )
    places = roster.names(secrets.choice)
    if view.round < len(view.rounds):
        return say("You chose {places}. Next round, tap My card for the result.", places=places)
    return say("You chose {places}. At dawn, tap What I saw for the result.", places=places)


def _to_do(roster: Roster, view: View, secrets: Secrets) -> str:
    if secrets.draft or secrets.choice is not None:
        return choice_echo(roster, view, secrets)
    if secrets.question:
        return roster.say("Now: {action}", action=prompt(roster, secrets))
    wakes, this_round = ROLES[secrets.card].wakes, view.rounds[view.round - 1]
    if view.round < len(view.rounds) and any((w.order, w.asks) > this_round.until for w in wakes):
        return roster.say("You wake in a later round. For now, tap a suspect, just for fun.")
    if secrets.notes:
        return prompt(roster, secrets)
    return f"{roster.say(ROLE_WORDS[secrets.card].about)} {prompt(roster, secrets)}"
