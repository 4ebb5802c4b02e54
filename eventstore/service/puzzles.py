"""Takes answers to the daily puzzle, and keeps streaks and each group's solvers."""

from datetime import UTC, datetime
from typing import TypeVar

from engine.places import Places
from engine.puzzle.daily import Puzzle
from engine.settings import SECOND
from eventstore.puzzles.records import DAYS_OPEN, MOST_NAMED, GroupSolvers, Solver
from eventstore.service.clock import Clock
from eventstore.service.directory import Directory
from eventstore.stores.port import RecordKind, Store

T = TypeVar("T")


class Puzzles:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._clock = clock
        self._people = Directory(store, RecordKind.SOLVERS, Solver)
        self._groups = Directory(store, RecordKind.GROUP_SOLVERS, GroupSolvers)

    def today(self) -> int:
        """By UTC, so that it is the same for everyone."""
        moment = self._clock.time_of_day(self._clock.now())
        return datetime.fromtimestamp(moment // SECOND, UTC).toordinal()

    def open_days(self) -> range:
        today = self.today()
        return range(today - DAYS_OPEN + 1, today + 1)

    async def solver(self, user: int) -> Solver:
        return await self._people.get(user)

    async def solvers_in(self, group: int, day: int) -> list[str]:
        """The quickest first. Those after the first few have an empty name."""
        return list((await self._groups.get(group)).days.get(day, {}).values())

    async def answer(self, user: int, puzzle: Puzzle, wolves: Places) -> Solver:
        """`wolves` are in seat order. The same wrong answer counts only once."""

        def answered(solver: Solver) -> Solver:
            day, progress = puzzle.day, solver.on(puzzle.day)
            if progress.over or wolves in progress.wrong:
                return solver
            if wolves != puzzle.answer:
                return self._noting(solver, day, wrong=(*progress.wrong, wolves))
            if day == self.today():
                run = solver.streak(day) + 1
                streak = {"run": run, "run_ends": day, "best": max(run, solver.best)}
                solver = solver.model_copy(update=streak)
            return self._noting(solver, day, solved=True)

        return await self._people.update(user, answered)

    async def note_hint(self, user: int, day: int) -> None:
        def hinted(solver: Solver) -> Solver:
            return solver if solver.on(day).over else self._noting(solver, day, hinted=True)

        await self._people.update(user, hinted)

    async def list_solver(self, group: int, day: int, user: int, name: str) -> None:
        def listed(solvers: GroupSolvers) -> GroupSolvers:
            names = dict(solvers.days.get(day, {}))
            names.setdefault(user, name if len(names) < MOST_NAMED else "")
            return GroupSolvers(days=self._still_open({**solvers.days, day: names}))

        await self._groups.update(group, listed)

    async def erase(self, user: int, groups: list[int]) -> None:
        """`groups` are those whose stored lists may name them."""

        def without(solvers: GroupSolvers) -> GroupSolvers:
            days = {
                day: others
                for day, names in solvers.days.items()
                if (others := {each: name for each, name in names.items() if each != user})
            }
            return GroupSolvers(days=days)

        for group in groups:
            await self._groups.update(group, without)
        await self._people.update(user, lambda _: Solver())

    def _noting(self, solver: Solver, day: int, **fields: object) -> Solver:
        days = {**solver.days, day: solver.on(day).model_copy(update=fields)}
        return solver.model_copy(update={"days": self._still_open(days)})

    def _still_open(self, days: dict[int, T]) -> dict[int, T]:
        first = self.open_days().start
        return {day: value for day, value in days.items() if day >= first}
