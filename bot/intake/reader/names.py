"""Says which of the names in an English line to the computers is asked, and which is meant."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.intake.reader.calls import split_call
from bot.intake.reader.classifier import NAMES, placeholder, runs_of, weighed
from bot.intake.reader.clauses import has
from bot.intake.reader.lexicon import Token
from bot.intake.reader.talk import QUESTIONS
from engine.places import Places, Player

CALLED, MEANT, OTHER = "called", "meant", "other"
MOST_PLAYERS = 4
_MOST_MENTIONS = 2
_NEAR = 5
_WINDOWS = ((-1, 1), (-2, 1), (0, 2), (0, 3), (-1, 2))


class Named(NamedTuple):
    called: Player | None
    ranked: Places
    """The others, and first the likeliest to be whom the line is about."""
    meant: Places


def named_in(tokens: Sequence[Token], kind: str) -> Named:
    scored = {p: weighed(NAMES, found) for p, found in features_of_names(tokens, kind).items()}
    parts = {p: max((OTHER, MEANT, CALLED), key=scored[p].__getitem__) for p in scored}
    calls = (player for player in scored if parts[player] == CALLED)
    called = max(calls, key=lambda player: scored[player][CALLED], default=None)
    ranked = sorted(scored.keys() - {called}, key=lambda player: (-scored[player][MEANT], player))
    meant = (player for player in scored if parts[player] == MEANT)
    return Named(called, tuple(ranked), tuple(meant))


def features_of_names(tokens: Sequence[Token], kind: str) -> dict[Player, dict[str, float]]:
    """What stands around each name: by itself, in any question or remark, and in this kind."""
    names = [token.value for token in tokens if token.has("player")]
    players = list(dict.fromkeys(names))
    del players[1 : -MOST_PLAYERS + 1]  # Whoever is asked is often named first.
    called, found = split_call(tokens, loosely=True)[0], {}
    family = "?" if kind in (*QUESTIONS, "motive") else "!"
    for player in players:
        is_first, count = player == names[0], min(names.count(player), _MOST_MENTIONS)
        facts = {
            f"of {len(players)} first {is_first} last {player == names[-1]}",
            f"of {len(players)} times {count}",
            f"called {player == called}",
            f"you {has(tokens, 'you')} first {is_first}",
            *_surroundings(tokens, player),
        }
        each = (f"{prefix} {fact}" for prefix in ("", family, kind) for fact in sorted(facts))
        found[player] = dict.fromkeys(each, 1.0)
    return found


def _surroundings(tokens: Sequence[Token], player: Player) -> Iterator[str]:
    def word(token: Token) -> str:
        return "IT" if token.has("player") and token.value == player else placeholder(token)

    words = [word(token) or token.text for token in tokens]
    tags = [word(t) or "#" + "+".join(sorted(t.tags)) for t in tokens if t.tags != {"filler"}]
    for line in (["^", "^", *each, "$", "$"] for each in (words, tags)):
        for at in [at for at, each in enumerate(line) if each == "IT"][-_MOST_MENTIONS:]:
            yield from (" ".join(line[at + start : at + end]) for start, end in _WINDOWS)
    mentions = [(run, at) for run in runs_of(tokens) for at, t in enumerate(run) if word(t) == "IT"]
    for run, at in mentions[-_MOST_MENTIONS:]:
        for side, others in (("<", run[:at][::-1]), (">", run[at + 1 :])):
            yield from (f"{side}#{tag}" for token in others for tag in token.tags)
            yield from (side + token.text for token in others[:_NEAR] if not word(token))
