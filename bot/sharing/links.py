"""A shared replay's link, and the names that it shows."""

import hmac
import secrets
from collections import Counter
from dataclasses import replace

import regex

from engine.places import Player
from engine.settings import SECOND
from eventstore.log.records import GameRecord, WebLink

DAYS = 30
_LIFETIME = DAYS * 24 * 60 * 60 * SECOND


def standing(record: GameRecord, now: int) -> WebLink | None:
    return record.link if record.link and now < record.link.until else None


def shared_by(record: GameRecord, player: Player, now: int) -> WebLink:
    """The link that stands, or a new one that names this player alone."""
    fresh = WebLink(secret=secrets.token_hex(16), until=now + _LIFETIME, named=(player,))
    return standing(record, now) or fresh


def opens(record: GameRecord, secret: str, now: int) -> bool:
    link = standing(record, now)
    return link is not None and hmac.compare_digest(link.secret, secret)


def address(app_url: str, game_id: str, link: WebLink) -> str:
    return f"{app_url}replay/{game_id}/{link.secret}"


def with_initials(record: GameRecord) -> GameRecord:
    """For every person who has not agreed to be named. Equal initials are numbered."""
    named = record.link.named if record.link else ()
    members = dict(record.members)
    taken = Counter(members[player].label for player in named)
    for player, member in record.members.items():
        if member.user and member.label and player not in named:
            letter = regex.search(r"[\p{L}\p{N}]\p{M}*", member.label)
            initial = f"{letter[0].upper()}." if letter else "?"
            taken[initial] += 1
            label = initial if taken[initial] == 1 else f"{initial} {taken[initial]}"
            members[player] = replace(member, label=label)
    return record.model_copy(update={"members": members})
