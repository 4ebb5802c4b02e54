"""`make train`: learns the classifier's weights from the examples beside the word lists.

It writes the file of each language whose examples or words have changed, and likewise alone.json
and names.json.
With `--shared`, it first learns again what all languages have in common, and then each language.
"""

import json
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from math import log, sqrt
from typing import NamedTuple

from bot.intake.reader.classifier import (
    ALONE,
    NAMES,
    SHARED,
    WEIGHT_UNIT,
    features,
    features_alone,
    scale,
    scores,
)
from bot.intake.reader.clauses import OF_THE_GAME, has
from bot.intake.reader.heard import Scene
from bot.intake.reader.lexicon import Token, tokens_of
from bot.intake.reader.names import CALLED, MEANT, OTHER, features_of_names
from bot.locales import ENGLISH
from bot.locales.vocabulary import FOLDER, examples
from engine.rulesets import NEWEST
from engine.settings import Settings
from engine.stories.telling import Lineup

# One card with a dusk puts the names of marks in play.
_DUSK = next(
    card for card, role in NEWEST.roles.items() if role.monster and NEWEST.has_dusk((card,))
)
_DECK = NEWEST.from_keys(f"DWWNMMSRTKIVAH witch sentinel revealer mystic_wolf {_DUSK}")
_LEAST_WEIGHT = 0.25
_PENALTY = 1 / 30
"""On the squares of the weights."""
_USUAL_SIZE = 150
_WORTH_OF_GROUP_TALK = 0.7
_SHARPNESS = 4
"""Turns a machine's margins into something like the logarithms of odds."""
_LEAST_ALONE = 0.6
_LEAST_OF_NAMES = 0.05
_WORTH_OF_A_NAME = 0.05
"""It is low because the features of a name are not scaled down."""

Lesson = tuple[str, dict[str, set[str]]]
Exercise = tuple[dict[str, float], str, float]
"""Features with what each counts for, their label, and what the exercise is worth."""
Weights = dict[str, dict[str, int]]


class Example(NamedTuple):
    label: str
    tokens: Sequence[Token]
    marks: list[str] | None
    """The names after its `::`, if it has one."""

    @property
    def kind(self) -> str:
        return self.label.partition(" ")[0]

    @property
    def subject(self) -> str:
        return self.label.partition(" ")[2]


def lessons(language: str) -> list[Lesson]:
    """The kind and the features of every example of a language."""
    return [(each.label, features(each.tokens, language)) for each in _examples(language, language)]


def exercises_alone() -> tuple[list[Exercise], list[Exercise]]:
    """What teaches the kinds, and from the examples that give one, whom a line is about."""
    own = _examples(ALONE, ENGLISH)
    # A group's examples count too, unless they are given again, or are idle only in a group.
    again = {tuple(each.tokens) for each in own}
    borrowed = [
        each
        for each in _examples(ENGLISH, ENGLISH)
        if tuple(each.tokens) not in again
        if each.label != "idle" or not has(each.tokens, "player", "ask", "asked", *OF_THE_GAME)
    ]
    sizes = Counter(each.kind for each in own + borrowed)
    varied = {each.kind for each in own if each.subject}
    # A rare kind would otherwise be drowned by the common ones.
    kinds = [
        (
            features_alone(each.tokens, ENGLISH),
            each.kind,
            worth * sqrt(_USUAL_SIZE / sizes[each.kind]),
        )
        for taught, worth in ((own, 1), (borrowed, _WORTH_OF_GROUP_TALK))
        for each in taught
    ]
    return kinds, [
        (features_alone(each.tokens, ENGLISH, each.kind), each.subject, 1.0)
        for each in own
        if each.kind in varied
    ]


def exercises_of_names() -> list[Exercise]:
    """What teaches the part of each name, from the examples that give those."""
    return [
        (
            found,
            CALLED if f"@{name}" in marks else MEANT if name in marks else OTHER,
            _WORTH_OF_A_NAME,
        )
        for each in _examples(ALONE, ENGLISH)
        if (marks := each.marks) is not None
        for name, found in features_of_names(each.tokens, each.kind).items()
    ]


@cache
def _examples(file: str, language: str) -> list[Example]:
    by_label = examples(FOLDER / f"{file}.txt")
    labels = {name: name for name in by_label.pop("names")}
    scene = Scene("speaker", labels, Lineup(NEWEST, _DECK, Settings(), tuple(labels)), language)
    return [
        Example(label, tokens_of(text, scene)[0], marks.split() if marked else None)
        for label, lines in by_label.items()
        for text, marked, marks in (line.partition("::") for line in lines)
    ]


def digest(taught: object) -> str:
    return sha256(json.dumps(taught, default=sorted).encode()).hexdigest()


def is_stale(name: str, taught: object) -> bool:
    file = FOLDER / f"{name}.json"
    return not file.exists() or json.loads(file.read_bytes())["taught_by"] != digest(taught)


def _learn_shared(taught: list[Lesson]) -> Weights:
    """Words are learned too, and dropped, so that tags get no credit for what words explain."""
    rows = [
        {f"{name} {feature}": scale(found) for name in found for feature in sorted(found[name])}
        | {f"{SHARED} ": 1}
        for _, found in taught
    ]
    learned = _fit(rows, [kind for kind, _ in taught], [{} for _ in taught])
    return {
        column.removeprefix(f"{SHARED} "): weights
        for column, weights in learned.items()
        if column.startswith(f"{SHARED} ")
    }


def _learn_words(language: str, taught: list[Lesson]) -> Weights:
    rows = [dict.fromkeys(sorted(found[language]), scale(found)) for _, found in taught]
    return _fit(rows, [kind for kind, _ in taught], [scores(found, SHARED) for _, found in taught])


def _learn_alone(kinds: list[Exercise], subjects: list[Exercise]) -> Weights:
    of_kinds, of_subjects = _separate(kinds, _LEAST_ALONE), _separate(subjects, _LEAST_ALONE)
    return {key: of_kinds.get(key, {}) | of_subjects.get(key, {}) for key in of_kinds | of_subjects}


def _separate(taught: list[Exercise], least: float) -> Weights:
    """A support vector machine, which does better than a regression where examples are few."""
    import numpy
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.svm import LinearSVC

    rows, meant, worths = zip(*taught, strict=True)
    seen = Counter(feature for row in rows for feature in row)
    # A rare feature says more than a common one, but a run or a pair that is seen once is chance.
    rarity = {
        feature: (log(len(rows) / count) + 1) / 5
        for feature, count in seen.items()
        if count > 1 or feature.isalpha()
    }
    columns = DictVectorizer()
    matrix = columns.fit_transform(
        {each: value * rarity[each] for each, value in row.items() if each in rarity}
        for row in rows
    )
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
    machine = LinearSVC(random_state=0).fit(matrix, meant, worths)
    weights = machine.coef_ * [rarity[each] * _SHARPNESS for each in columns.feature_names_]
    learned = {"": dict(zip(machine.classes_, machine.intercept_ * _SHARPNESS, strict=True))}
    for label, column in zip(*numpy.nonzero(abs(weights) >= least), strict=True):
        feature = columns.feature_names_[column]
        learned.setdefault(feature, {})[machine.classes_[label]] = weights[label, column]
    return {
        feature: {str(label): round(WEIGHT_UNIT * weight) for label, weight in each.items()}
        for feature, each in learned.items()
    }


def _fit(rows: list[dict[str, float]], meant: list[str], before: list[dict[str, float]]) -> Weights:
    """A logistic regression whose scores are added to those that each row had before."""
    # The bot and its tests run without these libraries. scikit-learn's own regression can only
    # start from nothing.
    import numpy
    from scipy.optimize import minimize
    from scipy.special import log_softmax
    from sklearn.feature_extraction import DictVectorizer

    columns, kinds = DictVectorizer(), sorted(set(meant).union(*before))
    matrix = columns.fit_transform(rows)
    start = numpy.array([[each.get(kind, 0) for kind in kinds] for each in before])
    wanted = numpy.eye(len(kinds))[[kinds.index(kind) for kind in meant]]

    def loss_and_slope(flat: numpy.ndarray) -> tuple[float, numpy.ndarray]:
        logs = log_softmax(start + matrix @ flat.reshape(-1, len(kinds)), axis=1)
        loss = -(wanted * logs).sum() + _PENALTY * (flat @ flat) / 2
        return loss, (matrix.T @ (numpy.exp(logs) - wanted)).ravel() + _PENALTY * flat

    zeros = numpy.zeros(matrix.shape[1] * len(kinds))
    best = minimize(loss_and_slope, zeros, jac=True, method="L-BFGS-B").x
    learned: Weights = {}
    for column, row in zip(columns.feature_names_, best.reshape(-1, len(kinds)), strict=True):
        for kind, weight in zip(kinds, row, strict=True):
            if abs(weight) >= _LEAST_WEIGHT:
                learned.setdefault(column, {})[kind] = round(WEIGHT_UNIT * weight)
    return learned


def _write(name: str, stored: dict[str, object]) -> None:
    text = json.dumps(stored, ensure_ascii=False, separators=(",", ":"))
    (FOLDER / f"{name}.json").write_text(text + "\n", encoding="utf-8")
    print(f"wrote {name}.json")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--shared", action="store_true", help="learn everything again")
    afresh = parser.parse_args().shared
    languages = sorted({file.stem for file in FOLDER.glob("*.txt")} - {ALONE})
    taught = {language: lessons(language) for language in languages}
    if afresh:
        every_lesson = [lesson for own in taught.values() for lesson in own]
        _write(SHARED, {"weights": _learn_shared(every_lesson)})
    for language, own in taught.items():
        if afresh or is_stale(language, own):
            _write(language, {"taught_by": digest(own), "weights": _learn_words(language, own)})
    if is_stale(ALONE, alone := exercises_alone()):
        _write(ALONE, {"taught_by": digest(alone), "weights": _learn_alone(*alone)})
    if is_stale(NAMES, names := exercises_of_names()):
        _write(NAMES, {"taught_by": digest(names), "weights": _separate(names, _LEAST_OF_NAMES)})


if __name__ == "__main__":
    main()
