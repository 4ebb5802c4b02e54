"""A group's settings. Each button carries the value that it sets, so a repeat does no harm."""

from bot.locales import LANGUAGES, N_, Words, own_name
from bot.screens import captions
from bot.screens.lobby.deck import DECK_NAMES, PACE_NAMES
from bot.screens.markup import bold, lines, paragraphs
from bot.screens.screen import Button, Screen, button, grid, keyboard
from engine.settings import SECOND, Settings

_HOURS = (3600, 4 * 3600, 8 * 3600, 24 * 3600)
DURATIONS = {
    "night_seconds": (N_("A round of the night"), (20, 30, 45, 60, 90, 600, *_HOURS)),
    "day_seconds": (N_("Day"), (60, 120, 180, 300, 600, 900, *_HOURS)),
    "vote_seconds": (N_("Vote"), (20, 30, 45, 60, 90, 600, *_HOURS)),
}
SWITCHES = {
    "lone_wolf": N_("A lone wolf may look at the center"),
    "random_drunk": N_("The Drunk takes a random card"),
    "early_dawn": N_("Early dawn once all have tapped"),
}
HEARING = "hearing"
"""A switch that is no rule of a game, and so applies at once."""
PAGES = ("main", "language", "pace", "deck", *DURATIONS)
TIMING_WARNING = N_("With an early dawn, the length of the night can give hints.")
LOBBY_DECK = "lobby"
_CUSTOM_DECK = N_("Your own")


def settings_page(
    say: Words, settings: Settings, deck: str, page: str, *, hears_talk: bool = True
) -> Screen:
    values = {
        # The globe is for whoever cannot read the language that the group is in.
        "language": ("🌐 " + say("Language"), own_name(say.language)),
        "pace": (say(captions.PACE), say(PACE_NAMES[settings.pace])),
        **{
            name: (say(title), say.duration(getattr(settings, name) * SECOND))
            for name, (title, _) in DURATIONS.items()
        },
        "deck": (say("Usual deck"), say(DECK_NAMES.get(deck, _CUSTOM_DECK))),
    }
    text = paragraphs(
        lines(bold("⚙️ " + say("Settings")), say("Admins can change these, from the next deal on.")),
        say("The pace is {pace}, which changes these times.", pace=say(PACE_NAMES[settings.pace]))
        if settings.pace != "normal"
        else None,
        "⚠️ " + say(TIMING_WARNING) if settings.early_dawn else None,
    )
    if page in values:
        back = button("↩️ " + say("Back"), "menu", "", "main")
        heading = say.labelled(*values[page])
        return Screen(paragraphs(text, bold(heading)), (*grid(_options(say, page)), (back,)))
    pages = (
        [button(say.labelled(title, value), "menu", "", name)]
        for name, (title, value) in values.items()
    )
    switches = ([_switch(say, name, getattr(settings, name))] for name in SWITCHES)
    hearing = _switch(say, HEARING, hears_talk)
    return Screen(text, keyboard(*pages, *switches, [hearing]), silent=True)


def _switch(say: Words, name: str, on: bool) -> Button:
    text = say("Hear claims in plain messages") if name == HEARING else say(SWITCHES[name])
    return button(("✅ " if on else "⬜ ") + text, "set", "", name, int(not on))


def _options(say: Words, page: str) -> list[Button]:
    options: dict[object, str]
    if page == "language":
        options = {language: own_name(language) for language in sorted(LANGUAGES, key=own_name)}
    elif page == "pace":
        options = {pace: say(words) for pace, words in PACE_NAMES.items()}
    elif page == "deck":
        options = {name: say(words) for name, words in DECK_NAMES.items()}
        options[LOBBY_DECK] = say("The open game's deck")
    else:
        options = {seconds: say.duration(seconds * SECOND) for seconds in DURATIONS[page][1]}
    return [button(text, "set", "", page, value) for value, text in options.items()]
