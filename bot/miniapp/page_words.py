"""The page's own labels. It holds no words itself."""

from bot.locales import Words
from bot.screens import captions
from bot.screens.guide import WHAT_OMENS_ARE


def page_words(say: Words) -> dict[str, str]:
    return {
        "my_card": say(captions.MY_CARD),
        "my_story": say(captions.OWN_STORY),
        "more": say(captions.MORE),
        "close": say(captions.DONE),
        "deck": say(captions.ROLES),
        "talk": say("Claims"),
        "hold": say("Press and hold your card to see it."),
        "tap_a_card": say("Tap a card that glows. Hold your own to be reminded why."),
        "tap_an_answer": say("Hold your card to see what to tap: a card or a button."),
        "omens": say("Tonight's omens"),
        "what_omens_are": say(WHAT_OMENS_ARE),
        "wait": say("Wait for the others. Hold your card to see what you know."),
        # Translators: a short button. It shows who would hold which card if some stories were true.
        "what_if": say("What if"),
        "whom_to_believe": say("Tap those you believe, or pick a token. Only you see this."),
        "put_token": say("Tap a card to put the token on it, or to take it off."),
        "tap_to_add": say("Tap a card to add it to the deck."),
        # Translators: for a screen reader, before the name of a card in the deck.
        "remove": say("Take out"),
        "colon": say.colon,
        "empty_seat": say("Empty seat"),
        "reconnecting": say("Reconnecting…"),
    }
