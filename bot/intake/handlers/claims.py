"""Claims and remarks typed in plain words, and the readings that the bot offers when in doubt."""

from telegram.constants import InlineKeyboardButtonLimit

from bot.intake.acting import take
from bot.intake.reader import Unclear, read_claim
from bot.intake.reader.questions import question
from bot.intake.reader.remarks import read_remark
from bot.intake.request import Refused, Request
from bot.screens.buttons import action_buttons, labelled
from bot.screens.claims import story_text
from bot.screens.menus import WHOM
from bot.screens.screen import grid, keyboard
from bot.screens.talk import speakers_of
from bot.table import actions as act
from engine.game.phase import Phase
from engine.stories.packing import pack_story
from engine.stories.telling import Lineup
from eventstore.service.handle import GameHandle


async def typed_claim(request: Request) -> None:
    await claim_in_words(request, await request.game(), command=True)


async def reply_to_bot(request: Request) -> None:
    """By day, a player's reply to any message of the bot may be their story, or a remark."""
    game = request.game_here()
    if game and game.phase is Phase.DAY and game.seats(request.incoming.user):
        await talk_in_words(request, game)


async def talk_in_words(request: Request, game: GameHandle) -> bool:
    """False if the words hold neither a claim nor a remark."""
    roster, view, text = request.roster(game), game.view(), request.incoming.text
    speaker = game.record.alias_of(request.user)
    labels = {player: roster.label(player) for player in view.players}
    quoted = speakers_of(roster, view, request.incoming.replied_to)
    you = quoted[0] if len(quoted) == 1 else None
    heard = read_remark(text, speaker, labels, Lineup.of(view), request.say.language, you=you)
    # Among people, a "you" or a denial is meant for the others, who need no help to follow it.
    to_computers = bool(quoted) or game.record.private
    if not (heard and view.rules.has_remarks and (heard.target or to_computers)):
        return await claim_in_words(request, game, command=False)
    if not heard.whole and await claim_in_words(request, game, command=False):
        if heard.target and not heard.names_a_role:
            await take(request, game, act.Remark(heard.kind, heard.target))
    elif heard.target or heard.kind == "deny":
        await take(request, game, act.Remark(heard.kind, heard.target))
    else:
        remarks = (act.Remark(heard.kind, player) for player in view.players if player != speaker)
        raise Refused(request.say(WHOM[heard.kind]), grid(action_buttons(roster, view, remarks), 5))
    return True


async def claim_in_words(request: Request, game: GameHandle, *, command: bool) -> bool:
    """False for table talk, which the text of a `command` never is."""
    roster, lineup = request.roster(game), Lineup.of(game.view())
    speaker, say = game.record.alias_of(request.user), request.say
    labels = {player: roster.label(player) for player in lineup.players}
    text, standing = request.incoming.text, game.view().claims.get(speaker)
    read = read_claim(
        text, speaker, labels, lineup, say.language, command=command, standing=standing
    )
    if isinstance(read, Unclear):
        offers = (
            labelled(
                roster,
                story_text(roster, lineup, speaker, story),
                act.AcceptReading(speaker, pack_story(lineup, story)),
            )
            for story in read.candidates
        )
        most = InlineKeyboardButtonLimit.MAX_CALLBACK_DATA
        rows = ([offer] for offer in offers if len(offer.data or "") <= most)
        raise Refused(question(say, lineup, read.why), keyboard(*rows))
    if read:
        await take(request, game, act.Claim(read))
    return bool(read)
