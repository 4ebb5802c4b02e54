"""The night, the day and the vote, as the group sees them and as a private panel does."""

from collections import Counter

from bot.screens import captions
from bot.screens.actions import claim_text, sentences
from bot.screens.markup import bold, lines, paragraphs
from bot.screens.roster import Roster, card_list, card_name
from bot.screens.screen import Keyboard, Screen, button, grid, keyboard
from bot.screens.secrets import secrets_text
from engine.game.phase import Phase
from engine.game.view import View


def table(roster: Roster, view: View) -> Screen:
    body = {Phase.NIGHT: _night, Phase.DAY: _day, Phase.VOTE: _vote}[view.phase](roster, view)
    say = roster.say
    if view.phase is Phase.NIGHT:
        look = button("🃏 " + say(captions.MY_CARD), "hand", roster.game, view.period)
    else:
        look = button("👁 " + say(captions.WHAT_I_SAW), "hand", roster.game, view.period)
    return Screen(lines(_heading(roster, view), body), ((look,), *_choices(roster, view)))


def panel(roster: Roster, view: View, group: str, *, shown: bool) -> Screen:
    """Neutral until its player asks: a new message can appear on a lock screen."""
    say = roster.say
    typed = {
        Phase.NIGHT: say("You can also type: /act Ben, /act 1 3, or /act skip."),
        Phase.VOTE: say("You can also type: /wvote Ben."),
    }
    text = paragraphs(
        lines(bold(f"{_phase_name(roster, view)} · {group}")),
        secrets_text(roster, view) if shown else say("Tap Show when nobody can see your screen."),
        typed.get(view.phase),
    )
    show = button("👁 " + say(captions.SHOW), "show", roster.game, view.period)
    return Screen(text, ((show,), *_choices(roster, view)))


def _phase_name(roster: Roster, view: View) -> str:
    say = roster.say
    if view.phase is Phase.DAY:
        return "☀️ " + say("Day")
    if view.phase is Phase.VOTE:
        return "🗳 " + say("Vote")
    if len(view.rounds) == 1:
        return "🌙 " + say("Night")
    return "🌙 " + say(
        "Night, round {round} of {rounds}", round=view.round, rounds=len(view.rounds)
    )


def _heading(roster: Roster, view: View) -> str:
    time = roster.say.duration(view.time_left)
    if view.reminded:
        time = "⏰ " + roster.say("Time left: {time}", time=time)
    return f"{bold(_phase_name(roster, view))} · {time}"


def _night(roster: Roster, view: View) -> str:
    say = roster.say
    if view.round == 1:
        advice = say("Tap My card. Only you see it, and it says what to do.")
    else:
        advice = say("Tap My card again: you may have news, or more to do.")
    return paragraphs(
        advice,
        say("Seats: {players}", players=roster.mentions(view.players)),
        lines(*sentences(roster, view.announcements)),
    )


def _day(roster: Roster, view: View) -> str:
    say = roster.say
    return paragraphs(
        lines(
            say("Tap What I saw. Cards may have moved, yours too!"),
            say("Talk, and find a wolf. Tap a role to claim it, true or not. Tap Ready to vote."),
        ),
        lines(*sentences(roster, view.announcements)),
        lines(bold(say("The deck, in wake order")), card_list(say, view.deck)),
        _claims(roster, view),
        say("Waiting for: {players}", players=roster.names(view.waiting_for)),
    )


def _claims(roster: Roster, view: View) -> str | None:
    if not view.claims:
        return None
    say, claims = roster.say, view.claims
    contested = Counter(story.role for story in claims.values()) - Counter(view.deck)
    return lines(
        bold(say("Claims")),
        *(
            f"{roster.name(player)}: {claim_text(roster, claims[player])}"
            + " ⚠️" * (claims[player].role in contested)
            for player in view.players
            if player in claims
        ),
        "⚠️ " + say("More claims than cards.") if contested else None,
    )


def _vote(roster: Roster, view: View) -> str:
    say = roster.say
    return paragraphs(
        say("Tap who should die. The most votes kill, if there are at least two."),
        say("Waiting for: {players}", players=roster.mentions(view.waiting_for))
        if view.waiting_for
        else say("Everyone has voted."),
    )


def _choices(roster: Roster, view: View) -> Keyboard:
    say, game = roster.say, roster.game
    if view.phase is Phase.VOTE:
        return grid([button(roster.label(player), "vote", game, player) for player in view.players])
    if view.phase is Phase.DAY:
        roles = dict.fromkeys(view.deck)
        return grid(
            [button(card_name(say, card), "claim", game, card) for card in roles]
        ) + keyboard(
            [
                button("✅ " + say(captions.READY), "ready", game),
                button("⏳ " + say(captions.ONE_MORE_MINUTE), "extend", game),
            ]
        )
    words = view.rules.extra_answers(view.deck)
    players, center, other = (
        [button(roster.label(place), "pick", game, view.round, place) for place in places]
        for places in (view.players, view.center, words)
    )
    skip = button(say(captions.SKIP), "act", game, view.round)
    return grid(players) + keyboard(center, other, [skip])
