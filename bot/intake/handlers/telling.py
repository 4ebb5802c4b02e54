"""A story told on buttons, one pick at a time. The steps are the same whether it is true or not."""

from bot.intake.handlers.remarks import make_remark, speaker_by_day
from bot.intake.request import Refused, Request
from bot.screens.answers import UNKNOWN_BUTTON
from bot.screens.claims import step_prompt
from bot.screens.markup import lines
from bot.screens.play.telling import shared_step
from engine.game import commands as cmd
from engine.game.claims import Story
from engine.game.view import View
from engine.places import Player
from engine.stories.packing import unpack_picks
from engine.stories.telling import MY_MARK, NOBODY, UNTOLD, Lineup, NoSuchChoice, Telling, tell
from eventstore.service.handle import GameHandle


async def shared_role(request: Request) -> None:
    """The card that the teller says they saw, if that is being asked, and else a new claim."""
    game, view, teller = await speaker_by_day(request)
    drafts, lineup = request.deps.drafts, Lineup.of(view)
    picks, card = drafts.picks(game.id, teller), request.one_of(lineup.cards)
    if not drafts.is_double_tap(game.id, teller, card):
        step = tell(lineup, teller, picks).next
        if step and step.kind in ("role", "face") and card in step.choices:
            picks = (*picks, card)
        elif card in view.deck:
            picks = (card,)
        else:
            raise Refused(request.say("That card starts in the center. Tap another role."))
    await _go_on(request, game, view, teller, picks)


async def shared_place(request: Request) -> None:
    """It completes a remark, goes on with the story, or tells the claimed role's night anew."""
    game, view, teller = await speaker_by_day(request)
    drafts, lineup = request.deps.drafts, Lineup.of(view)
    if (kind := drafts.remark(game.id, teller)) and request.arg() in view.players:
        await make_remark(request, game, kind, request.arg())
        return
    picks = drafts.picks(game.id, teller)
    pick = request.one_of((*view.places, *lineup.marks, NOBODY))
    if not drafts.is_double_tap(game.id, teller, pick):
        standing = view.claims.get(teller)
        step = tell(lineup, teller, picks).next if picks else None
        if pick in lineup.marks and not (step and step.kind == "mark"):
            picks = (MY_MARK,)
        elif step is None:
            picks = (standing.role,) if standing and standing.role in view.deck else ()
        step = tell(lineup, teller, picks).next
        if step is None:
            raise Refused(request.say("That role has no more to tell. Tap another to change it."))
        if pick == NOBODY and UNTOLD in step.choices:
            pick = UNTOLD
        if pick not in step.choices:
            raise Refused(shared_step(request.roster(game), view, teller, step))
        picks = (*picks, pick)
    await _go_on(request, game, view, teller, picks)


async def panel_pick(request: Request) -> None:
    game, view, teller = await speaker_by_day(request)
    try:
        picks = unpack_picks(Lineup.of(view), request.arg())
        await _go_on(request, game, view, teller, picks, on_panel=True)
    except NoSuchChoice:
        raise Refused(request.say(UNKNOWN_BUTTON)) from None


async def withdraw(request: Request) -> None:
    game = await request.game()
    request.deps.drafts.keep(game.id, game.record.alias_of(request.user), ())
    await request.send(game, cmd.Withdraw)


async def _go_on(
    request: Request,
    game: GameHandle,
    view: View,
    teller: Player,
    picks: tuple[str, ...],
    *,
    on_panel: bool = False,
) -> None:
    roster, standing = request.roster(game), view.claims.get(teller)
    telling = tell(Lineup.of(view), teller, picks, standing)
    if MY_MARK in picks and not standing:
        raise Refused(request.say("Tap the role that you claim first, and then your mark."))
    request.deps.drafts.keep(game.id, teller, picks)
    step = telling.next
    if story := _to_claim(telling, picks, standing):
        outcome = await request.games.send(game.id, request.sender, cmd.Claim, story=story)
        if not outcome or outcome.refusal:
            request.acknowledge(outcome)
            return
        request.receipted = True
    request.refresh_panels(game)
    if step is None:
        request.answer(request.say("Your story is on the board."), stays=False)
    elif on_panel:
        request.answer(step_prompt(roster, teller, step), stays=False)
    else:
        claimed = request.say("Your claim is on the board. To tell more:")
        request.answer(
            lines(claimed if len(picks) == 1 else None, shared_step(roster, view, teller, step))
        )


def _to_claim(telling: Telling, picks: tuple[str, ...], standing: Story | None) -> Story | None:
    """A role never replaces a fuller story of that role, and half a sentence is held back."""
    story, step = telling
    if story is None or story == standing:
        return None
    in_mid_sentence = step and (
        step.kind in ("face", "mark") or (step.kind == "place" and step.chosen)
    )
    if len(picks) > 1 and story.details and not in_mid_sentence:
        return story
    return None if standing and standing.role == story.role else Story(role=story.role)
