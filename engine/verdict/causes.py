"""Why a player died, and why a player won. Causes are derived from a game, and never stored."""

from typing import Literal, NamedTuple

from engine.places import Places, Player


class Death(NamedTuple):
    """
    | kind      | the player                                  | `by`                  |
    | voted_out | had the most votes                          | those who cast them   |
    | runner_up | had the next most, in an epic battle        | the same              |
    | shot      | was the choice of somebody who shoots       | that player           |
    | grief     | loved somebody who died                     | that player           |
    """

    kind: Literal["voted_out", "runner_up", "shot", "grief"]
    by: Places


class Victory(NamedTuple):
    """
    | kind        | the player won because                            | `through`           |
    | hunted      | a monster of every kind died                      | those monsters      |
    | peace       | there was no monster, and nobody died             |                     |
    | survived    | their team's monsters lived                       | those monsters      |
    | scapegoat   | their team had no monster, and somebody else died | the others who died |
    | died        | they died                                         |                     |
    | role_died   | a player of a certain role died                   | that player         |
    | target_died | the holder of a certain mark died                 | that player         |
    | betrayed    | a teammate died                                   | those teammates     |
    | own_goal    | a role's `Wins` says so, and names no cause       |                     |
    """

    kind: Literal[
        "hunted",
        "peace",
        "survived",
        "scapegoat",
        "died",
        "role_died",
        "target_died",
        "betrayed",
        "own_goal",
    ]
    through: Places = ()


class Causes(NamedTuple):
    deaths: dict[Player, Death]
    """Each comes after the death that led to it."""
    victories: dict[Player, Victory]
    """In seat order."""
