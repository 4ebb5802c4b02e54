"""Checks a scenario, and reads its deal, its omens and its votes."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, StrictBool, ValidationError

from engine.omens import Omen, OmenRule, Omens, Word
from engine.places import CENTER, CENTER_CARDS, MIN_PLAYERS, Place, Places, Player
from engine.rulesets import Version
from engine.rulesets.ruleset import Ruleset
from engine.scenario.spelling import as_id, folded, quoted, spelled


class ScenarioError(ValueError):
    """The scenario is malformed or breaks a rule. The message is one line and says how."""


class _Options(BaseModel):
    model_config = ConfigDict(extra="forbid")
    lone_wolf: StrictBool = True


class Scenario(BaseModel):
    # As text, so that "3" and 3.0 are ruleset 3, and true is not ruleset 1.
    rules: Annotated[Version, BeforeValidator(str)] | None = None
    players: dict[str, str]
    center: list[str]
    omens: dict[str, list[str]] | None = None
    night: dict[str, list[list[str]]] | None = None
    votes: dict[str, str | None] | None = None
    options: _Options | None = None


def misspelled_keys(scenario: object) -> list[tuple[str, str]]:
    """Each top-level key that `judge` ignores though it is close to a known one, with that one."""
    keys = scenario if isinstance(scenario, Mapping) else ()
    return [(key, meant) for key in keys if (meant := _meant_by(folded(key)))]


@lru_cache(maxsize=256)
def _meant_by(key: str) -> str | None:
    known = Scenario.model_fields
    return None if key in known else next(iter(get_close_matches(key, known, 1, 0.75)), None)


def read_scenario(scenario: Mapping[str, Any]) -> Scenario:
    if not isinstance(scenario, Mapping):
        raise ScenarioError("a scenario is a JSON object")
    known = {}
    for typed, value in scenario.items():
        if (key := folded(str(typed))) in known:
            raise ScenarioError(f"{quoted(key)} is listed twice")
        if key in Scenario.model_fields:
            known[key] = value
    try:
        return Scenario.model_validate(known)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(quoted(str(part))[1:-1] for part in fault["loc"])
        problem = (
            "must be an object"
            if fault["type"] == "model_type"
            else fault["msg"].lower().removeprefix("value error, ")
        )
        raise ScenarioError(f"{where}: {problem}") from None


def read_deal(rules: Ruleset, given: Scenario) -> dict[str, str]:
    if not MIN_PLAYERS <= len(given.players) <= rules.max_players:
        raise ScenarioError(
            f"a game has {MIN_PLAYERS} to {rules.max_players} players, not {len(given.players)}"
        )
    for name in given.players:
        if folded(name) in CENTER:
            raise ScenarioError(f"{quoted(name)}: a player cannot be named like a center card")
        if not name.strip():
            raise ScenarioError("a player's name is empty")
    cards = {name: _role(rules, card, quoted(name)) for name, card in given.players.items()}
    center = [_role(rules, card, "center") for card in given.center]
    extra = rules.extra_center([*cards.values(), *center])
    if len(center) != CENTER_CARDS + len(extra):
        raise ScenarioError(
            f"the center needs {CENTER_CARDS + len(extra)} cards, not {len(center)}"
            + (" (this deck adds c4)" if extra else "")
        )
    return cards | dict(zip(CENTER, center, strict=False))


def _role(rules: Ruleset, typed: str, whose: str) -> str:
    card = as_id(typed)
    if card not in rules.roles:
        raise ScenarioError(f"{whose}: unknown role {quoted(typed)}")
    return card


def read_omens(
    rules: Ruleset, dealt: Mapping[Place, str], seats: Places, given: Mapping[str, list[str]]
) -> Omens:
    in_play, omens = rules.in_play(frozenset(dealt.values())).omens, {}
    for typed, words in given.items():
        key = as_id(typed)
        if key in omens:
            raise ScenarioError(f"omens: {quoted(key)} is listed twice")
        if key not in in_play:
            keys = f"only for {quoted(list(in_play))}" if in_play else "for no key"
            raise ScenarioError(f"omens: {quoted(typed)}: these cards have an omen {keys}")
        omens[key] = _read_omen(rules, key, in_play[key], seats, words)
    return Omens(omens)


def _read_omen(rules: Ruleset, key: str, rule: OmenRule, seats: Places, typed: list[str]) -> Omen:
    def read(players: Iterable[Player | None]) -> Omen | None:
        return rule.read(list(map(Word, map(as_id, typed), players)), rules.roles.values())

    names = [spelled(word, seats) for word in typed]
    if omen := read(name if name in seats else None for name in names):
        return omen
    # If it reads with every word taken for a name, then the fault is in a name.
    for word in read(names) or ():
        if word in names and word not in seats and not read(_without(word, names)):
            raise ScenarioError(f"omens: {quoted(key)} names unknown player {quoted(word)}")
    raise ScenarioError(f"omens: {quoted(key)} cannot be {quoted(typed)}; give {rule.form}")


def _without(word: str, names: list[str]) -> list[str | None]:
    return [None if name == word else name for name in names]


def read_votes(seats: Places, given: Mapping[str, str | None]) -> dict[Player, Player]:
    votes = {}
    for voter, typed in by_player(seats, given, "votes").items():
        if typed is not None:
            votes[voter] = spelled(typed, seats)
            if votes[voter] not in seats:
                raise ScenarioError(f"{quoted(voter)}: votes for unknown player {quoted(typed)}")
            if votes[voter] == voter:
                raise ScenarioError(f"{quoted(voter)}: a player cannot vote for themselves")
    return votes


def by_player(seats: Places, given: Mapping[str, Any], key: str) -> dict[Player, Any]:
    found = {}
    for typed, value in given.items():
        player = spelled(typed, seats)
        if player not in seats:
            raise ScenarioError(f"{key}: unknown player {quoted(typed)}")
        if player in found:
            raise ScenarioError(f"{key}: {quoted(player)} is listed twice")
        found[player] = value
    return found
