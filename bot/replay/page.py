"""The replay as one web page. Its story is plain HTML, which a script turns into frames."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

from bot.locales import Words, words
from bot.replay.model import Column, Replay
from bot.replay.palette import card_colors
from bot.screens.role_words import ROLE_WORDS
from bot.screens.roster import card_name, role_name
from engine.places import Place

_WEB = Path(__file__).parent / "web"


class _Html(str):
    """Markup. Any other string is escaped on its way into the page."""


def page(replay: Replay) -> bytes:
    say = words(replay.language)
    colors = card_colors(replay).items()
    style = _read("page.css") + "".join(f'[data-card="{p}"]{{background:{c}}}\n' for p, c in colors)
    script = _read("page.js")
    values = {
        "language": say.language.replace("_", "-"),
        "direction": "rtl" if say.right_to_left else "ltr",
        "style": _Html(style),
        "style_hash": _hash(style),
        "script": _Html(script),
        "script_hash": _hash(script),
        "title": say("Replay of game {game}", game=replay.game),
        "seats": _joined(_place(say, c) for c in replay.columns if c.seat),
        "center": _joined(_place(say, c) for c in replay.columns if not c.seat),
        "frames": _joined(_frames(say, replay)),
        "step_by_step": say("Step by step"),
        "back": say("Back"),
        "next": say("Next"),
        # Translators: a button that starts an animation, as on a video player.
        "play": say("Play"),
        # Translators: a button that halts an animation, as on a video player.
        "pause": say("Pause"),
    }
    escaped = {name: _joined([value]) for name, value in values.items()}
    return Template(_read("page.html")).substitute(escaped).encode()


def _place(say: Words, column: Column) -> _Html:
    card = _tag(
        "div",
        _tag("span", ROLE_WORDS[column.dealt].emoji + "\ufe0f", class_="face", aria_hidden="true"),
        _tag("span", role_name(say, column.dealt)),
        class_="card",
        data_card=column.place,
    )
    marks = {
        "seen": ("👁\ufe0f", say("Seen")),
        "touched": ("◆", say("Met or marked")),
        "dead": ("💀", say("Died")),
        "won": ("🏆", say("Won")),
    }
    signs = (
        _tag("span", sign, data_mark=mark, role="img", aria_label=label, title=label)
        for mark, (sign, label) in marks.items()
    )
    return _tag(
        "div",
        _tag("div", card, class_="slot"),
        _tag("div", *signs, class_="marks"),
        _tag("div", column.label, class_="name", dir="auto", title=column.label),
        class_="place",
        data_place=column.place,
    )


def _frames(say: Words, replay: Replay) -> Iterator[_Html]:
    columns = replay.columns
    cards: Mapping[Place, Place] = {column.place: column.place for column in columns}

    def frame(title: str, *body: str, **marks: Iterable[Place]) -> _Html:
        lying = " ".join(cards[column.place] for column in columns)
        marked = {f"data_{mark}": " ".join(places) for mark, places in marks.items()}
        return _tag("section", _tag("h2", title), *body, data_cards=lying, **marked)

    if columns:
        yield frame(say("The deal"), _hands(say, ((c.label, c.dealt) for c in columns)))
    for step in replay.steps:
        cards = step.cards
        yield frame(
            step.heading,
            *_paragraphs(step.sentences),
            awake=[step.actor],
            seen=step.looked_at,
            touched=step.touched,
            moved=step.ring,
        )
    if replay.steps and replay.finished:
        final = _hands(say, ((c.label, c.final) for c in columns))
        yield frame(say("Dawn"), final, *_paragraphs(replay.suspicions))
    elif replay.suspicions:
        yield frame(say("Night"), *_paragraphs(replay.suspicions))
    if replay.claims:
        yield frame(say("Claims"), *_paragraphs(replay.claims))
    if replay.tally:
        yield frame(say("Votes"), *_paragraphs(replay.tally + replay.motives))
    changed = [(c.label, c.counts_as) for c in columns if c.counts_as != c.final]
    yield frame(
        replay.headline,
        *_paragraphs(replay.verdict),
        *([_tag("h3", say("Scores as")), _hands(say, changed, "changed")] if changed else []),
        dead=[column.place for column in columns if column.dead],
        won=[column.place for column in columns if column.won],
    )


def _hands(say: Words, hands: Iterable[tuple[str, str]], kind: str = "hands") -> _Html:
    items = (_tag("li", _tag("bdi", label), ": ", card_name(say, card)) for label, card in hands)
    return _tag("ul", *items, class_=kind)


def _paragraphs(sentences: Iterable[str]) -> Iterator[_Html]:
    return (_tag("p", sentence) for sentence in sentences)


def _tag(name: str, /, *children: str, **attributes: str) -> _Html:
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value)}"'
        for key, value in attributes.items()
    )
    return _Html(f"<{name}{written}>{_joined(children)}</{name}>")


def _joined(parts: Iterable[str]) -> _Html:
    return _Html("".join(part if isinstance(part, _Html) else escape(part) for part in parts))


def _read(name: str) -> str:
    return (_WEB / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
