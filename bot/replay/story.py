"""The replay in words: as one story, a step at a time, and as one player lived it."""

from collections.abc import Iterator

from bot.locales import Words
from bot.replay.model import Replay
from bot.screens import captions
from bot.screens.guide import private_link
from bot.screens.markup import bold, lines, paragraphs
from bot.screens.roster import Roster, card_name, role_name
from bot.screens.screen import Button, Keyboard, Screen, button, keyboard
from engine.game.belief import believed_role
from engine.game.view import EndedGame
from engine.night.actions import known_to
from engine.places import Player


def story(roster: Roster, replay: Replay) -> str:
    say = roster.say
    dealt = [f"{roster.name(c.place)}: {card_name(say, c.dealt)}" for c in replay.columns]
    night = [f"{number}. {step.text}" for number, step in enumerate(replay.steps, 1)]
    return paragraphs(
        bold("🎞 " + say("Replay of game {game}", game=replay.game)),
        _section(say("The deal"), *dealt),
        _section(say("Night"), *night, *replay.suspicions),
        *_morning_after(say, replay),
    )


def story_keys(say: Words, game: str, username: str) -> Keyboard:
    stepper = Button("👣 " + say("Step by step"), url=private_link(username, f"replay_{game}"))
    own = button("🪞 " + say(captions.MY_STORY), "story", game)
    return keyboard([own, stepper], _files(say, game))


def step_screen(roster: Roster, replay: Replay, number: int) -> Screen:
    """Step 0 is the deal, and the one after the last action is the vote."""
    say, game, last = roster.say, replay.game, len(replay.steps) + 1
    number = max(0, min(number, last))
    done = replay.steps[:number]
    ring = done[-1].ring if 0 < number < last else ()
    dealt = {column.place: column.dealt for column in replay.columns}
    lying_at = done[-1].cards if done else {place: place for place in dealt}
    if number == last:
        news = paragraphs(lines(*replay.suspicions), *_morning_after(say, replay))
    else:
        news = done[-1].text if done else say("The deal")
    text = paragraphs(
        bold("🎞 " + say("Step {step} of {steps}", step=number + 1, steps=last + 1)),
        news,
        lines(
            *(
                f"{roster.name(place)}: {card_name(say, dealt[origin])}" + " 🔄" * (place in ring)
                for place, origin in lying_at.items()
            )
        ),
    )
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


def own_story(roster: Roster, replay: Replay, state: EndedGame, player: Player) -> str:
    say = roster.say
    column = next(column for column in replay.columns if column.place == player)
    believed = believed_role(state.rules, player, column.dealt, known_to(player, state.actions))
    movers = [step.actor for step in replay.steps if player in step.ring]
    ending = say("You won!") if column.won else say("You lost.")
    return lines(
        say("You were dealt: {role}.", role=role_name(say, column.dealt)),
        say("At dawn you believed you were: {role}.", role=role_name(say, believed))
        if believed
        else say("At dawn you had not seen your new card."),
        say("In truth you were: {role}.", role=role_name(say, column.counts_as)),
        say("Your card was moved by {players}.", players=roster.names(movers)) if movers else None,
        ending if replay.finished else None,
    )


def _morning_after(say: Words, replay: Replay) -> Iterator[str | None]:
    yield _section(say("Claims"), *replay.claims)
    yield _section(say("Votes"), *replay.tally, *replay.motives)
    yield lines(bold(replay.headline), *replay.verdict)


def _section(title: str, *body: str) -> str | None:
    return lines(bold(title), *body) if body else None


def _files(say: Words, game: str) -> list[Button]:
    return [
        button("🌐 " + say("Web page"), "file", game, "page"),
        button("📜 " + say("Log"), "file", game, "export"),
        button("🔍 " + say("Verify"), "verify", game),
    ]
