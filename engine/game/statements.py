"""What players say by day. All of it is public, and none of it need be true."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from engine.game.claims import Story
from engine.places import Places, Player
from engine.stored import Stored, if_any

Remark = Literal["ask", "accuse", "vouch", "deny", "intend"]
"""Each is about a `target`. To deny is to answer the target, and to intend is to name one's vote.

`deny`, `intend` and an `ask` with a question may have no target. To intend nobody is to propose
a circle of votes, so that nobody dies. To ask nobody is to ask everyone.
"""

Proposal = Literal["holds", "tie"]
"""That the target holds `card` now, or that the target and `second` get the same votes."""

Response = Literal["answer", "agree", "disagree"]
"""To what the target has asked or said. Its `Reply` has the content."""

QuestionKind = Literal[
    "are_you", "dealt", "did", "saw", "whom", "moved", "who_is", "why", "opinion", "vote", "rule",
    "now", "where", "proof", "fits", "recap", "silent", "center", "deck", "omen", "trusted",
    "seats",
]  # fmt: skip
OF_A_PLAYER = ("moved", "now", "where", "proof")
"""The kinds of question that are always about somebody."""


class Query(Stored):
    """What an `ask` wants to know. "Werewolf" stands for any wolf, and "vampire" likewise.

    | kind    | for example             | player                          | role     |
    | are_you | are you the Seer?       |                                 | always   |
    | dealt   | what were you?          |                                 |          |
    | did     | what did you do?        |                                 |          |
    | saw     | what did you see?       | whose card, if named            |          |
    | whom    | whom did you rob?       | the guess, in "did you rob me?" |          |
    | moved   | was my card swapped?    | whose card: always              |          |
    | who_is  | who is the Seer?        |                                 | always   |
    | why     | why me?                 | about whom, if named            |          |
    | opinion | is Ben a wolf?          | about whom, or none for "who?"  | if named |
    | vote    | who are you voting for? |                                 |          |
    | rule    | does the Tanner win?    |                                 | if named |
    | now     | what am I now?          | always                          |          |
    | where   | who has my card now?    | who was dealt it: always        |          |
    | proof   | has anyone seen Ben's?  | whose card: always              |          |
    | fits    | does that add up?       | whose story, if named           |          |
    | recap   | who claimed what?       | whose story, if named           |          |
    | silent  | who has not claimed?    |                                 |          |
    | center  | what is in the center?  |                                 |          |
    | deck    | how many wolves?        |                                 | if named |
    | omen    | what was the ripple?    |                                 |          |
    | trusted | whom do you trust?      |                                 |          |
    | seats   | who sits next to me?    | next to whom, if named          |          |

    Where `player` is the one who is asked, `saw` asks for their own mark, and `why` and `opinion`
    ask them to account for their story. A `why` with a role asks why they used it as they did.
    """

    kind: QuestionKind
    player: Player = if_any(str)
    role: str = if_any(str)
    unclear: bool = if_any(bool)
    """The words were not understood, and the answer says so."""


class Reply(Stored):
    """The content of a `Response`. It also marks a computer's denial or vote as a reply."""

    to: Remark | Proposal
    """The kind of statement that it responds to. A `question` is repeated beside the reply."""
    players: Places = if_any(tuple)
    """The teller of `told`, or a role's claimants. In an opinion it is whom the reason is about,
    and before that the player in question, if the speaker suspects another."""
    told: Annotated[Story | None, Field(exclude_if=lambda told: told is None)] = None
    """The part of a story that answers the question. It is no new claim."""
    also: bool = if_any(bool)
    """The speaker names a new suspect, and keeps an earlier one."""


class Grounds(Stored):
    """The reason that a speaker gives. "They" are the statement's target.

    | kind          | goes with      | says                                                   |
    | asked         | claim          | `player` asked me, or accused me                       |
    | was_swapped   | claim, deny    | `player` moved my card, so it is no longer mine        |
    | was_bait      | claim          | my swap was false; `player`, if any, fell for it       |
    | silent        | ask, blame     | they have claimed nothing                              |
    | vague         | ask            | they named a role, but not what they did               |
    | saw_card      | blame          | `player`, or else I, saw `card`, or a monster's sign   |
    | contradicts   | blame, deny    | their story and that of `player` cannot both be true   |
    | impossible    | blame          | their story cannot be true, whatever the others say    |
    | same_card     | blame, deny    | they and `player` claim `card`, and there are too few  |
    | changed_story | blame          | they have changed their story, from `card` if given    |
    | confessed     | blame          | they say themselves that they have `card`, or a mark   |
    | got_card      | blame          | `players` moved `player`'s card to them: bad `because` |
    | likeliest     | blame          | nobody is likelier to be a monster                     |
    | agrees        | blame          | I go along with `player`, or else with the table       |
    | fits_mine     | vouch          | their story fits mine, that I was dealt `card`         |
    | undisputed    | vouch          | nothing speaks against their story                     |
    | own_story     | deny           | I was dealt `card`, as I said                          |
    | forces_tie    | intend         | my vote ties the two `players`; I take this `because`  |
    | no_monsters   | intend         | no monster is among the players                        |
    | protects      | intend         | my vote protects them                                  |
    | unconfirmed   | blame          | nobody, or only `player`, backs their claim to `card`  |
    | turned        | blame          | the night, or a move by `players`, changed their side  |
    | nothing_new   | deny           | what I would say of them has been said                 |
    | outsider      | accuse         | by their own story, they are not of the village        |
    | backed        | deny, response | `player` has seen the card that is claimed             |
    | unfounded     | response       | the board does not show what the accuser says          |
    | holds_now     | response       | they hold `card` now, or it is too early to tell       |

    "Blame" is `accuse` or `intend`. In `contradicts` and `same_card`, `player` may be the speaker.
    A `Response` can give any reason, and "they" are then the last of its reply's `players`.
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
        "unconfirmed",
        "turned",
        "nothing_new",
        "outsider",
        "backed",
        "unfounded",
        "holds_now",
    ]
    player: Player = if_any(str)
    card: str = if_any(str)
    players: Places = if_any(tuple)
    because: "Grounds | None" = Field(default=None, exclude_if=lambda because: because is None)


class Statement(NamedTuple):
    at: int
    player: Player
    kind: Literal["claim", "unsaid"] | Remark | Proposal | Response
    """`unsaid` holds the place of an overheard claim that was taken back, and of its withdrawal."""
    target: Player | None = None
    story: Story | None = None
    """Of a claim. A player's later claim replaces their earlier one."""
    reason: Grounds | None = None
    question: Query | None = None
    second: Player = ""
    card: str = ""
    """What the target is called or said to hold, or what the speaker denies being."""
    reply: Reply | None = None
    overheard: bool = False
    """It was read from plain talk, which the table has read too. It may have been misheard."""
    after_withdrawal: bool = False
    """Of a claim whose teller had withdrawn the one before."""
