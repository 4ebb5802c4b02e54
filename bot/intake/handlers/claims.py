"""Claims: typed in plain words, or chosen from the readings that the bot offers."""

from bot.intake.reader import Unclear, read_claim
from bot.intake.reader.questions import question
from bot.intake.request import Refused, Request
from bot.screens.answers import UNKNOWN_BUTTON
from bot.screens.claims import story_text
from bot.screens.screen import button, keyboard
from engine.game import commands as cmd
from engine.game.claims import Story
from engine.game.phase import Phase
from engine.stories.fitting import is_tellable
from engine.stories.packing import pack_story, unpack_story
from engine.stories.telling import Lineup, NoSuchChoice
from eventstore.service.handle import GameHandle


async def typed_claim(request: Request) -> None:
    await claim_in_words(request, await request.game(), command=True)


async def reply_to_bot(request: Request) -> None:
    """By day, a player's reply to any message of the bot may be their story."""
    game = request.game_here()
    if game and game.phase is Phase.DAY and game.seats(request.incoming.user):
        await claim_in_words(request, game, command=False)


async def claim_in_words(request: Request, game: GameHandle, *, command: bool) -> None:
    """Table talk gets no answer, and the text of a `command` is never that."""
    roster, lineup = request.roster(game), Lineup.of(game.view())
    speaker, say = game.record.alias_of(request.user), request.say
    labels = {player: roster.label(player) for player in lineup.players}
    read = read_claim(request.incoming.text, speaker, labels, lineup, say.language, command=command)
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
