"""`make train`: learns the classifier's weights from the examples beside the word lists."""

import json
from hashlib import sha256

from bot.intake.reader.classifier import SHARED, features, scale
from bot.intake.reader.heard import Scene
from bot.intake.reader.lexicon import tokens_of
from bot.locales.vocabulary import FOLDER, examples
from engine.rulesets import NEWEST
from engine.settings import Settings
from engine.stories.telling import Lineup

_DECK = NEWEST.from_keys("DWWNMMSRTKIVAH witch sentinel revealer mystic_wolf vampire cupid")
_LEAST_WEIGHT = 0.25

Lesson = tuple[str, dict[str, set[str]]]


def lessons() -> list[Lesson]:
    """The kind and the features of every example."""
    found = []
    for file in sorted(FOLDER.glob("*.txt")):
        by_kind = examples(file)
        labels = {f"p{seat}": name for seat, name in enumerate(by_kind.pop("names"), 1)}
        scene = Scene("p0", labels, Lineup(NEWEST, _DECK, Settings(), tuple(labels)), file.stem)
        for kind, lines in by_kind.items():
            found += [(kind, features(tokens_of(line, scene)[0], file.stem)) for line in lines]
    return found


def digest(taught: list[Lesson]) -> str:
    return sha256(json.dumps(taught, default=sorted).encode()).hexdigest()


def main() -> None:
    # The bot and its tests run without this library.
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    taught, columns = lessons(), DictVectorizer()
    rows = [{(n, f): scale(found) for n in found for f in sorted(found[n])} for _, found in taught]
    model = LogisticRegression(C=30, max_iter=500, random_state=0)
    model.fit(columns.fit_transform(rows), [kind for kind, _ in taught])

    def rounded(weights: list[float], least: float) -> dict[str, int]:
        pairs = zip(model.classes_, weights, strict=True)
        return {kind: round(100 * weight) for kind, weight in pairs if abs(weight) >= least}

    files = {SHARED: {"": rounded(model.intercept_, 0)}}
    for (name, feature), weights in zip(columns.feature_names_, model.coef_.T, strict=True):
        if kept := rounded(weights, _LEAST_WEIGHT):
            files.setdefault(name, {})[feature] = kept
    for name, kept_weights in files.items():
        stored = {"taught_by": digest(taught), "weights": kept_weights}
        text = json.dumps(stored, ensure_ascii=False, separators=(",", ":"))
        (FOLDER / f"{name}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
