"""Says what kind of line some tokens are, by a linear model of their n-grams."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, combinations, pairwise
from math import exp, sqrt
from typing import Any

from bot.intake.reader.calls import with_call_first
from bot.intake.reader.clauses import BREAKS, clauses_of, has
from bot.intake.reader.lexicon import Token
from bot.locales import ENGLISH
from bot.locales.vocabulary import FOLDER
from engine.rulesets import NEWEST

SHARED = "shared"
"""The weights of tags, which all languages teach together. Each has its own for its words."""
ALONE = "alone"
"""The weights for English that is said to the computers, of which there are more kinds."""
NAMES = "names"
"""The weights for the part that each name has in such a line."""
WEIGHT_UNIT = 100
SUBJECTS = ("", "me", "you", "them")
"""Whom a question is about: nobody, the speaker, whoever is asked, or another player."""
_MOST_PAIRED = 24
"""The words of a longer line are not paired, which would be slow and say little."""


def features(tokens: Sequence[Token], language: str) -> dict[str, set[str]]:
    """By the weights that they belong to. Names and roles are only placeholders."""
    words = [placeholder(token) or token.text for token in tokens if token.text not in ";."]
    meaningful = [token for token in tokens if token.tags != {"filler"}]
    tags = [placeholder(token) or "+".join(sorted(token.tags)) for token in meaningful]
    gist = [placeholder(token) or token.text for token in meaningful if token.text not in ";."]
    stems = {f"{word[:4]}*" for word in words if len(word) > 4}
    single = {f"#{tag}" for token in tokens for tag in token.tags}
    clauses = clauses_of(tokens) if has(tokens, "role") else []
    owning = {f"I AM {each.doubt and each.doubt.name}" for each in clauses if each.own}
    return {
        language: _ngrams(words) | _ngrams(gist) | stems,
        SHARED: _ngrams(tags) | single | owning,
    }


def placeholder(token: Token) -> str:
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


def scores(found: Mapping[str, set[str]], *names: str) -> dict[str, float]:
    """The logarithm of each kind's odds, by the weights of these names."""
    total = defaultdict(float, _pairs(_weights(SHARED)[""]))
    each_counts = scale(found)
    for name in names:
        weights = _weights(name)
        for feature in sorted(found[name] & weights.keys()):
            for kind, weight in _pairs(weights[feature]):
                total[kind] += weight * each_counts
    return {kind: score / WEIGHT_UNIT for kind, score in total.items()}


def classify(tokens: Sequence[Token], language: str) -> dict[str, float]:
    """How likely each kind is."""
    return _odds(scores(features(tokens, language), language, SHARED))


def runs_of(tokens: Sequence[Token]) -> list[Sequence[Token]]:
    """The words from each pause to the next, with any question mark that ends them."""
    ends = [at + 1 for at, token in enumerate(tokens) if token.has(*BREAKS)]
    runs = (
        [token for token in tokens[start:end] if token.has("asked") or not token.has(*BREAKS)]
        for start, end in pairwise([0, *ends, len(tokens)])
    )
    return [run for run in runs if not all(token.has("asked") for token in run)]


def features_alone(tokens: Sequence[Token], language: str, kind: str = "") -> dict[str, float]:
    """With what each counts for. With a kind, they are for the subject of such a line."""
    tokens = with_call_first(tokens)
    found = features(tokens, language)
    # People give their reasons first, and end on the point.
    point = ["^", *(placeholder(t) or t.text for run in runs_of(tokens)[-1:] for t in run), "$"]
    ending = {f">{each}" for each in (*point, *map(" ".join, pairwise(point)))}
    words, tags = found.get(ENGLISH, set()), {f"<{each}" for each in found[SHARED]}
    single = {each for each in words if " " not in each}
    single_tags = {each for each in tags if "#" in each}
    whole = sorted(each for each in single if each[-1] not in "*^$")
    pairs = combinations(whole if len(whole) <= _MOST_PAIRED else (), 2)
    groups = (
        (single, 0.7),
        (words - single, 0.5),
        (set(map("&".join, pairs)), 0.5),
        (ending if language == ENGLISH else set(), 0.6),
        (single_tags, 0.35),
        (tags - single_tags, 0.35),
        ({f"{kind} {each}" for each in (*single_tags, "#") if kind}, 0.7),
    )
    return {each: share / sqrt(len(group)) for group, share in groups for each in sorted(group)}


def classify_alone(tokens: Sequence[Token], language: str) -> dict[str, float]:
    """For a line to the computers. In another language, its own weights count the most."""
    scored = weighed(ALONE, features_alone(tokens, language))
    kinds = {kind: score for kind, score in scored.items() if kind not in SUBJECTS}
    if language != ENGLISH:
        own = scores(features(tokens, language), language, SHARED)
        kinds = {kind: score / 3 + own.get(kind, 0) for kind, score in kinds.items()}
    return _odds(kinds)


def subject_of(kind: str, tokens: Sequence[Token], language: str, among: Sequence[str]) -> str:
    scored = weighed(ALONE, features_alone(tokens, language, kind))
    return max(among, key=scored.__getitem__)


def weighed(name: str, found: Mapping[str, float]) -> defaultdict[str, float]:
    total, weights = defaultdict[str, float](float), _weights(name)
    for feature, counts in (("", 1), *found.items()):
        for label, weight in _pairs(weights.get(feature, ())):
            total[label] += weight * counts / WEIGHT_UNIT
    return total


def _odds(scored: Mapping[str, float]) -> dict[str, float]:
    odds = {kind: exp(score) for kind, score in scored.items()}
    total = sum(odds.values())
    return {kind: each / total for kind, each in odds.items()}


@cache
def _weights(name: str) -> dict[str, tuple[Any, ...]]:
    """Each feature's kinds and hundredths in turn, which takes half the memory of a dict.

    A language with no examples is judged by its tags alone.
    """
    file = FOLDER / f"{name}.json"
    if not file.exists():
        return {}
    stored = dict(json.loads(file.read_bytes(), object_pairs_hook=_flat_if_numbers))
    return dict(stored["weights"])


def _flat_if_numbers(pairs: list[tuple[str, Any]]) -> Sequence[Any]:
    return tuple(chain(*pairs)) if pairs and isinstance(pairs[0][1], int) else pairs


def _pairs(flat: Sequence[Any]) -> Iterator[tuple[str, float]]:
    return zip(flat[::2], flat[1::2], strict=True)
