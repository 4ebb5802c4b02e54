"""The way from a chat to the table, which is a Mini App."""

from typing import NamedTuple

from bot.locales import N_, Words
from bot.screens.screen import Button, Screen, keyboard

START_PAYLOAD = "table"
# Translators: a button that opens a picture of the game, with the players seated around it.
TABLE = N_("Table")


class AppAddress(NamedTuple):
    url: str
    username: str
    is_main_app: bool
    """The operator has registered it with @BotFather, so a link can open it over a group."""


def table_button(say: Words, app: AppAddress, game: str, *, in_private: bool) -> Button:
    """Only a private chat's button can open a page by its own address."""
    text = "🎲 " + say(TABLE)
    if in_private:
        return Button(text, app=f"{app.url}?game={game}")
    query = f"startapp={game}" if app.is_main_app else f"start={START_PAYLOAD}_{game}"
    return Button(text, url=f"https://t.me/{app.username}?{query}")


def invitation(say: Words, app: AppAddress, game: str) -> Screen:
    """For somebody who was led to the private chat by a group's button."""
    button = table_button(say, app, game, in_private=True)
    text = say("Tap {button} to open the game. The talk stays in the group.", button=say(TABLE))
    return Screen(text, keyboard([button._replace(style="primary")]))
