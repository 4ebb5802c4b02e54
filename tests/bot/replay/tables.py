"""A replay made by hand, for a table of any size."""

from bot.replay.model import Column, Replay, Step
from engine.night.actions import moved
from engine.places import CENTER

NAMES = (
    "Ana", "Ben", "Cy", "Александра", "Eli", "Fay 🦊", "محمد", "Hal", "Ivy", "李小龙", "Kai",
    "Maximilian", "Noor", "Ola",
)  # fmt: skip
CARDS = (
    "troublemaker", "village_idiot", "witch", "werewolf", "paranormal_investigator", "seer",
    "alpha_wolf", "robber", "tanner", "sentinel", "curator", "insomniac", "hunter", "mason",
)  # fmt: skip
IN_THE_CENTER = ("mason", "drunk", "apprentice_seer", "werewolf")


def table_of(players):
    """The Witch, the Troublemaker and the Village Idiot move cards, and the last seat dies."""
    seats = tuple(f"p{number}" for number in range(1, players + 1))
    labels = (*NAMES[:players], *(f"Center {number}" for number in range(1, 5)))
    dealt = dict(zip((*seats, *CENTER), (*CARDS[:players], *IN_THE_CENTER), strict=True))
    cards, steps = {place: place for place in dealt}, []
    for actor, sentence, ring in (
        ("p3", "Swapped the cards of Center 1 and Ana.", ("c1", "p1")),
        ("p1", "Swapped the cards of Ben and Cy.", ("p2", "p3")),
        ("p2", "Moved the others' cards one seat left.", (seats[0], *seats[2:])),
    ):
        cards = moved(cards, ring)
        heading = labels[seats.index(actor)]
        steps.append(Step(actor, heading, (sentence,), (), (), ring, sentence, cards))
    columns = tuple(
        Column(
            place=place,
            label=label,
            seat=number if place in seats else None,
            dealt=dealt[place],
            final=dealt[cards[place]],
            counts_as=dealt[cards[place]],
            dead=place == seats[-1],
            won=place in seats[::2],
            voted_for=seats[-1] if place in seats else None,
        )
        for number, (place, label) in enumerate(zip(dealt, labels, strict=True), 1)
    )
    return Replay(
        game="k7m2qx",
        language="en",
        finished=True,
        seed="",
        head="",
        columns=columns,
        steps=tuple(steps),
        suspicions=(),
        claims=(),
        tally=(),
        motives=(),
        headline="🏆 The village wins!",
        verdict=tuple(f"{name} voted." for name in NAMES[:players]),
        scenario={},
    )
