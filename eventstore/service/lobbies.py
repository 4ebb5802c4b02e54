"""Opens games and seats players: all that needs an id, a seed, an alias or a salt."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from pydantic import ValidationError

from engine.chance import Chance
from engine.decks.named import NAMED, surprise_plan
from engine.decks.plan import DeckPlan
from engine.game import commands as cmd
from engine.game.phase import Phase
from engine.places import GUEST, Player
from engine.rulesets import NEWEST
from engine.settings import Settings
from eventstore.log.chain import BadEntry
from eventstore.log.projector import Game
from eventstore.log.records import GameRecord, Member
from eventstore.service.clock import Clock
from eventstore.service.erasure import Erasure
from eventstore.service.evening import NextTable, goes_on, new_table, same_table
from eventstore.service.games import Games, Outcome, Sender
from eventstore.service.groups import Groups
from eventstore.service.moderation import Moderation
from eventstore.service.seating import Seating, Sitter
from eventstore.service.seeds import Seeds
from eventstore.service.writer import Enrolment, Prepare, Writer
from eventstore.stores.port import StoreDamaged

_SURPRISE = "surprise"


class Newcomer(NamedTuple):
    """A person who asks for a seat."""

    user: int
    label: Callable[[Sequence[str]], str]
    """Gives their label, from the labels of those who are seated already."""
    receipt: str | None = None
    username: str | None = None


class Lobbies:
    """A method that takes a game's id gives None if that game is not open.

    Seating a person raises BeingErased while they are.
    """

    def __init__(
        self,
        writer: Writer,
        games: Games,
        groups: Groups,
        erasure: Erasure,
        moderation: Moderation,
        clock: Clock,
        seeds: Seeds,
    ) -> None:
        self._writer = writer
        self._games = games
        self._groups = groups
        self._erasure = erasure
        self._moderation = moderation
        self._clock = clock
        self._seeds = seeds

    async def open(self, group: int, topic: int | None, host: Newcomer) -> Outcome:
        """A game with the group's own deck and settings, and the queue. The table must be free."""
        last = await self._latest(group, topic)
        async with self._erasure.copying(self._present(last)) as known:
            table = new_table(last, self._among(known, host), known, self._clock.now())
            plan, settings = await self._usual_plan(group), await self._groups.settings(group)
            return await self._open(group, topic, host, table, plan, settings)

    async def play_again(self, game_id: str, asker: Newcomer) -> Outcome | None:
        """Opens a game with an ended one's seats, deck and pace. The table must be free.

        If a later game has just ended at that table, it is the one that counts.
        None: there is no such ended game.
        """
        last = await self._writer.find(game_id)
        if last is None or not last.state.phase.ended:
            return None
        group, topic, now = last.record.group, last.record.topic, self._clock.now()
        latest = await self._latest(group, topic)
        if latest and latest.state.players and goes_on(latest, now):
            last = latest
        lobby, settings = last.state.lobby, await self._groups.settings(group)
        plan = lobby.plan.following()
        if (await self._groups.get(group)).plan_chosen_at >= last.record.opened_at:
            plan = await self._usual_plan(group)
        if goes_on(last, now):
            settings = settings.model_copy(update={"pace": lobby.settings.pace})
        async with self._erasure.copying(self._present(last)) as known:
            table = same_table(last, self._among(known, asker), known, now)
            return await self._open(group, topic, asker, table, plan, settings)

    async def open_alone(
        self,
        topic: int | None,
        host: Newcomer,
        computers: Sequence[str],
        plan: DeckPlan,
        settings: Settings,
    ) -> Outcome:
        """A game in the host's private chat, against computers with these labels."""
        others = [Member(label=label) for label in computers]
        seated = [Sitter(member) for member in (self._among(others, host), *others)]
        table = NextTable(Seating(seated, queue=[], moved=[]))
        return await self._open(host.user, topic, host, table, plan, settings)

    async def join(self, game_id: str, newcomer: Newcomer) -> Outcome | None:
        """Takes a seat, or a place in the queue if there is none for them in this game."""

        def command(game: Game, alias: Player) -> cmd.Command:
            may_sit = game.state.phase is Phase.LOBBY and alias not in game.state.lobby.barred
            kind = cmd.Join if may_sit else cmd.Queue
            return kind(at=self._clock.now(), player=alias)

        return await self._by_name(game_id, newcomer, command)

    async def stop(self, game_id: str, stopper: Newcomer, *, admin: bool) -> Outcome | None:
        """The game's record names them, even if they have no seat."""

        def command(game: Game, alias: Player) -> cmd.Command:
            return cmd.Stop(at=self._clock.now(), player=alias, admin=admin)

        return await self._by_name(game_id, stopper, command)

    async def left_group(self, group: int, user: int) -> None:
        """They lose any seat in a lobby and any place in a queue, and are not seated again."""

        def noted(record: GameRecord) -> GameRecord:
            gone = {*record.gone, record.alias_of(user)} - {GUEST}
            return record.model_copy(update={"gone": tuple(sorted(gone))})

        for game_id in (await self._groups.get(group)).latest.values():
            await self._games.excuse(game_id, user)
            game = self._games.get(game_id)
            if not game or game.phase.ended or game.seats(user):
                await self._writer.amend(game_id, noted)

    async def add_computers(
        self,
        game_id: str,
        sender: Sender,
        labels: Sequence[str],
        wanted: int,
        *,
        admin: bool = False,
    ) -> Outcome | None:
        """They take the first of `labels` that are free."""

        def prepare(game: Game) -> Enrolment:
            members, taken = game.record.members, _labels_in_use(game)
            earlier = {member.label: alias for alias, member in members.items() if not member.user}
            fresh = _new_aliases(members)
            computers = {
                earlier.get(label) or next(fresh): Member(None, label, self._seeds.salt())
                for label in [label for label in labels if label not in taken][:wanted]
            }
            player, at = game.record.alias_of(sender.user), self._clock.now()
            command = cmd.AddComputers(
                at=at, player=player, computers=tuple(computers), admin=admin
            )
            return Enrolment(command, computers)

        return await self._publish(game_id, prepare, sender.receipt)

    async def deal(self, game_id: str, sender: Sender, *, admin: bool = False) -> Outcome | None:
        def prepare(game: Game) -> cmd.Deal:
            player, members = game.record.alias_of(sender.user), game.record.members
            labels = {seat: members[seat].label_hash for seat in game.state.players}
            return cmd.Deal(at=self._clock.now(), player=player, labels=labels, admin=admin)

        outcome = await self._publish(game_id, prepare, sender.receipt)
        if outcome and not outcome.refusal:
            record = outcome.game.record
            if not record.private:  # A game alone counts at its verdict.
                await self._groups.set(record.group, games_dealt=record.number + 1)
            await self._groups.note_latest(record)  # In case a crash cut its opening short.
        return outcome

    def named_plan(self, name: str) -> DeckPlan:
        """A surprise deck is drawn anew each time."""
        if name == _SURPRISE:
            return surprise_plan(Chance(self._seeds.deck_seed(), _SURPRISE))
        return NAMED.get(name, DeckPlan())

    async def _usual_plan(self, group: int) -> DeckPlan:
        plan = (await self._groups.get(group)).plan
        return self.named_plan(plan.name) if plan.name in (*NAMED, _SURPRISE) else plan.following()

    async def _latest(self, group: int, topic: int | None) -> Game | None:
        game_id = (await self._groups.get(group)).latest.get(topic or 0)
        # A damaged game hands nothing on, and must not keep its table from playing.
        with suppress(BadEntry, StoreDamaged, ValidationError):
            if game_id and (game := await self._writer.find(game_id)) and game.state.phase.ended:
                return game
        return None

    def _present(self, game: Game | None) -> list[Member]:
        """Its players and its queue, except those who have left, were erased or are blocked."""
        if game is None:
            return []
        record, named = game.record, game.state.players + game.state.lobby.queue
        members = (record.members[player] for player in named if player not in record.gone)
        return [each for each in members if each.label and not self._moderation.blocks(each.user)]

    def _among(self, known: Sequence[Member], person: Newcomer) -> Member:
        taken = [each.label or "" for each in known if each.user != person.user]
        return Member(person.user, person.label(taken), username=person.username)

    async def _open(
        self,
        group: int,
        topic: int | None,
        opener: Newcomer,
        table: NextTable,
        plan: DeckPlan,
        settings: Settings,
    ) -> Outcome:
        await self._erasure.remember(opener.user, group)
        seated, queue, moved = table.seating
        everyone = [*(each.member for each in seated), *queue, *table.dropped]
        aliases = dict(zip(everyone, _new_aliases({}), strict=False))
        members = {
            alias: replace(member, salt=self._seeds.salt()) for member, alias in aliases.items()
        }
        if any(game.record.topic == topic for game in self._writer.in_group(group)):
            raise ValueError("a game is in play at this table")
        record = GameRecord(
            id=self._seeds.game_id(),
            group=group,
            topic=topic,
            opened_at=self._clock.now(),
            number=(await self._groups.get(group)).games_dealt,
            members=members,
            streaks={aliases[each.member]: each.streak for each in seated if each.streak},
            were_idle=tuple(alias for member, alias in aliases.items() if member in table.idle),
        )
        host, *others = (aliases[each.member] for each in seated)
        command = cmd.Open(
            rules=NEWEST.version,
            at=record.opened_at,
            player=host,
            seed=self._seeds.game_seed(),
            settings=settings,
            plan=plan,
            others=tuple(others),
            computers=tuple(alias for alias, member in members.items() if not member.user),
            queue=tuple(aliases[member] for member in queue),
            moved=tuple(aliases[member] for member in moved),
            dropped=tuple(aliases[member] for member in table.dropped),
            locked=table.locked,
        )
        outcome = Outcome.of(await self._writer.open(record, command, opener.receipt))
        if not outcome.refusal:
            await self._groups.note_latest(record)
        return outcome

    async def _by_name(
        self, game_id: str, person: Newcomer, command: Callable[[Game, Player], cmd.Command]
    ) -> Outcome | None:
        """Sends a command of somebody whom the game's record may not have yet."""

        def prepare(game: Game) -> cmd.Command | Enrolment:
            alias = game.record.alias_of(person.user)
            if alias in game.state.players + game.state.lobby.queue:
                return command(game, alias)
            if alias == GUEST:
                alias = next(_new_aliases(game.record.members))
            label = person.label(_labels_in_use(game))
            member = Member(person.user, label, self._seeds.salt(), person.username)
            return Enrolment(command(game, alias), {alias: member})

        if game := self._writer.get(game_id):
            await self._erasure.remember(person.user, game.record.group)
        return await self._publish(game_id, prepare, person.receipt)

    async def _publish(self, game_id: str, prepare: Prepare, receipt: str | None) -> Outcome | None:
        decision = await self._writer.publish(game_id, prepare, receipt)
        return Outcome.of(decision) if decision else None


def _new_aliases(members: Mapping[Player, Member]) -> Iterator[Player]:
    return (f"p{number}" for number in count(len(members) + 1))


def _labels_in_use(game: Game) -> list[str]:
    named = game.state.players + game.state.lobby.queue
    return [game.record.members[player].label or "" for player in named]
