"""The daily puzzle's command and buttons."""

import asyncio

from bot.intake.handlers.arguments import number, one_of
from bot.intake.labels import LONGEST_NAME
from bot.intake.request import Refused, Request
from bot.screens.markup import visible
from bot.screens.puzzle import messages
from bot.screens.puzzle.solution import hint as hint_text
from bot.screens.puzzle.solution import solution as solution_text
from bot.screens.screen import Screen
from engine.puzzle.daily import Puzzle

_SECONDS_BETWEEN_EDITS = 10


async def today(request: Request) -> None:
    puzzle = await _puzzle(request, request.service.puzzles.today())
    request.reply(await _screen(request, puzzle), "puzzle")


async def list_days(request: Request) -> None:
    await _require_welcome(request)
    puzzles = request.service.puzzles
    solver = await puzzles.solver(request.user)
    request.edit(messages.other_days(request.say, solver, puzzles.open_days()))


async def turn_to_day(request: Request) -> None:
    request.edit(await _screen(request, await _tapped(request)))


async def pick(request: Request) -> None:
    puzzle = await _tapped(request)
    players, picks, key = (
        puzzle.board.players,
        request.deps.puzzles.picks,
        (request.user, puzzle.day),
    )
    tapped = one_of(request, (*players, messages.NOBODY), 1)
    if (await request.service.puzzles.solver(request.user)).on(puzzle.day).over:
        await _tell_verdict(request, puzzle)
        return
    before = picks.pop(key, None)
    if tapped == messages.NOBODY:
        picks[key] = ()
    elif picked := {tapped}.symmetric_difference(before or ()):
        picks[key] = tuple(player for player in players if player in picked)
    request.answer(messages.pick_text(request.say, puzzle, picks.get(key)), stays=False)
    if request.incoming.private and picks.get(key) != before:
        request.edit(await _screen(request, puzzle))


async def answer(request: Request) -> None:
    puzzle, puzzles = await _tapped(request), request.service.puzzles
    picked = request.deps.puzzles.picks.pop((request.user, puzzle.day), None)
    if picked is not None:
        await puzzles.answer(request.user, puzzle, picked)
    elif not (await puzzles.solver(request.user)).on(puzzle.day).over:
        raise Refused(messages.pick_text(request.say, puzzle, None))
    await _tell_verdict(request, puzzle)


async def hint(request: Request) -> None:
    puzzle = await _tapped(request)
    await request.service.puzzles.note_hint(request.user, puzzle.day)
    request.answer(hint_text(request.say, puzzle))


async def solution(request: Request) -> None:
    puzzle, say = await _tapped(request), request.say
    if not (await request.service.puzzles.solver(request.user)).on(puzzle.day).over:
        raise Refused(say("Answer first: you have two tries. Then I will show you the solution."))
    request.answer(solution_text(say, puzzle))


async def _tell_verdict(request: Request, puzzle: Puzzle) -> None:
    progress = (await request.service.puzzles.solver(request.user)).on(puzzle.day)
    if request.incoming.private:
        request.edit(await _screen(request, puzzle))
    elif progress.solved:
        await _list_solver(request, puzzle)
    request.answer(messages.verdict_text(request.say, puzzle, progress))


async def _list_solver(request: Request, puzzle: Puzzle) -> None:
    """However many solve it at once, the message is edited only now and then."""
    puzzles, group = request.service.puzzles, request.group
    name = visible(request.incoming.name, LONGEST_NAME) or request.say("Player")
    before = await puzzles.solvers_in(group, puzzle.day)
    await puzzles.list_solver(group, puzzle.day, request.user, name)

    async def edit_and_rest() -> None:
        request.edit(await _screen(request, puzzle))
        await asyncio.sleep(_SECONDS_BETWEEN_EDITS)

    if await puzzles.solvers_in(group, puzzle.day) != before:
        about = f"the puzzle in message {request.incoming.message} of group {group}"
        request.deps.tasks.refresh(about, edit_and_rest)


async def _screen(request: Request, puzzle: Puzzle) -> Screen:
    say, puzzles = request.say, request.service.puzzles
    if not request.incoming.private:
        return messages.in_group(say, puzzle, await puzzles.solvers_in(request.group, puzzle.day))
    solver = await puzzles.solver(request.user)
    picked = request.deps.puzzles.picks.get((request.user, puzzle.day))
    username = request.deps.bot.username
    return messages.in_private(say, puzzle, solver, picked, puzzles.today(), username)


async def _tapped(request: Request) -> Puzzle:
    day = number(request)
    if day not in request.service.puzzles.open_days():
        raise Refused(request.say("That puzzle has closed. Send /puzzle for today's."))
    puzzle = await _puzzle(request, day)
    request.service.erasure.refuse_if_under_way(request.user)
    return puzzle


async def _puzzle(request: Request, day: int) -> Puzzle:
    await _require_welcome(request)
    memory = request.deps.puzzles
    if day not in memory.made:
        request.defer(outlasts_crash=False)
        await memory.make(day, request.deps.workers)
    return memory.made[day]


async def _require_welcome(request: Request) -> None:
    allowed, solo = request.deps.config.allowed_chats, request.service.solo
    if request.incoming.private and allowed and not await solo.has_played_in(request.user, allowed):
        raise Refused(request.say("This bot is private. Play a game in one of its groups first."))
