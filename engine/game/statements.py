"""What players say by day. All of it is public, and none of it need be true."""

from typing import Literal, NamedTuple

from engine.game.claims import Story
from engine.places import Player
from engine.stored import Stored, if_any

Remark = Literal["ask", "accuse", "vouch", "deny", "intend"]
"""Each is about a `target`. To deny is to answer the target, and to intend is to name one's vote.

Only `deny` and `intend` may have no target. To intend nobody is to propose that nobody dies.
"""


class Grounds(Stored):
    """The reason that a speaker gives. "They" are the statement's target.

    | kind          | goes with      | says                                                   |
    | asked         | claim          | `player` asked me, or accused me                       |
    | was_swapped   | claim, deny    | `player` moved my card, so it is no longer mine        |
    | was_bait      | claim          | my swap was false; `player`, if any, fell for it       |
    | silent        | ask, blame     | they have claimed nothing                              |
    | vague         | ask            | they named a role, but not what they did               |
    | saw_card      | blame, vouch   | I saw `card` in front of them                          |
    | contradicts   | blame, deny    | their story and that of `player` cannot both be true   |
    | impossible    | blame          | their story cannot be true, whatever the others say    |
    | same_card     | blame, deny    | they and `player` claim `card`, and there are too few  |
    | changed_story | blame          | they have changed their story                          |
    | confessed     | blame          | they say themselves that they have `card`              |
    | got_card      | blame          | the card dealt to `player` has been moved to them      |
    | likeliest     | blame          | nobody is likelier to be a monster                     |
    | agrees        | blame          | I go along with `player`                               |
    | fits_mine     | vouch          | their story fits mine                                  |
    | undisputed    | vouch          | nothing speaks against their story                     |
    | own_story     | deny           | I was dealt `card`, as I said                          |
    | forces_tie    | intend         | my vote is placed so that the two chief suspects tie   |
    | no_monsters   | intend         | no monster is among the players                        |
    | protects      | intend         | my vote protects them                                  |

    "Blame" is `accuse` or `intend`. In `contradicts` and `same_card`, `player` may be the speaker.
    """

    kind: Literal[
        "asked",
        "was_swapped",
        "was_bait",
        "silent",
        "vague",
        "saw_card",
        "contradicts",
        "impossible",
        "same_card",
        "changed_story",
        "confessed",
        "got_card",
        "likeliest",
        "agrees",
        "fits_mine",
        "undisputed",
        "own_story",
        "forces_tie",
        "no_monsters",
        "protects",
    ]
    player: Player = if_any(str)
    card: str = if_any(str)


class Statement(NamedTuple):
    at: int
    player: Player
    kind: Literal["claim"] | Remark
    target: Player | None = None
    story: Story | None = None
    """Of a claim. A player's later claim replaces their earlier one."""
    reason: Grounds | None = None
