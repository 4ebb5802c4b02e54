"""What the bot says to whoever sent a command, once it has been decided."""

from typing import NamedTuple

from bot.locales import N_
from bot.screens import captions
from bot.screens.claims import claim_line
from bot.screens.lobby.answers import control_answer, deck_answer, seat_answer
from bot.screens.lobby.deck import deck_summary, fit_button, misfit
from bot.screens.lobby.table import join_button, more_players
from bot.screens.markup import lines
from bot.screens.play.comings import next_game_button
from bot.screens.roster import Roster, card_list, role_name
from bot.screens.screen import Keyboard, button, keyboard
from bot.screens.secrets import choice_echo, prompt, secrets_text, vote_echo
from bot.screens.talk import report
from engine.game import commands as cmd
from engine.game.phase import Phase
from engine.game.statements import Statement
from engine.game.view import View
from engine.refusals import Reason, Refusal, Why
from engine.stories.telling import Lineup

OLD_GAME = N_("That game is over. Send /onww for a new one.")
TOO_LATE = N_("Too late for that. Use the newest message, or send /game.")
NO_GAME = N_("No game is open here. Tap New game, or send /onww.")
UNKNOWN_BUTTON = N_("That button no longer works. Send /game for the current one.")

_REFUSALS = {
    Why.OVER: OLD_GAME,
    Why.NOT_OPEN: NO_GAME,
    Why.ALREADY_OPEN: N_("A game is already open here. Send /game to see it."),
    Why.ALREADY_DEALT: N_("Too late: the cards are dealt. That has to wait for the next game."),
    Why.TOO_EARLY: N_("Not yet. Send /game to see what is happening now."),
    Why.TOO_LATE: TOO_LATE,
    Why.NOT_DUE: TOO_LATE,
    Why.TOO_MANY_COMMANDS: N_("That is too many changes. Wait for the game to move on."),
    Why.NOT_SEATED: N_("You are not in this game. Tap Next game to queue for a seat."),
    Why.ALREADY_SEATED: N_("You are already in. Wait for the deal."),
    Why.TABLE_FULL: N_("Every seat at this table is taken."),
    Why.ALREADY_QUEUED: N_("You are number {count} in the queue. To leave it, send /wleave."),
    Why.QUEUE_FULL: N_("The queue is full at {count} people. Try again when the next game opens."),
    Why.BARRED: N_("You were unseated, so you sit this game out. You can play in the next."),
    Why.LOCKED: N_("{host} has locked the deck and the pace. Ask {host} or an admin."),
    Why.ONLY_THE_HOST: N_("Only {host} or an admin can do that."),
    Why.PRESENT: N_("That player has taken part since dawn, so the vote stays theirs."),
    Why.ALREADY_CALLED: N_("That player has been asked already. Give them their 30 seconds."),
    Why.ALREADY_VOTED: N_("Your vote is cast, and it counts even if you go now."),
    Why.HANDED_OVER: N_("A computer has taken over that seat for the rest of this game."),
    Why.TIME_IS_FOR_THE_REST: N_("You are ready, so only the others can ask for more time now."),
    Why.NO_SUCH_PLAYER: N_("That player is not in this game. Choose from {players}."),
    Why.MAY_NOT_UNSEAT: N_("Only {host} or an admin can unseat another player."),
    Why.MAY_NOT_DEAL: N_("{host} deals. After a quiet minute, any player can."),
    Why.MAY_NOT_START_VOTE: N_(
        "Only {host} or an admin can start the vote early. Tap Ready instead."
    ),
    Why.MAY_NOT_STOP: N_("Only {host} or an admin can stop it, or anyone after 5 quiet minutes."),
    Why.MAY_NOT_STOP_SLOW_GAME: N_("This is a slow game. Only {host} or an admin can stop it."),
    Why.UNKNOWN_ROLE: UNKNOWN_BUTTON,
    Why.BOX_LIMIT: N_("{role}: the box holds only {count}. Add another role."),
    Why.PAIR_ONLY: N_("{role}: both cards go in, or neither."),
    Why.NEEDS_MOVER: N_("{role} needs a role that moves cards, such as the Robber. Keep one in."),
    Why.TOO_FEW_MONSTERS: N_("The deck needs a wolf or a vampire. Remove another card."),
    Why.NOT_IN_DECK: N_("{role} is not in the deck, which is: {cards}"),
    Why.CHOICE_IS_FINAL: N_("You have had your look, so your choice is final."),
    Why.NOTHING_TO_SEE: N_("There is nothing new to see yet."),
    Why.NO_CLAIM: N_("You have claimed nothing yet. Tap a role to claim it."),
    Why.ALREADY_READY: N_("You are ready. The vote starts soon after most are."),
    Why.DAY_AT_LONGEST: N_("The day cannot get any longer. Tap Ready."),
    Why.ABOUT_ONESELF: N_("That is you. Choose another player."),
    Why.CLAIMS_ONLY: N_("This game began under older rules. Say it in the chat instead."),
    Why.SELF_VOTE: N_("You cannot vote for yourself. Choose another player."),
}


_REASONS = {
    Reason.SELF: N_("You cannot choose yourself."),
    Reason.SHIELDED: N_("{place}'s card is under a shield."),
    Reason.NOT_A_NEIGHBOR: N_("{place} does not sit next to you."),
    Reason.PLAYER_WANTED: N_("That is a center card, and you need a player."),
    Reason.CENTER_WANTED: N_("That is a player, and you need a center card."),
    Reason.ALREADY_SEEN: N_("You have already looked at {place}."),
    Reason.ALLY: N_("{place} is one of your own kind."),
    Reason.BITTEN: N_("{place} has just been bitten."),
    Reason.HAS_ARTIFACT: N_("{place} already has an artifact."),
    Reason.TWICE: N_("You cannot choose the same one twice."),
    Reason.HOW_MANY: N_("Those do not make a whole choice."),
    Reason.NOT_OFFERED: N_("Your card does not let you choose that."),
}


class Answer(NamedTuple):
    text: str
    stays: bool = True
    """As a pop-up, it waits to be dismissed."""
    obvious: bool = False
    """The game's message shows it anyway, so a typed command needs no reply."""


def answer_to(
    roster: Roster,
    view: View,
    command: cmd.Command,
    refusal: Refusal | None,
    *,
    on_panel: bool = False,
    typed: bool = False,
    sender: str | None = None,
) -> Answer:
    """`view` is the sender's, after the command."""
    say = roster.say
    if refusal:
        return Answer(refusal_text(roster, view, refusal))
    match command:
        case cmd.Pick() | cmd.Act() if view.secrets:
            return Answer(choice_echo(roster, view, view.secrets, on_panel=on_panel))
        case cmd.Look():
            return Answer(secrets_text(roster, view, on_panel=on_panel))
        case cmd.Vote(target=target):
            voted = vote_echo(roster, view, target)
            open_yet = say("You can change it until the vote closes.")
            return Answer(f"{voted} {open_yet}" if view.waiting_for else voted)
        case cmd.Claim(player=teller, story=story):
            return _aside(claim_line(roster, Lineup.of(view), teller, story))
        case cmd.Say(at=at, player=speaker, kind=kind, target=about):
            return _aside(report(roster, Statement(at, speaker, kind, about)))
        case cmd.ChangeDeck() | cmd.UsePlan() | cmd.FitDeck():
            text = deck_summary(say, view) if typed else deck_answer(roster, view, command)
            return Answer(text, stays=False)
        case cmd.Open() | cmd.Join() | cmd.Queue():
            waits = sender in view.queue
            return Answer(seat_answer(roster, view, sender), stays=waits, obvious=not waits)
        case cmd.HandOver():
            return Answer(control_answer(roster, view, command), obvious=True)
        case cmd.Withdraw():
            return _aside(say("You take back your claim. The board shows that you did."))
        case cmd.Ready():
            return _aside(say("You are ready. The vote starts soon after most are."))
        case cmd.Extend():
            return _aside(say("The day is one minute longer."))
    return _aside(control_answer(roster, view, command))


def refusal_text(roster: Roster, view: View, refusal: Refusal) -> str:
    say, why, count = roster.say, refusal.why, refusal.count or 0
    if why is Why.TOO_FEW_PLAYERS:
        return more_players(say, count)
    if why in (Why.TOO_FEW_CARDS, Why.TOO_MANY_CARDS) and (advice := misfit(say, view)):
        return say("The deck needs three more cards than there are players.") + " " + advice
    if why is Why.NOT_SEATED and view.phase is Phase.LOBBY:
        return say("You are not in this game. Tap Join first.")
    if why is Why.ALREADY_SEATED and view.phase is not Phase.LOBBY:
        return say("You are playing now. Vote, and you keep your seat unless the queue needs it.")
    if why is Why.MAY_NOT_PASS and view.secrets:
        return lines(say("Your role may not pass."), prompt(roster, view, view.secrets))
    if why is Why.ILLEGAL_CHOICE and view.secrets:
        place = refusal.place and roster.name(refusal.place)
        reason = say(_REASONS[refusal.reason or Reason.NOT_OFFERED], place=place)
        if view.secrets.question:
            return lines(reason, prompt(roster, view, view.secrets))
        return say("You have no move now. Tap another player as your suspect, just to look busy.")
    role = refusal.role and role_name(say, refusal.role)
    table = {"players": roster.names(view.players), "cards": card_list(say, view.deck)}
    return say(_REFUSALS[why], host=roster.name(view.host), role=role, count=count, **table)


def remedy(roster: Roster, view: View, refusal: Refusal) -> Keyboard:
    """The button that does what a refusal advises."""
    match refusal.why:
        case Why.TOO_FEW_CARDS | Why.TOO_MANY_CARDS:
            return keyboard([fit_button(roster)])
        case Why.TOO_FEW_PLAYERS:
            return keyboard([button("🤖 " + roster.say(captions.FILL), "fill", roster.game)])
        case Why.NOT_SEATED if view.phase is Phase.LOBBY:
            return keyboard([join_button(roster)])
        case Why.NOT_SEATED:
            return keyboard([next_game_button(roster)])
        case Why.TOO_EARLY | Why.TOO_LATE | Why.NOT_DUE:
            return keyboard([button("👀 " + roster.say("Show the game"), "game", roster.game)])
        case Why.MAY_NOT_START_VOTE:
            return keyboard([button("✅ " + roster.say(captions.READY), "ready", roster.game)])
    return ()


def _aside(text: str) -> Answer:
    return Answer(text, stays=False, obvious=True)
