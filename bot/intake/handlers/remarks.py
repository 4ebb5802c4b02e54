"""Asking, accusing, vouching, denying and naming one's vote: the kind, and then the player."""

from bot.intake.request import Refused, Request
from bot.screens.answers import refusal_text
from bot.screens.play.remarks import CAPTIONS, WHOM
from engine.game import commands as cmd
from engine.game.phase import Phase
from engine.game.statements import Remark
from engine.game.view import View
from engine.places import Player
from engine.refusals import Refusal, Why
from eventstore.service.handle import GameHandle


async def remark(request: Request) -> None:
    """The button carries a kind and a player, or only the kind, or neither in order to go back."""
    game, view, speaker = await speaker_by_day(request)
    args, drafts = request.incoming.args, request.deps.drafts
    kind = next(kind for kind in CAPTIONS if kind == request.one_of(CAPTIONS)) if args else None
    if kind and len(args) > 1:
        await make_remark(request, game, kind, request.one_of(view.players, 1))
    elif kind == "deny":
        await make_remark(request, game, kind, last_accuser(view, speaker))
    else:
        drafts.begin_remark(game.id, speaker, kind)
        request.refresh_panels(game)
        if kind:
            request.answer(request.say(WHOM[kind]), stays=not request.incoming.on_panel)


async def make_remark(
    request: Request, game: GameHandle, kind: Remark, target: Player | None
) -> None:
    speaker = game.record.alias_of(request.user)
    if target != speaker:  # After that slip, the next tap on a player still counts.
        request.deps.drafts.begin_remark(game.id, speaker, None)
    await request.send(game, cmd.Say, kind=kind, target=target)


def last_accuser(view: View, player: Player) -> Player | None:
    blame = (said for said in reversed(view.statements) if said.kind in ("accuse", "intend"))
    return next((said.player for said in blame if said.target == player), None)


async def speaker_by_day(request: Request) -> tuple[GameHandle, View, Player]:
    game = await request.game()
    view = request.view(game)
    if view.secrets and view.phase is Phase.DAY:
        return game, view, view.secrets.player
    why = Why.TOO_LATE if view.secrets else Why.NOT_SEATED
    raise Refused(refusal_text(request.roster(game), view, Refusal(why=why)))
