"""A player's secrets, for a pop-up or their private chat."""

from bot.screens.actions import sentences
from bot.screens.markup import lines
from bot.screens.role_words import PROMPTS, ROLE_WORDS, how_to_win
from bot.screens.roster import Roster, role_name
from engine.game.belief import believed_role
from engine.game.phase import Phase
from engine.game.view import Secrets, View
from engine.night.steps import Step


def secrets_text(roster: Roster, view: View) -> str:
    say, secrets = roster.say, view.secrets
    if secrets is None:
        return say("You are not in this game. Join the next one!")
    notes = sentences(roster, secrets.notes)
    dealt = say("You were dealt: {role}.", role=role_name(say, secrets.card))
    believed = (
        believed_role(view.rules, secrets.player, secrets.card, secrets.notes) or secrets.card
    )
    roles = view.rules.roles
    goal = say(how_to_win(roles[believed]))
    if view.phase is Phase.NIGHT:
        return lines(dealt, *notes, _to_do(roster, view, secrets), goal)
    changed_team = roles[believed].team is not roles[secrets.card].team
    return lines(
        dealt,
        *(notes or [say("You saw nothing in the night.")]),
        say("You win or lose as the card that you hold now."),
        goal if changed_team else None,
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
    steps, this_round = view.rules.roles[secrets.card].having(Step), view.rounds[view.round - 1]
    if view.round < len(view.rounds) and any(
        (step.order, len(step.asks)) > this_round.until for step in steps
    ):
        return roster.say("You wake in a later round. For now, tap a suspect, just for fun.")
    if secrets.notes:
        return prompt(roster, secrets)
    return f"{roster.say(ROLE_WORDS[secrets.card].about)} {prompt(roster, secrets)}"
