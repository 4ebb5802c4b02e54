"""What `hear` gives, as one of the engine's remarks about one player."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.intake.reader import hear
from bot.intake.reader.heard import Claim, Question, Scene
from bot.intake.reader.heard import Remark as Said
from engine.game.statements import Remark
from engine.places import Player
from engine.stories.telling import Lineup


class Heard(NamedTuple):
    kind: Remark
    target: Player | None
    whole: bool = True
    """The text holds no claim."""
    names_a_role: bool = False


def read_remark(
    text: str,
    speaker: Player,
    labels: Mapping[Player, str],
    lineup: Lineup,
    language: str,
    *,
    you: Player | None = None,
) -> Heard | None:
    heard = hear(text, Scene(speaker, labels, lineup, language, you=you))
    if isinstance(heard, Question):
        return Heard("ask", heard.to) if heard.kind in ("are_you", "dealt", "did", "saw") else None
    remark = heard.remark if isinstance(heard, Claim) else heard
    match remark:
        case Said(kind="accuse" | "vouch" | "deny" | "intend" as kind, players=[] | [_] as players):
            return Heard(kind, next(iter(players), None), whole=remark is heard)
    return None
