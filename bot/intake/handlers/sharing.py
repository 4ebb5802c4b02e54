"""Sharing an ended game, which only its players may."""

from bot.intake.handlers.replay import ended_game, seat_in
from bot.intake.request import Request
from bot.replay.model import replay_of
from bot.screens.guide import private_link
from bot.screens.sharing import link_controls, link_gone, to_forward
from bot.sharing import links
from engine.places import Player
from eventstore.log.records import GameRecord, WebLink
from eventstore.service.handle import GameHandle

START_PAYLOAD = "share"


async def share(request: Request) -> None:
    incoming = request.incoming
    if incoming.private:
        await send_to_forward(request, incoming.game)
        return
    game, _ = await _own_game(request, incoming.game)
    request.answered = True
    link = private_link(request.deps.bot.username, f"{START_PAYLOAD}_{game.id}")
    request.deps.popups.lead_to(incoming.query or "", link)


async def send_to_forward(request: Request, game_id: str) -> None:
    game, player = await _own_game(request, game_id)
    say, roster, address = request.say, request.roster(game), None
    if app_url := request.deps.config.app_url:
        now = request.service.clock.now()
        link = await request.games.relink(game.id, lambda it: links.shared_by(it, player, now))
        if link:
            address = links.address(app_url, game.id, link)
            request.reply(link_controls(say, game.id, links.DAYS, is_named=player in link.named))
    replay = replay_of(roster, game)
    # The first sentence only says what the deaths mean. The second is what decided the game.
    twist = replay.twist[:2][-1] if replay.twist else ""
    caption = to_forward(say, replay.headline, twist, request.deps.bot.username, address)
    request.deps.replays.send(request.here, roster, game, "picture", caption)


async def name_me(request: Request) -> None:
    game, player = await _own_game(request, request.incoming.game)

    def named(record: GameRecord) -> WebLink | None:
        link = links.standing(record, request.service.clock.now())
        return link and link.model_copy(update={"named": tuple(sorted({*link.named, player}))})

    if await request.games.relink(game.id, named):
        request.answer(request.say("The replay on the web shows your name now."))
        request.edit(link_controls(request.say, game.id, links.DAYS, is_named=True))
    else:
        _show_link_gone(request)


async def revoke(request: Request) -> None:
    game, _ = await _own_game(request, request.incoming.game)
    await request.games.relink(game.id, lambda _: None)
    _show_link_gone(request)


def _show_link_gone(request: Request) -> None:
    gone = link_gone(request.say)
    request.answer(gone.text, stays=False)
    request.edit(gone)


async def _own_game(request: Request, game_id: str) -> tuple[GameHandle, Player]:
    game = await ended_game(request, game_id)
    return game, seat_in(request, game)
