"""The page's own labels. It holds no words itself."""

from bot.locales import Words
from bot.screens import captions


def page_words(say: Words) -> dict[str, str]:
    return {
        "my_card": say(captions.MY_CARD),
        "more": say(captions.MORE),
        "back": say(captions.BACK),
        "done": say(captions.DONE),
        "roles": say(captions.ROLES),
    }
