"""How Alien's cards win, where that depends on the deck, the omens or the seats."""

from collections.abc import Callable

from bot.locales import N_
from bot.screens.role_words.words import Naming, Setup
from engine.omens import Omens
from engine.places import Places, Player
from engine.role import Role
from engine.roles.alien.blob import shape_around
from engine.roles.alien.family_man import family_around
from engine.roles.alien.groups import along

_WITH_THE_ALIENS = N_("You win with the aliens, even if you die.")


def is_hunt(setup: Setup) -> bool:
    return setup.omens.get("oracle") == ("number", "wrong")


def in_a_hunt(role: Role | None, setup: Setup) -> str:
    if not is_hunt(setup):
        return ""
    if role and role.id == "oracle":
        return N_("You are hunted! You win only if you live.")
    return N_("A hunt! You win if the Oracle dies. If no player is the Oracle, nobody may die.")


def oracle_win(setup: Setup) -> str:
    return _WITH_THE_ALIENS if setup.omens.get("oracle") == ("aliens", "ally") else ""


def groob_win(setup: Setup) -> str:
    return N_("You win if Zerb dies and you live.") if _has_rival(setup, "zerb") else ""


def zerb_win(setup: Setup) -> str:
    return N_("You win if Groob dies and you live.") if _has_rival(setup, "groob") else ""


def leader_win(setup: Setup) -> str:
    if setup.shown.get("feuding"):
        return N_("You win only if Groob and Zerb both live.")
    return ""


def blob_win(setup: Setup) -> str | Naming:
    return _circle(setup, shape_around) or N_("You win if you and all that you engulf live.")


def family_win(setup: Setup) -> str | Naming:
    return _circle(setup, family_around) or N_("You win if you and your family live.")


def mortician_win(setup: Setup) -> str | Naming:
    if not setup.reader:
        return N_("You win if a neighbor dies.")
    return Naming(N_("You win if a neighbor dies: {either}."), neighbors(setup))


def neighbors(setup: Setup) -> Places:
    return along(setup.seats, setup.reader, -1, 1) if setup.reader else ()


def _has_rival(setup: Setup, rival: str) -> bool:
    """Until the two have had their meeting, a rival in the deck is taken to be a player."""
    return setup.has(rival) and setup.shown.get("rivals") != ()


def _circle(setup: Setup, around: Callable[[Player, Places, Omens], Places]) -> Naming | None:
    if not setup.reader:
        return None
    circle = around(setup.reader, setup.seats, setup.omens)
    others = tuple(player for player in circle if player != setup.reader)
    return Naming(N_("You win if you live, along with {players}."), others) if others else None
