"""The coach, for a player of a finished game. Nobody else sees what it says."""

from bot.intake.handlers.replay import ended_game, seat_in
from bot.intake.request import Refused, Request
from bot.replay.coach import coaching
from bot.screens.markup import pages, paragraphs
from bot.screens.screen import Screen
from engine.coach.analysis import analyse


async def coach(request: Request) -> None:
    game = await ended_game(request, request.incoming.game)
    view, ended = game.view(seat_in(request, game)), game.revealed()
    if not ended.outcome:
        raise Refused(request.say("That game had no verdict, so there is no vote to look at."))
    analysis = await request.deps.workers.run("replays", analyse, view)
    parts = coaching(request.roster(game), view, analysis, ended)
    if request.incoming.private:
        request.reply(Screen(paragraphs(*parts)), about=("coach", game.id))
    else:
        request.answer(pages(*parts))
