"""What a line of talk turns out to be."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, NamedTuple

from bot.screens.roster import COMPUTER_MARK
from engine.game.claims import Story
from engine.game.statements import Grounds, QuestionKind
from engine.places import Places, Player
from engine.stories.telling import Lineup

RemarkKind = Literal["accuse", "vouch", "deny", "intend", "holds", "tie", "circle", "ready"]


class Scene(NamedTuple):
    """Who speaks, at which table."""

    speaker: Player
    labels: Mapping[Player, str]
    lineup: Lineup
    language: str
    standing: Story | None = None
    """The speaker's claim on the board."""
    you: Player | None = None
    """Whose line the speaker replies to."""
    overheard: bool = False
    """The line is not said to the bot, which therefore cannot ask back."""
    he: Player | None = None
    """Whom the talk was last about, where only one person plays."""

    @property
    def is_only_person(self) -> bool:
        others = (label for player, label in self.labels.items() if player != self.speaker)
        return all(label.startswith(COMPUTER_MARK) for label in others)

    @property
    def is_to_computers(self) -> bool:
        """The line is said to the bot, and there is no other person whom it could be meant for."""
        return not self.overheard and self.is_only_person


@dataclass(frozen=True)
class HeardRemark:
    """
    | kind   | for example                | players                  | role                 |
    | accuse | Ben and Cy are wolves      | one or two               | what they are called |
    | vouch  | I believe Ben              | one or two               |                      |
    | deny   | I'm not a wolf             | whom it answers          | what is denied       |
    | intend | let's kill Ben             | one                      |                      |
    | holds  | so Ben is the Robber now   | one, perhaps the speaker | their card now       |
    | tie    | split it on Ben and Cy     | two                      |                      |
    | circle | no wolves, vote to the left|                          |                      |
    | ready  | I'm ready to vote          |                          |                      |

    `players` is empty if the words do not say who, as in "you're lying" with no reply.
    """

    kind: RemarkKind
    players: Places = ()
    role: str = ""
    reason: Grounds | None = None
    """Only of `accuse` and `intend`."""


@dataclass(frozen=True)
class HeardQuestion:
    """`engine.game.statements.Query` says what `player` and `role` mean for each kind."""

    kind: QuestionKind
    to: Player | None = None
    """None if it is put to everyone, or the words do not say to whom."""
    player: Player | None = None
    role: str = ""
    of_their: Literal["", "self", "deed"] = ""
    """It is about whoever is asked: their honesty or their mark, or why they acted at night."""
    says_you: bool = field(default=False, compare=False)
    """It is put to one player, even if `to` does not say which."""
    also_to: Player | None = None
    """A second player who is asked the same."""
    again: bool = False
    """It passes the speaker's last question on, as in "And you, Ben?"."""
    unclear: bool = False
    """Somebody was plainly spoken to, in words that were not understood."""


@dataclass(frozen=True)
class HeardClaim:
    """Its role may be missing from the deck, which the engine then refuses by name."""

    story: Story
    remark: HeardRemark | HeardQuestion | None = None
    """What the line also says, as in "Villager. Chip is lying"."""


@dataclass(frozen=True)
class Several:
    """As in "Ben is lying. Cy, whom did you swap?"."""

    parts: tuple[HeardRemark | HeardQuestion, ...]


@dataclass(frozen=True)
class Correction:
    """The standing claim, with a name or a card put right, or with something added."""

    story: Story


@dataclass(frozen=True)
class Withdrawal:
    """The speaker takes back their standing claim."""


class Unreadable(Enum):
    """Why a claim could not be read."""

    NO_ROLE = auto()
    NEGATED = auto()
    UNSURE = auto()
    """It is supposed, reported, hedged, asked or taken back."""
    ACCUSATION = auto()
    """It is about somebody else."""
    AMBIGUOUS = auto()
    DOES_NOT_FIT = auto()
    """The role could not have done or seen that, or some of the words are not known."""


@dataclass(frozen=True)
class Unclear:
    """A claim was meant. It is worth asking about only if the line was said to the bot."""

    why: Unreadable
    candidates: tuple[Story, ...] = ()
    """What may have been meant, to offer as buttons."""


Heard = HeardClaim | Correction | Withdrawal | Unclear | HeardQuestion | HeardRemark | Several
