"""The replay as one web page. Its story is plain HTML, which a script turns into frames."""

from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from math import ceil
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.locales import Words, words
from bot.replay.model import Replay
from bot.replay.night import Token, tokens_after
from bot.replay.palette import card_colors
from bot.screens.role_words import ROLE_WORDS
from bot.screens.roster import card_name, role_name
from engine.places import Place, Places

_TEMPLATES = Environment(
    loader=PackageLoader("bot.replay", "web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Frame(NamedTuple):
    title: str
    cards: Mapping[Place, Place]
    tokens: Mapping[str, Mapping[Place, Token]]
    signs: Mapping[str, Places] = {}
    """Which places have each of the signs that the style sheet knows."""
    sentences: Sequence[str] = ()
    holdings: Sequence[tuple[str, str]] = ()
    """A label and a card. They are hidden while the table shows the same."""
    scores_as: Sequence[tuple[str, str]] = ()


def page(replay: Replay) -> bytes:
    say = words(replay.language)
    seats = [column for column in replay.as_drawn(say.right_to_left) if column.seat]
    across = 3 if len(seats) in (3, 5, 6, 9) else 4
    style = _TEMPLATES.get_template("page.css").render(
        colors=card_colors(replay), across=across, rows=ceil(len(seats) / across) + 1
    )
    script = _TEMPLATES.get_template("page.js").render()
    html = _TEMPLATES.get_template("page.html").render(
        say=say,
        text=_texts(say, replay),
        style=style,
        script=script,
        hash=_hash,
        seats=seats,
        center=[column for column in replay.columns if not column.seat],
        frames=_frames(say, replay),
        emoji=lambda card: ROLE_WORDS[card].emoji + "\ufe0f",
        role_name=role_name,
        card_name=card_name,
    )
    return html.encode()


def _texts(say: Words, replay: Replay) -> dict[str, str]:
    """They are here because catalogs are extracted from Python alone."""
    return {
        "title": say("Replay of game {game}", game=replay.game),
        "seen": say("Seen"),
        "touched": say("Met or touched"),
        "left": say("Left"),
        "right": say("Right"),
        "dead": say("Died"),
        "won": say("Won"),
        "scores_as": say("Scores as"),
        "step_by_step": say("Step by step"),
        "back": say("Back"),
        "next": say("Next"),
        # Translators: a button that starts an animation, as on a video player.
        "play": say("Play"),
        # Translators: a button that halts an animation, as on a video player.
        "pause": say("Pause"),
    }


def _frames(say: Words, replay: Replay) -> Iterator[Frame]:
    columns = replay.columns
    cards: Mapping[Place, Place] = {column.place: column.place for column in columns}
    tokens: dict[str, dict[Place, Token]] = {}
    if columns:
        yield Frame(say("The deal"), cards, tokens, holdings=[(c.label, c.dealt) for c in columns])
    for number, turn in enumerate(replay.turns, 1):
        cards, tokens = turn.cards, tokens_after(replay.turns[:number])
        seen = {look.card for look in turn.looks}
        signs = {
            "awake": (turn.actor,),
            # The eye goes with the card, which may have moved since it was seen.
            "seen": tuple(place for place, card in cards.items() if card in seen),
            "touched": turn.touched,
            turn.direction or "moved": turn.ring,
            "given": tuple(turn.placed),
        }
        yield Frame(turn.heading, cards, tokens, signs, turn.sentences)
    if replay.turns and replay.finished:
        final = [(c.label, c.final) for c in columns]
        yield Frame(say("Dawn"), cards, tokens, sentences=replay.suspicions, holdings=final)
    elif replay.suspicions:
        yield Frame(say("Night"), cards, tokens, sentences=replay.suspicions)
    if replay.claims:
        yield Frame(say("Claims"), cards, tokens, sentences=replay.claims)
    if replay.tally:
        yield Frame(say("Votes"), cards, tokens, sentences=replay.tally + replay.motives)
    signs = {
        "dead": tuple(column.place for column in columns if column.dead),
        "won": tuple(column.place for column in columns if column.won),
    }
    changed = [(c.label, c.counts_as) for c in columns if c.counts_as != c.final]
    yield Frame(replay.headline, cards, tokens, signs, replay.verdict, scores_as=changed)


def _hash(source: str) -> str:
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
