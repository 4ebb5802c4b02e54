"""Opens games and seats players: all that needs an id, a seed, an alias or a salt."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from engine.chance import Chance
from engine.decks.named import NAMED, surprise_plan
from engine.decks.plan import DeckPlan
from engine.game import commands as cmd
from engine.game.phase import Phase
from engine.places import GUEST, Player
from engine.rulesets import NEWEST
from engine.settings import Settings
from eventstore.log.projector import Game
from eventstore.log.records import GameRecord, Member
from eventstore.service.clock import Clock
from eventstore.service.erasure import Erasure
from eventstore.service.games import Outcome, Sender
from eventstore.service.groups import Groups
from eventstore.service.seeds import Seeds
from eventstore.service.writer import Enrolment, Prepare, Writer

_SURPRISE = "surprise"


class Newcomer(NamedTuple):
    """A person who asks for a seat."""

    user: int
    label: Callable[[Sequence[str]], str]
    """Gives their label, from the labels of those who are seated already."""
    receipt: str | None = None


class Lobbies:
    """A method that takes a game's id gives None if that game is not open.

    Seating a person raises BeingErased while they are.
    """

    def __init__(
        self, writer: Writer, groups: Groups, erasure: Erasure, clock: Clock, seeds: Seeds
    ) -> None:
        self._writer = writer
        self._groups = groups
        self._erasure = erasure
        self._clock = clock
        self._seeds = seeds

    async def open(self, group: int, topic: int | None, host: Newcomer) -> Outcome:
        """A game with the group's own deck and settings. The table must be free."""
        plan = (await self._groups.get(group)).plan
        if plan.name in (*NAMED, _SURPRISE):
            plan = self.named_plan(plan.name)
        return await self._open(group, topic, host, plan, [])

    async def play_again(self, game_id: str, host: Newcomer) -> Outcome | None:
        """Opens a game with a finished one's table and deck, and seats all who voted in it.

        The table must be free. None: there is no such finished game.
        """
        last = await self._writer.find(game_id)
        if last is None or not last.state.outcome:
            return None
        record, state = last.record, last.state
        voters = [record.members[player] for player in state.players if player in state.votes]
        async with self._erasure.copying(voters) as returning:
            return await self._open(record.group, record.topic, host, state.lobby.plan, returning)

    async def open_alone(
        self, host: Newcomer, computers: Sequence[str], plan: DeckPlan, settings: Settings
    ) -> Outcome:
        """A game in the host's private chat, against computers with these labels."""
        others = [Member(label=label) for label in computers]
        return await self._open(host.user, None, host, plan, others, settings)

    async def join(self, game_id: str, newcomer: Newcomer) -> Outcome | None:
        def prepare(game: Game) -> Enrolment:
            members, alias = game.record.members, game.record.alias_of(newcomer.user)
            if alias == GUEST:
                alias = next(_new_aliases(members))
            member = self._member(newcomer.user, newcomer.label(_seated_labels(game)))
            return Enrolment(cmd.Join(at=self._clock.now(), player=alias), {alias: member})

        if (game := self._writer.get(game_id)) and game.state.phase is Phase.LOBBY:
            await self._erasure.remember(newcomer.user, game.record.group)
        return await self._publish(game_id, prepare, newcomer.receipt)

    async def add_computers(
        self, game_id: str, sender: Sender, labels: Sequence[str], wanted: int
    ) -> Outcome | None:
        """They take the first of `labels` that are free."""

        def prepare(game: Game) -> Enrolment:
            members, taken = game.record.members, _seated_labels(game)
            earlier = {member.label: alias for alias, member in members.items() if not member.user}
            fresh = _new_aliases(members)
            computers = {
                earlier.get(label) or next(fresh): self._member(None, label)
                for label in [label for label in labels if label not in taken][:wanted]
            }
            player, at = game.record.alias_of(sender.user), self._clock.now()
            command = cmd.AddComputers(at=at, player=player, computers=tuple(computers))
            return Enrolment(command, computers)

        return await self._publish(game_id, prepare, sender.receipt)

    async def deal(self, game_id: str, sender: Sender) -> Outcome | None:
        def prepare(game: Game) -> cmd.Deal:
            player, members = game.record.alias_of(sender.user), game.record.members
            labels = {seat: members[seat].label_hash for seat in game.state.players}
            return cmd.Deal(at=self._clock.now(), player=player, labels=labels)

        outcome = await self._publish(game_id, prepare, sender.receipt)
        if outcome and not outcome.refusal:
            record = outcome.game.record
            await self._groups.set(record.group, games_dealt=record.number + 1)
        return outcome

    def named_plan(self, name: str) -> DeckPlan:
        """A surprise deck is drawn anew each time."""
        if name == _SURPRISE:
            return surprise_plan(Chance(self._seeds.deck_seed(), _SURPRISE))
        return NAMED.get(name, DeckPlan())

    async def _open(
        self,
        group: int,
        topic: int | None,
        host: Newcomer,
        plan: DeckPlan,
        returning: Sequence[Member],
        settings: Settings | None = None,
    ) -> Outcome:
        await self._erasure.remember(host.user, group)
        others = [(m.user, m.label) for m in returning if m.label and m.user != host.user]
        seated = [(host.user, host.label([label for _, label in others])), *others]
        members = {
            alias: self._member(user, label)
            for alias, (user, label) in zip(
                _new_aliases({}), seated[: NEWEST.max_players], strict=False
            )
        }
        settings = settings or await self._groups.settings(group)
        if any(game.record.topic == topic for game in self._writer.in_group(group)):
            raise ValueError("a game is in play at this table")
        record = GameRecord(
            id=self._seeds.game_id(),
            group=group,
            topic=topic,
            opened_at=self._clock.now(),
            number=(await self._groups.get(group)).games_dealt,
            members=members,
        )
        first, *rest = members
        command = cmd.Open(
            rules=NEWEST.version,
            at=record.opened_at,
            player=first,
            seed=self._seeds.game_seed(),
            settings=settings,
            plan=plan,
            others=tuple(rest),
            computers=tuple(alias for alias, member in members.items() if not member.user),
        )
        return Outcome.of(await self._writer.open(record, command, host.receipt))

    async def _publish(self, game_id: str, prepare: Prepare, receipt: str | None) -> Outcome | None:
        decision = await self._writer.publish(game_id, prepare, receipt)
        return Outcome.of(decision) if decision else None

    def _member(self, user: int | None, label: str) -> Member:
        return Member(user, label, self._seeds.salt())


def _new_aliases(members: Mapping[Player, Member]) -> Iterator[Player]:
    return (f"p{number}" for number in count(len(members) + 1))


def _seated_labels(game: Game) -> list[str]:
    return [game.record.members[player].label or "" for player in game.state.players]
