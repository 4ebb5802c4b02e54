"""A player's secrets, for a pop-up or their private chat."""

from bot.screens.cast import Cast, role_name
from bot.screens.deeds import sentences
from bot.screens.markup import lines
from bot.screens.role_words import PROMPTS, ROLE_WORDS, TEAM_WINS
from engine.belief import believed_role
from engine.roles import ROLES
from engine.state import Phase
from engine.view import Hand, View


def hand_text(cast: Cast, view: View) -> str:
    say, hand = cast.say, view.hand
    if hand is None:
        return say("You are not in this game. Join the next one!")
    notes = sentences(cast, hand.notes)
    dealt = say("You were dealt: {role}.", role=role_name(say, hand.card))
    believed = believed_role(hand.player, hand.card, hand.notes) or hand.card
    how_to_win = say(ROLE_WORDS[believed].win or TEAM_WINS[ROLES[believed].team])
    if view.phase is Phase.NIGHT:
        return lines(dealt, *notes, _to_do(cast, view, hand), how_to_win)
    changed_team = ROLES[believed].team is not ROLES[hand.card].team
    return lines(
        dealt,
        *(notes or [say("You saw nothing in the night.")]),
        say("You win or lose as the card that you hold now."),
        how_to_win if changed_team else None,
        say("Your vote: {player}.", player=cast.name(hand.vote)) if hand.vote else None,
    )


def prompt(cast: Cast, hand: Hand) -> str:
    if hand.question:
        return cast.say(PROMPTS[hand.question.prompt])
    return cast.say("Nothing to do. Tap a suspect, just for fun.")


def choice_echo(cast: Cast, view: View, hand: Hand) -> str:
    say = cast.say
    if hand.draft:
        return say("First: {place}. Now tap the second.", place=cast.name(hand.draft))
    if hand.choice is None:
        return prompt(cast, hand)
    if not hand.choice:
        return say("You pass. You can still change your mind.")
    if not hand.question:
        return say("You suspect {player}. The replay will show it.", player=cast.names(hand.choice))
    places = cast.names(hand.choice)
    if view.round < len(view.rounds):
        return say("You chose {places}. Next round, tap My card for the result.", places=places)
    return say("You chose {places}. At dawn, tap What I saw for the result.", places=places)


def _to_do(cast: Cast, view: View, hand: Hand) -> str:
    if hand.draft or hand.choice is not None:
        return choice_echo(cast, view, hand)
    if hand.question:
        return cast.say("Now: {action}", action=prompt(cast, hand))
    wakes, this_round = ROLES[hand.card].wakes, view.rounds[view.round - 1]
    if view.round < len(view.rounds) and any((w.order, w.asks) > this_round.until for w in wakes):
        return cast.say("You wake in a later round. For now, tap a suspect, just for fun.")
    if hand.notes:
        return prompt(cast, hand)
    return f"{cast.say(ROLE_WORDS[hand.card].about)} {prompt(cast, hand)}"
