"""A player's card, as it speaks to them: in a pop-up, or in full on their panel."""

from collections.abc import Iterator

from telegram.constants import CallbackQueryLimit

from bot.screens import captions
from bot.screens.markup import lines, utf16_length
from bot.screens.notes import notes
from bot.screens.role_words import PROMPTS, ROLE_WORDS, about, how_to_win, tip
from bot.screens.role_words.teams import TEAM_WORDS
from bot.screens.role_words.words import Setup
from bot.screens.roster import Roster, a_card, role_line
from engine.game.belief import believed_role
from engine.game.phase import Phase
from engine.game.view import Secrets, View
from engine.night.actions import Copied, Looked, Met, only
from engine.night.steps import Copy, Step
from engine.places import Player
from engine.role import Role

_POPUP_LENGTH = CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH


def secrets_text(roster: Roster, view: View, *, on_panel: bool = False) -> str:
    """In a pop-up, advice is added only while all of it fits on one page."""
    if view.secrets is None:
        return roster.say("You are not in this game. Join the next one!")
    card = _Card(roster, view, view.secrets)
    text = lines(card.what_happened(), card.what_to_do(on_panel), card.how_to_win())
    for advice in card.advice():
        if on_panel or utf16_length(lines(text, advice)) <= _POPUP_LENGTH:
            text = lines(text, advice)
    return text


def prompt(roster: Roster, secrets: Secrets) -> str:
    if secrets.question:
        return roster.say(PROMPTS[secrets.question.prompt])
    return roster.say("Tap a suspect, just to look busy.")


def choice_echo(roster: Roster, view: View, secrets: Secrets, *, on_panel: bool = False) -> str:
    say = roster.say
    if secrets.draft:
        first = say("First: {place}. Now tap the second.", place=roster.name(secrets.draft))
        if not secrets.choice:
            return first
        return (
            first + " " + say("Until then, {places} stands.", places=roster.names(secrets.choice))
        )
    if secrets.choice is None:
        return prompt(roster, secrets)
    if secrets.final:
        return ""
    if not secrets.choice:
        return say("You pass. You can still change your mind.")
    places = roster.names(secrets.choice)
    if not secrets.question:
        return say("You suspect {player}. The replay will show it.", player=places)
    chosen = say("You chose {places}.", places=places)
    if secrets.look_waiting:
        button = say(captions.SHOW if on_panel else captions.MY_CARD)
        return chosen + " " + say("Tap {button} to look. That makes it final.", button=button)
    if view.round < len(view.rounds):
        button = say(captions.SHOW if on_panel else captions.MY_CARD)
        return chosen + " " + say("Next round, tap {button} to see how it went.", button=button)
    button = say(captions.SHOW if on_panel else captions.WHAT_I_SAW)
    return chosen + " " + say("At dawn, tap {button} to see how it went.", button=button)


def vote_echo(roster: Roster, view: View, target: Player) -> str:
    words = ROLE_WORDS[_Card(roster, view, view.secrets).role.id].vote if view.secrets else ""
    name = roster.name(target)
    return (
        roster.say(words, player=name)
        if words
        else roster.say("You voted for {player}.", player=name)
    )


class _Card:
    def __init__(self, roster: Roster, view: View, secrets: Secrets) -> None:
        self._roster, self._say, self._view, self._secrets = roster, roster.say, view, secrets
        self._me = secrets.player
        believed = believed_role(view.rules, self._me, secrets.card, secrets.notes)
        self._lost_track = believed is None
        self._dealt = view.rules.roles[secrets.card]
        self.role: Role = view.rules.roles[believed or secrets.card]
        """What they have reason to think that they are."""
        meeting = next(only(Met, secrets.notes), None) if self.role is self._dealt else None
        self._setup = Setup.of(view.rules, view.deck, view.settings)._replace(
            company=bool(meeting.places) if meeting else None
        )

    def what_happened(self) -> str:
        say, secrets = self._say, self._secrets
        card = a_card(say, secrets.card)
        if self._view.phase is Phase.NIGHT:
            opening = say("You are {card}.", card=card)
        else:
            opening = say("You went to bed as {card}.", card=card)
        parts = [ROLE_WORDS[secrets.card].emoji, opening]
        if not self._speaks_for_itself():
            parts.append(about(say, self._dealt, self._setup))
        parts += notes(self._roster, self._me, secrets.notes)
        if self._lost_track:
            parts.append(say("You have not seen your new card."))
        elif self.role.team is not self._dealt.team:
            parts.append(say(TEAM_WORDS[self.role.team.id].joined))
        return " ".join(parts)

    def what_to_do(self, on_panel: bool) -> str | None:
        view, secrets = self._view, self._secrets
        if view.phase is not Phase.NIGHT:
            return secrets.vote and vote_echo(self._roster, view, secrets.vote)
        if secrets.question or secrets.draft or secrets.choice is not None:
            return choice_echo(self._roster, view, secrets, on_panel=on_panel)
        return prompt(self._roster, secrets)

    def how_to_win(self) -> str:
        if self._lost_track:
            return self._say("You win with the team of your new card.")
        return how_to_win(self._say, self.role, self._setup)

    def advice(self) -> Iterator[str]:
        """The most useful first."""
        say = self._say
        by_day = self._view.phase is not Phase.NIGHT
        if by_day and self._may_have_moved():
            yield say("But your card may have been swapped since.")
        if self.role is not self._dealt and not self.role.having(Step):
            yield about(say, self.role, self._setup)
        elif by_day and self._speaks_for_itself():
            yield role_line(say, self._dealt.id, self._view)
        if not self._lost_track and (text := tip(say, self.role, self._setup)):
            yield say("Tip: {tip}", tip=text)

    def _speaks_for_itself(self) -> bool:
        """Whether its question, or what it has done, already shows what the card does."""
        own = (note for note in self._secrets.notes if note.by == self._me)
        return bool(self._secrets.question) or any(n.at or isinstance(n, Met) for n in own)

    def _may_have_moved(self) -> bool:
        """Whether a card of the deck could have moved theirs after they last saw it."""
        rules, notes = self._view.rules, self._secrets.notes
        saw_it = any(look.place == self._me for look in only(Looked, notes))
        copied = (rules.roles[copy.role] for copy in only(Copied, notes))
        later = [s for role in copied for s in role.having(Step) if s.copy is not Copy.AT_ONCE]
        since = max(s.order for s in (*self._dealt.having(Step), *later)) if saw_it else None
        movers = (rules.roles[card] for card in self._view.deck if card != self._dealt.id)
        return not self._lost_track and any(
            role.moves_players_cards and (since is None or step.order > since)
            for role in movers
            for step in role.having(Step)
        )
