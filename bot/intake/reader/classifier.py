"""Says what kind of line some tokens are, by a linear model of their n-grams."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from math import exp, sqrt

from bot.intake.reader.clauses import clauses_of, has
from bot.intake.reader.lexicon import Token
from bot.locales.vocabulary import FOLDER
from engine.rulesets import NEWEST

SHARED = "shared"
"""The weights of tags, which all languages teach together. Each has its own for its words."""
_WEIGHT_UNIT = 100


def features(tokens: Sequence[Token], language: str) -> dict[str, set[str]]:
    """By the weights that they belong to. Names and roles are only placeholders."""
    words = [_placeholder(token) or token.text for token in tokens if token.text not in ";."]
    meaningful = [token for token in tokens if token.tags != {"filler"}]
    tags = [_placeholder(token) or "+".join(sorted(token.tags)) for token in meaningful]
    gist = [_placeholder(token) or token.text for token in meaningful if token.text not in ";."]
    stems = {f"{word[:4]}*" for word in words if len(word) > 4}
    single = {f"#{tag}" for token in tokens for tag in token.tags}
    clauses = clauses_of(tokens) if has(tokens, "role") else []
    owning = {f"I AM {each.doubt and each.doubt.name}" for each in clauses if each.own}
    return {
        language: _ngrams(words) | _ngrams(gist) | stems,
        SHARED: _ngrams(tags) | single | owning,
    }


def _placeholder(token: Token) -> str:
    if token.has("role"):
        name = "WOLF" if NEWEST.roles[token.value].monster else "ROLE"
        return "+".join((name, *sorted(token.tags - {"role"})))
    return "NAME" if token.has("player") else ""


def _ngrams(words: Sequence[str]) -> set[str]:
    line = ["^", *words, "$"]
    return {" ".join(line[at : at + size]) for size in (1, 2, 3) for at in range(len(line))}


def scale(found: Mapping[str, set[str]]) -> float:
    """What each feature counts for, so that a long line is no surer than a short one."""
    return 1 / sqrt(sum(map(len, found.values())))


def classify(tokens: Sequence[Token], language: str) -> dict[str, float]:
    """How likely each kind is."""
    found = features(tokens, language)
    scores = {kind: float(weight) for kind, weight in _weights(SHARED)[""].items()}
    each_counts = scale(found)
    for name, some in found.items():
        weights = _weights(name)
        for feature in sorted(some & weights.keys()):
            for kind, weight in weights[feature].items():
                scores[kind] += weight * each_counts
    odds = {kind: exp(score / _WEIGHT_UNIT) for kind, score in scores.items()}
    total = sum(odds.values())
    return {kind: each / total for kind, each in odds.items()}


@cache
def _weights(name: str) -> dict[str, dict[str, int]]:
    """In hundredths. A language with no examples is judged by its tags alone."""
    file = FOLDER / f"{name}.json"
    return json.loads(file.read_bytes())["weights"] if file.exists() else {}
