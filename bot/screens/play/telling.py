"""Telling a story on buttons: the shared ones, where pop-ups lead the way, or a panel's own."""

from collections.abc import Sequence

from bot.screens import captions
from bot.screens.claims import choice_caption, step_prompt
from bot.screens.markup import lines
from bot.screens.role_words import MARKS
from bot.screens.roster import Roster, card_name
from bot.screens.screen import Button, Keyboard, button, keyboard, packed
from engine.game.view import View
from engine.places import CENTER, Player
from engine.stories.packing import pack_picks
from engine.stories.telling import MY_MARK, NOBODY, UNTOLD, Lineup, Next, tell


def shared_story_keys(roster: Roster, view: View) -> Keyboard:
    say, game = roster.say, roster.game
    cards = dict.fromkeys(Lineup.of(view).cards)
    roles = [button(card_name(say, card), "claim", game, card) for card in cards]
    marks = [button(MARKS[mark].emoji, "about", game, mark) for mark in Lineup.of(view).marks]
    players, center, other = (
        [button(roster.label(place), "about", game, place) for place in places]
        for places in (view.players, view.center, view.rules.extra_answers(view.deck))
    )
    nobody = button(say(captions.NOBODY), "about", game, NOBODY)
    return (
        packed(roles, most_rows=4)
        + packed(players, most_rows=3)
        + packed([*center, *other, nobody], most_rows=2)
        + keyboard(marks)
    )


def key_to_marks(roster: Roster, view: View) -> str:
    """Their buttons have room only for a sign."""
    say, marks = roster.say, Lineup.of(view).marks
    key = " · ".join(f"{MARKS[mark].emoji}\xa0{say(MARKS[mark].name)}" for mark in marks)
    return key and lines(say("To tell of your own mark, tap its sign."), key)


def shared_step(roster: Roster, view: View, teller: Player, step: Next) -> str:
    """Says which of the shared buttons go on with a story."""
    say = roster.say
    if step.kind in ("role", "face"):
        how = say("Tap that role.")
    elif step.kind == "mark":
        how = say("Tap its sign, or {button} to keep it back.", button=say(captions.NOBODY))
    elif step.kind == "own_mark":
        how = say("Tap its sign.")
    elif not any(choice in view.players for choice in step.choices):
        how = say("Tap one of: {places}.", places=roster.names(_named(step)))
    elif any(choice in CENTER for choice in step.choices):
        how = say("Tap a player or a center card.")
    else:
        how = say("Tap a player.")
    if NOBODY in step.choices:
        how += " " + say("Or tap {button}.", button=say(captions.NOBODY))
    return f"{step_prompt(roster, teller, step)} {how}"


def panel_step(
    roster: Roster, view: View, teller: Player, picks: Sequence[str]
) -> tuple[str, Keyboard]:
    """Each button carries all the picks so far, so it is right however late the panel is."""
    say, lineup = roster.say, Lineup.of(view)
    if (step := tell(lineup, teller, picks).next) is None:
        return panel_step(roster, view, teller, ())

    def leading_to(text: str, after: Sequence[str]) -> Button:
        return button(text, "tell", roster.game, pack_picks(lineup, after))

    offers = [
        leading_to(choice_caption(roster, step, each), (*picks, each)) for each in step.choices
    ]
    back = leading_to("◀️ " + say(captions.BACK), picks[:-1]) if picks else None
    withdraw = withdraw_button(roster) if teller in view.claims else None
    may_add_mark = withdraw and lineup.marks and MY_MARK not in picks
    mark = leading_to("🏷 " + say("My mark"), (MY_MARK,)) if may_add_mark else None
    keys = packed(offers, most_rows=6) + keyboard([back, mark, withdraw])
    return step_prompt(roster, teller, step), keys


def _named(step: Next) -> list[str]:
    return [choice for choice in step.choices if choice not in (NOBODY, UNTOLD)]


def withdraw_button(roster: Roster) -> Button:
    return button("↩️ " + roster.say(captions.WITHDRAW), "withdraw", roster.game)
