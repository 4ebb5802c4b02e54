"""The replay as one web page, and as the frames that both it and the Mini App play back."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.locales import Words, words
from bot.replay.model import Column, Replay
from bot.replay.night import SeatToken, tokens_after
from bot.screens.markup import as_plain, isolated
from bot.screens.role_words import ROLE_WORDS
from bot.screens.role_words.teams import TEAM_WORDS
from bot.screens.roster import card_name, role_name
from engine.places import Place, Places
from engine.rulesets import NEWEST

_TEMPLATES = Environment(
    loader=PackageLoader("bot.replay", "web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_OWN = files("bot.replay") / "web"
_SHARED = files("bot") / "miniapp" / "page" / "shared"
_STYLES = ("theme", "scene", "cards", "board", "playback")
_MODULES = ("dom", "ring", "scene", "cards", "lines", "board", "playback")
"""Each comes after those that it imports."""


class Frame(NamedTuple):
    title: str
    cards: Mapping[Place, Place]
    tokens: Mapping[str, Mapping[Place, SeatToken]]
    signs: Mapping[str, Places] = {}
    """Which places have each of the signs that the page knows."""
    sentences: tuple[str, ...] = ()
    holdings: tuple[str, ...] = ()
    """Who has which card, for a reader who is not shown the table."""
    votes: Mapping[Place, Place] = {}
    tally: Mapping[Place, int] = {}
    light: str = "night"


def page(replay: Replay) -> bytes:
    """Its story is plain HTML, which a script replaces with the table."""
    say = words(replay.language)
    html = _TEMPLATES.get_template("page.html").render(
        say=say,
        title=say("Replay of game {game}", game=replay.game),
        style=_inlined(_STYLES, "css"),
        script=re.sub(r"(?m)^import .*\n|^export ", "", _inlined(_MODULES, "js")),
        hash=_hash,
        frames=_frames(say, replay),
        data=playback(replay),
    )
    return html.encode()


def playback(replay: Replay) -> dict[str, Any]:
    """What `playback.js` takes, ready for JSON."""
    say = words(replay.language)
    return {
        "seats": [_place(column) for column in replay.columns if column.seat],
        "center": [_place(column) for column in replay.columns if not column.seat],
        "roles": {column.dealt: _face(say, column.dealt) for column in replay.columns},
        "frames": [_frame_data(frame) for frame in _frames(say, replay)],
        "words": _labels(say),
    }


def _inlined(shared: Sequence[str], suffix: str) -> str:
    sources = (*(_SHARED / f"{name}.{suffix}" for name in shared), _OWN / f"page.{suffix}")
    return "".join(source.read_text(encoding="utf-8") for source in sources)


def _place(column: Column) -> dict[str, str]:
    return {"place": column.place, "label": column.label, "dealt": column.dealt}


def _face(say: Words, card: str) -> dict[str, object]:
    colors = TEAM_WORDS[NEWEST.roles[card].team.id].colors
    return {"emoji": ROLE_WORDS[card].emoji, "name": role_name(say, card), "colors": colors}


def _frame_data(frame: Frame) -> dict[str, Any]:
    tokens: dict[Place, list[dict[str, str]]] = {}
    for of_one_kind in frame.tokens.values():
        for place, token in of_one_kind.items():
            tokens.setdefault(place, []).append({"emoji": token.emoji, "name": token.name})
    return {
        "title": as_plain(frame.title),
        "sentences": [as_plain(sentence) for sentence in frame.sentences],
        "cards": dict(frame.cards),
        "tokens": tokens,
        "signs": dict(frame.signs),
        "votes": dict(frame.votes),
        "tally": dict(frame.tally),
        "light": frame.light,
    }


def _labels(say: Words) -> dict[str, str]:
    """They are here because catalogs are extracted from Python alone."""
    return {
        "seen": say("Seen"),
        "touched": say("Met or touched"),
        "dead": say("Died"),
        "won": say("Won"),
        "votes": say("Votes"),
        "colon": say.colon,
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
    tokens: dict[str, dict[Place, SeatToken]] = {}
    if columns:
        dealt = tuple(_holding(say, c, c.dealt) for c in columns)
        told = (*replay.seat_numbers, *replay.omens)
        yield Frame(say("The deal"), cards, tokens, {}, told, dealt, light="dusk")
    for number, turn in enumerate(replay.turns, 1):
        cards, tokens = turn.cards, tokens_after(replay.turns[:number])
        seen = {look.card for look in turn.looks}
        signs = {
            "awake": (turn.actor,) if turn.actor else (),
            # The eye goes with the card, which may have moved since it was seen.
            "seen": tuple(place for place, card in cards.items() if card in seen),
            "touched": turn.touched,
            "moved": turn.ring,
        }
        yield Frame(turn.heading, cards, tokens, signs, turn.sentences)
    if replay.turns and replay.finished:
        final = tuple(_holding(say, c, c.final) for c in columns)
        yield Frame(say("Dawn"), cards, tokens, {}, replay.suspicions, final, light="day")
    elif replay.suspicions:
        yield Frame(say("Night"), cards, tokens, sentences=replay.suspicions)
    if replay.claims:
        yield Frame(say("Claims"), cards, tokens, sentences=replay.claims, light="day")
    if replay.tally:
        votes = {c.place: c.voted_for for c in columns if c.voted_for}
        sentences = replay.tally + replay.motives
        tally = {c.place: c.votes for c in columns if c.votes}
        yield Frame(say("Votes"), cards, tokens, {}, sentences, (), votes, tally, light="day")
    signs = {
        "dead": tuple(column.place for column in columns if column.dead),
        "won": tuple(column.place for column in columns if column.won),
    }
    verdict = replay.verdict
    if changed := [_holding(say, c, c.counts_as) for c in columns if c.counts_as != c.final]:
        verdict += (say("Scores as"), *changed)
    yield Frame(replay.headline, cards, tokens, signs, verdict, light="day")


def _holding(say: Words, column: Column, card: str) -> str:
    return say.labelled(isolated(column.label), card_name(say, card))


def _hash(source: str) -> str:
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
