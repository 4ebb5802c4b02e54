"""`onuw puzzle`, which needs no store and no token."""

import json
from argparse import Namespace
from datetime import UTC, date, datetime

from bot.locales import ENGLISH, words
from bot.screens.markup import as_plain, paragraphs
from bot.screens.puzzle.question import question_text, roster_of
from bot.screens.puzzle.solution import solution
from engine.game.claims import Story
from engine.puzzle.daily import Puzzle, puzzle_of


def puzzle(args: Namespace) -> None:
    day, say = args.date or datetime.now(UTC).date(), words(ENGLISH)
    made = puzzle_of(day.toordinal())
    if args.json:
        print(as_json(made))
    else:
        steps = solution(say, made) if args.solution else None
        print(as_plain(paragraphs(question_text(say, made), steps)))


def as_json(made: Puzzle) -> str:
    roster = roster_of(words(ENGLISH), made)
    names = {player: roster.label(player) for player in made.board.players}

    def with_names(story: Story) -> dict[str, object]:
        details = [d._replace(at=tuple(names.get(at, at) for at in d.at)) for d in story.details]
        return {**Story.of(story.role, details).model_dump(mode="json"), "details": details}

    described = {
        "date": date.fromordinal(made.day).isoformat(),
        "deck": made.board.deck,
        "players": list(names.values()),
        "claims": {names[p]: with_names(story) for p, story in made.board.claims.items()},
        "answer": [names[player] for player in made.answer],
    }
    return json.dumps(described)
