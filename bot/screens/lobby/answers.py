"""What the bot says to whoever asked for a seat, changed the deck or used the host's controls."""

from bot.screens.fitting import POPUP, Part, fitted, length
from bot.screens.lobby.deck import deck_count, misfit, pace_summary
from bot.screens.markup import lines
from bot.screens.roster import Roster, card_list, card_name, card_signs, role_line
from engine.game import commands as cmd
from engine.game.phase import Phase
from engine.game.view import View
from engine.places import Player


def seat_answer(roster: Roster, view: View, player: Player | None) -> str:
    say = roster.say
    if player not in view.queue:
        return say("You are in.")
    number = view.queue.index(player) + 1
    if player in view.barred:
        return say(
            "You were unseated, so you sit this game out. You are number {number} in the queue "
            "for the next.",
            number=number,
        )
    if view.phase is Phase.LOBBY:
        return say(
            "Every seat is taken. You are number {number} in the queue, which the next game "
            "seats first.",
            number=number,
        )
    return say(
        "This game has begun. You are number {number} in the queue, which the next game "
        "seats first.",
        number=number,
    )


def deck_answer(roster: Roster, view: View, command: cmd.Command) -> str:
    """It fits one pop-up, because a tap for a second page would change the deck again."""
    say = roster.say
    count = lines(deck_count(say, view), misfit(say, view))
    match command:
        case cmd.ChangeDeck(add=(card,)):
            explained = "➕ " + role_line(say, card, view)
            texts = (lines(explained, count), lines(explained, deck_count(say, view)))
            fitting = (text for text in texts if length(text) <= POPUP)
            return next(fitting, lines("➕ " + card_name(say, card), count))
        case cmd.ChangeDeck(remove=(card,)):
            return lines("➖ " + card_name(say, card), count)
        case cmd.FitDeck() if view.taken_out:
            gone = Part(card_list(say, view.taken_out), 1, card_signs(view.taken_out))
            return fitted([say("Taken out:"), gone, count], most=POPUP)
    return count


def control_answer(roster: Roster, view: View, command: cmd.Command) -> str:
    say = roster.say
    match command:
        case cmd.Configure():
            return pace_summary(say, view)
        case cmd.Leave(target=target):
            return say("{player} is out.", player=roster.name(target))
        case cmd.Unqueue():
            return say("You have left the queue.")
        case cmd.AddComputers(computers=computers):
            return say("Seated: {players}.", players=roster.names(computers))
        case cmd.MakeHost(target=target):
            return say("{player} is the host now.", player=roster.name(target))
        case cmd.Lock(locked=True):
            return say("Only the host and admins can change the deck and the pace now.")
        case cmd.Lock():
            return say("Every player can change the deck and the pace again.")
        case cmd.Deal():
            return say("The cards are dealt.")
        case cmd.HandOver(target=target) if target in view.handed_over:
            return say(
                "A computer will vote for you, knowing only what you knew. "
                "The game counts as played, and not as won."
            )
        case cmd.HandOver(target=target):
            time = say.duration(view.waits.time_to_object)
            return say("{player} has {time} to speak up.", player=roster.name(target), time=time)
        case cmd.Stay():
            return say("Good. Your vote is yours.")
    return ""
