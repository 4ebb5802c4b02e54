"""`onuw block`, `unblock` and `stop`. They leave orders in the store, for the bot to carry out."""

import asyncio
import sys
from argparse import Namespace
from contextlib import suppress

from bot.cli.exits import Failed, emit
from bot.cli.upkeep import with_store
from eventstore.service.archive import NotAvailable, game_record
from eventstore.service.orders import order_stop, set_blocked, standing_orders
from eventstore.stores.port import Store

PATIENCE_SECONDS = 5.0
_CHECK_SECONDS = 0.2


def block(args: Namespace) -> None:
    async def give_order(store: Store) -> str:
        await set_blocked(store, args.id, True)
        return store.name

    if args.id is not None:
        print(f"{_named(args.id)} is blocked, in {with_store(give_order)}.", file=sys.stderr)
    elif blocked := with_store(standing_orders).blocked:
        emit("\n".join(map(str, sorted(blocked))))
    else:
        print("Nobody is blocked.", file=sys.stderr)


def unblock(args: Namespace) -> None:
    async def give_order(store: Store) -> bool:
        if was_blocked := args.id in (await standing_orders(store)).blocked:
            await set_blocked(store, args.id, False)
        return was_blocked

    outcome = "is no longer blocked" if with_store(give_order) else "was not blocked"
    print(f"{_named(args.id)} {outcome}.", file=sys.stderr)


def stop(args: Namespace) -> None:
    game_id = args.game.strip().lower()

    async def give_order(store: Store) -> str:
        if (await game_record(store, game_id)).ended:
            raise Failed(f"game {game_id} has ended already")
        await order_stop(store, game_id)
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not (ended := (await game_record(store, game_id)).ended):  # noqa: ASYNC110
                    await asyncio.sleep(_CHECK_SECONDS)
            return f"Game {game_id} is {ended}."
        return f"No bot has answered, so game {game_id} will be stopped when one next starts."

    try:
        print(with_store(give_order), file=sys.stderr)
    except NotAvailable as why:
        raise Failed(str(why)) from None


def _named(chat_or_person: int) -> str:
    return f"{'Chat' if chat_or_person < 0 else 'Person'} {chat_or_person}"
