"""Claims and remarks typed in plain words, and the readings that the bot offers when in doubt."""

from bot.intake.handlers.remarks import last_accuser, make_remark
from bot.intake.reader import Unclear, read_claim
from bot.intake.reader.questions import question
from bot.intake.reader.remarks import read_remark
from bot.intake.request import Refused, Request
from bot.screens.answers import UNKNOWN_BUTTON
from bot.screens.claims import story_text
from bot.screens.play.remarks import WHOM, target_keys
from bot.screens.screen import button, keyboard
from bot.screens.talk import speakers_of
from engine.game import commands as cmd
from engine.game.claims import Story
from engine.game.phase import Phase
from engine.stories.fitting import is_tellable
from engine.stories.packing import pack_story, unpack_story
from engine.stories.telling import Lineup, NoSuchChoice
from eventstore.service.games import Sender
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
            # The update's receipt is with the claim.
            fields = {"kind": heard.kind, "target": heard.target}
            await request.games.send(game.id, Sender(request.user), cmd.Say, **fields)
    elif heard.kind == "deny":
        await make_remark(request, game, "deny", heard.target or last_accuser(view, speaker))
    elif heard.target:
        await make_remark(request, game, heard.kind, heard.target)
    else:
        raise Refused(request.say(WHOM[heard.kind]), target_keys(roster, view, speaker, heard.kind))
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
            button(
                story_text(roster, lineup, speaker, each),
                "told",
                roster.game,
                pack_story(lineup, each),
            )
            for each in read.candidates
        )
        raise Refused(question(say, lineup, read.why), keyboard(*([offer] for offer in offers)))
    if read:
        await _claim(request, game, read)
    return bool(read)


async def offered_claim(request: Request) -> None:
    game = await request.game()
    lineup = Lineup.of(game.view())
    try:
        story = unpack_story(lineup, "".join(request.incoming.args))
    except NoSuchChoice:
        story = None
    if not story or not is_tellable(lineup, story):
        raise Refused(request.say(UNKNOWN_BUTTON))
    await _claim(request, game, story)


async def _claim(request: Request, game: GameHandle, story: Story) -> None:
    request.deps.drafts.keep(game.id, game.record.alias_of(request.incoming.user), ())
    await request.send(game, cmd.Claim, story=story)
