"""A puzzle as it is asked, in the chat and on the command line."""

from datetime import date

from babel.dates import format_date

from bot.locales import Words
from bot.screens.claims import claim_line
from bot.screens.markup import bold, lines, paragraphs
from bot.screens.roster import Roster, a_card, card_signs
from engine.puzzle.board import RULES, SETTINGS
from engine.puzzle.daily import WEEK, Puzzle, level_of
from engine.stories.telling import Lineup
from eventstore.log.records import GameRecord, Member

_NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli", "Fay")


def roster_of(say: Words, puzzle: Puzzle) -> Roster:
    seats = zip(puzzle.board.players, _NAMES, strict=False)
    members = {player: Member(label=name) for player, name in seats}
    return Roster(say, GameRecord(id="", group=0, opened_at=0, members=members))


def weekday(say: Words, day: int) -> str:
    return format_date(date.fromordinal(day), "cccc", say.language)


def stars(day: int) -> str:
    return ("★" * level_of(day).stars).ljust(WEEK[-1].stars, "☆")


def title(say: Words, day: int) -> str:
    name = say("{weekday}'s puzzle", weekday=weekday(say, day))
    return f"🧩 {bold(name)} {stars(day)}"


def board_text(say: Words, puzzle: Puzzle) -> str:
    board, roster = puzzle.board, roster_of(say, puzzle)
    lineup = Lineup(RULES, board.deck, SETTINGS, board.players)
    liars = say.listing((a_card(say, card) for card in dict.fromkeys(board.liars_cards)), "or")
    return paragraphs(
        lines(
            title(say, puzzle.day),
            say("In wake order: {cards}", cards=card_signs(board.deck)),
            say("Whoever was dealt {cards} may lie. The rest tell all, truly.", cards=liars),
        ),
        lines(*(claim_line(roster, lineup, *claim) for claim in board.claims.items())),
    )


def question_text(say: Words, puzzle: Puzzle) -> str:
    return paragraphs(board_text(say, puzzle), bold(say("Who holds a Werewolf at dawn?")))
