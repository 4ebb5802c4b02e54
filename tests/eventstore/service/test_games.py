import pytest

from engine.game import commands as cmd
from engine.refusals import Why
from eventstore.log.chain import Entry, entries
from eventstore.service.games import Change, Sender
from tests.eventstore.service.playing import ANA, BEN, dealt, finished, lobby, run_out


def listen(service):
    heard = []
    service.games.listeners.append(lambda game, change: heard.append((game.period, change)))
    return heard


async def test_a_command_gets_its_time_and_its_player_from_the_service(start, store):
    service = await start()
    game = await lobby(service)
    before = service.clock.now()
    await service.games.send(game.id, Sender(BEN), cmd.ChangeDeck, add=("tanner",))
    *_, last = entries(game.id, await store.read(game.id), Entry)
    assert last.command.player == "p2"
    assert before <= last.command.at <= service.clock.now()


async def test_listeners_follow_a_game_from_its_opening_to_its_close(start):
    service = await start()
    heard = listen(service)
    game = await finished(service)
    await service.progress.delivered(game.id, game.period)
    assert list(dict.fromkeys(heard)) == [
        ("lobby", Change.OPENED),
        *((period, Change.PLAYED) for period in ("lobby", "night1", "day", "vote")),
        ("finished", Change.ENDED),
        ("finished", Change.CLOSED),
    ]


async def test_listeners_hear_nothing_of_a_night_choice_or_a_changed_vote(start):
    service = await start()
    game = await dealt(service)
    heard = listen(service)
    question = game.view("p1").secrets.question
    place = question.options[0].among[0] if question else "p2"
    picked = await service.games.send(game.id, Sender(ANA), cmd.Pick, round=1, place=place)
    assert (picked.refusal, heard) == (None, [])

    await run_out(service, await run_out(service, game))
    await service.games.send(game.id, Sender(ANA), cmd.Vote, target="p2")
    heard.clear()
    changed = await service.games.send(game.id, Sender(ANA), cmd.Vote, target="p3")
    assert (changed.game.view("p1").secrets.vote, heard) == ("p3", [])


async def test_a_game_in_play_gives_out_views_and_nothing_more(start):
    game = await dealt(await start())
    assert (game.view().secrets, game.view("p2").secrets.player) == (None, "p2")
    with pytest.raises(ValueError, match="secrets"):
        game.revealed()
    with pytest.raises(ValueError, match="secrets"):
        _ = game.head


async def test_a_repeated_request_is_recalled_as_it_was_decided(start, store):
    service = await start()
    game = await lobby(service, [ANA])
    await service.lobbies.deal(game.id, Sender(ANA, receipt="tap"))
    await service.games.send(game.id, Sender(ANA), cmd.Stop)
    [receipt] = await store.receipts(["tap"])
    again = await service.games.recall(receipt)
    assert (again.refusal.why, again.game.period) == (Why.TOO_FEW_PLAYERS, "lobby")
