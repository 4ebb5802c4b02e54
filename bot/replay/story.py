"""The replay in words: as one story, a turn at a time, and as one player lived it."""

from collections.abc import Iterator

from bot.locales import Words
from bot.replay.mishaps import mishaps
from bot.replay.model import Replay
from bot.replay.night import tokens_after
from bot.replay.reckoning import Reckoning, had_gone
from bot.screens import captions
from bot.screens.fitting import MESSAGE, cut, fitted, length
from bot.screens.guide import private_link
from bot.screens.markup import bold, lines, paragraphs
from bot.screens.notes import notes
from bot.screens.role_words.words import Setup
from bot.screens.roster import Roster, a_card, card_name
from bot.screens.screen import Button, Keyboard, Screen, button, keyboard
from engine.game.belief import believed_role
from engine.game.ended import EndedGame
from engine.night.actions import known_to
from engine.places import Player
from engine.teams import Goal

_STEP_HEADING = 100
"""The room that it needs, in characters."""


def story(roster: Roster, replay: Replay) -> str:
    """All of it, for a reader who has seen no result."""
    return paragraphs(story_until_the_verdict(roster, replay), *_ending(roster, replay))


def story_until_the_verdict(roster: Roster, replay: Replay) -> str:
    say = roster.say
    seats = [column for column in replay.columns if column.seat]
    center = [column for column in replay.columns if not column.seat]
    dealt_cards = (
        say("{player} as {card}", player=roster.name(c.place), card=a_card(say, c.dealt))
        for c in seats
    )
    deal = lines(
        say("To bed go {players}.", players=say.listing(dealt_cards)),
        say("In the center lie {cards}.", cards=say.listing(a_card(say, c.dealt) for c in center)),
        *replay.seat_numbers,
    )
    night = [f"{turn.sign} {turn.text}" for turn in replay.turns]
    return paragraphs(
        bold("🎞 " + say("The story of game {game}", game=replay.game)),
        deal if seats else None,
        _section("🔭 " + say("Tonight's omens"), *replay.omens),
        _section("🌙 " + say("Night"), *(night or [say("Nobody stirs.")]), *replay.suspicions),
        *_day_and_vote(roster, replay),
    )


def reveal_text(replay: Replay) -> tuple[str, ...]:
    """Three short paragraphs: the death, the twist and the winners."""
    wins = (f"{bold(win.headline)} {win.text}".strip() for win in replay.winners)
    return (
        lines(*replay.deaths),
        " ".join(replay.twist),
        lines(*wins, *replay.exceptions, *replay.losses, replay.last_word),
    )


def final_cards(roster: Roster, replay: Replay) -> str | None:
    return _section(roster.say("How the cards ended"), *_final_cards(roster, replay))


def _final_cards(roster: Roster, replay: Replay) -> Iterator[str]:
    say = roster.say
    for column in replay.columns:
        cards = card_name(say, column.dealt)
        if column.final != column.dealt:
            cards = say("{dealt} → {final}", dealt=cards, final=card_name(say, column.final))
        if column.counts_as != column.final:
            role = card_name(say, column.counts_as)
            cards = say("{card}, scoring as {role}", card=cards, role=role)
        if column.dead:
            cards += " 💀"
        if column.won:
            cards += " 🏆"
        yield say.labelled(roster.name(column.place), cards)
    yield from replay.marks
    yield from (change for change in replay.role_changes if change not in replay.twist)


def story_keys(say: Words, game: str, username: str) -> Keyboard:
    stepper = Button("👣 " + say("Step by step"), url=private_link(username, f"replay_{game}"))
    own = button("🪞 " + say(captions.MY_STORY), "story", game)
    return keyboard([own, stepper], _files(say, game))


def step_screen(roster: Roster, replay: Replay, number: int, extras: str = "") -> Screen:
    """Number 0 is the deal. After the last turn comes the day, in as many steps as it needs.

    `extras` follow the verdict.
    """
    say, game, night = roster.say, replay.game, len(replay.turns)
    day = paragraphs(
        lines(*replay.suspicions), *_day_and_vote(roster, replay), *_ending(roster, replay, extras)
    )
    pages = split(day, MESSAGE - _STEP_HEADING)
    last = night + len(pages)
    number = max(0, min(number, last))
    done = replay.turns[:number]
    ring = done[-1].ring if 0 < number <= night else ()
    dealt = {column.place: column.dealt for column in replay.columns}
    lying_at = done[-1].cards if done else {place: place for place in dealt}
    heading = bold("🎞 " + say("Step {step} of {steps}", step=number + 1, steps=last + 1))
    if number > night:
        text = paragraphs(heading, pages[number - night - 1])
    else:
        tokens = tokens_after(done).values()
        cards = (
            say.labelled(roster.name(place), card_name(say, dealt[origin]))
            + (" 🔄" if place in ring else "")
            + "".join(
                f" · {each[place].emoji} {each[place].name}" for each in tokens if place in each
            )
            for place, origin in lying_at.items()
        )
        told = [done[-1].text] if done else [say("The deal"), *replay.seat_numbers, *replay.omens]
        text = fitted([heading], told, list(cards))
    return Screen(
        text,
        keyboard(
            [
                button("◀️ " + say("Back"), "step", game, number - 1) if number else None,
                button(say("Next") + " ▶️", "step", game, number + 1) if number < last else None,
            ],
            [
                button("🪞 " + say(captions.MY_STORY), "story", game),
                button("🖼 " + say("Picture"), "file", game, "picture"),
            ],
            _files(say, game),
        ),
    )


def own_story(roster: Roster, replay: Replay, game: EndedGame, player: Player) -> str:
    """How it ended for them, then their own night, and then what others did to them."""
    behind_their_back = [
        turn.text
        for turn in replay.turns
        if turn.actor != player
        and player in (*turn.ring, *turn.placed, *(look.place for look in turn.looks))
    ]
    setup = Setup.of(game.rules, game.deck, game.settings)._replace(
        seats=game.players, reader=player, name=roster.name
    )
    omens = {turn.omen: turn.text for turn in replay.turns if turn.omen}
    return lines(
        _own_ending(roster, replay, game, player),
        *notes(roster, player, known_to(player, game.actions), setup, omens),
        *behind_their_back,
        *(each.text for each in mishaps(roster, game) if each.player == player),
        *_own_reasons(roster, game, player),
    )


def _own_reasons(roster: Roster, game: EndedGame, player: Player) -> list[str]:
    if not game.outcome:
        return []
    reckoning = Reckoning(roster, game)
    if game.team_of(player).goal is Goal.OWN:
        return reckoning.why(player) or [reckoning.meaning]
    return [reckoning.meaning, *reckoning.why(player)]


def _own_ending(roster: Roster, replay: Replay, game: EndedGame, player: Player) -> str:
    say = roster.say
    column = next(column for column in replay.columns if column.place == player)
    believed = believed_role(game.rules, player, column.dealt, known_to(player, game.actions))
    parts = [say("You went to bed as {card}.", card=a_card(say, column.dealt))]
    if believed == column.counts_as:
        parts.append(
            say("At dawn you were {card}, just as you thought.", card=a_card(say, believed))
        )
    else:
        if believed and believed != column.dealt:
            parts.append(say("You thought you had become {card}.", card=a_card(say, believed)))
        parts.append(say("By dawn you were really {card}!", card=a_card(say, column.counts_as)))
    if replay.finished and player in game.handed_over:
        parts.append(had_gone(roster, player))
    elif replay.finished:
        parts.append("🏆 " + say("You won!") if column.won else say("You lost this one."))
    return " ".join(parts)


def split(text: str, most: int = MESSAGE) -> list[str]:
    """Into texts that each fit, between lines, where no style is open."""
    texts, room = [""], most
    for line in (cut(line, most) for line in text.split("\n")):
        if length(line) > room:
            texts.append("")
            room = most
        texts[-1] += line + "\n"
        room -= length(line) + 1
    return [each.strip() for each in texts if each.strip()]


def _day_and_vote(roster: Roster, replay: Replay) -> Iterator[str | None]:
    say = roster.say
    yield _section("☀️ " + say("Day"), *replay.claims, *replay.remarks)
    yield _section("🗳 " + say("Vote"), *replay.tally, *replay.motives)


def _ending(roster: Roster, replay: Replay, extras: str = "") -> Iterator[str | None]:
    yield from reveal_text(replay) if replay.finished else [bold(replay.headline)]
    yield extras
    yield final_cards(roster, replay)


def _section(title: str, *body: str) -> str | None:
    return lines(bold(title), *body) if body else None


def _files(say: Words, game: str) -> list[Button]:
    return [
        button("🌐 " + say("Web page"), "file", game, "page"),
        button("📜 " + say("Log"), "file", game, "export"),
        button("🔍 " + say("Verify"), "verify", game),
    ]
