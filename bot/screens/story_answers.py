"""A computer's answer to a question about somebody's night, or about a rule."""

from bot.screens.reasons import Facts
from bot.screens.role_words import fine_print, how_to_win
from bot.screens.role_words.words import Setup
from bot.screens.roster import Roster, a_card, role_line
from engine.computer.board import is_a
from engine.game.claims import MOVING, OWN, Story
from engine.game.statements import Query, Reply
from engine.game.view import View
from engine.night.actions import Gave, only
from engine.places import Player
from engine.stories.outlines import kinds_told_by
from engine.stories.telling import Lineup


class StoryAnswers:
    def __init__(self, roster: Roster, view: View, speaker: Player, facts: Facts) -> None:
        """`view` is of the moment at which the speaker answers."""
        self._say, self._view, self._speaker, self._facts = roster.say, view, speaker, facts

    def to(self, asked: Query, reply: Reply) -> list[str]:
        say, facts, told = self._say, self._facts, reply.told
        if asked.kind == "rule":
            return self._rule(asked.role)
        if not told:
            if asked.kind == "moved":
                return [say("Nobody has claimed to have moved that card.")]
            claims = self._view.claims
            claimants = [player for player in reply.players if player in claims]
            return [facts.about(each, "claims", claims[each].role) for each in claimants] or [
                say("Nobody has claimed it. It may be in the center.")
            ]
        details = facts.quote(reply.players[0], told)
        role = say("I was dealt {card}.", card=a_card(say, told.role))
        me, has_marks = self._speaker, self._view.rules.has_dusk(self._view.deck)
        gifted = {gift.place for gift in only(Gave, self._view.announcements)}
        match asked.kind:
            case "who_is":
                return [say("Nobody has claimed it."), details]
            case "moved":
                return [details]  # No "Yes", since the words may have been "Am I still a wolf?"
            case "are_you":
                yes = any(is_a(self._view.rules, c, asked.role) for c in (told.role, *told.faces))
                return [say("Yes.") if yes else say("No."), role, details]
            case "why" if details and self._moved_what_it_saw():
                return [details, say("That way, I know where that card is.")]
            case "did" | "whom" if not asked.player and self._chose_cards_over_marks(told):
                return [details, say("Their cards, not their marks.")]
            case "why" if details:
                return [details, say("I had nothing to go on, so it was a guess.")]
            case "saw" if not details and asked.player in ("", me) and me in gifted:
                return [say("I'm keeping my artifact to myself.")]
            case "saw" if not details and asked.player == me and has_marks:
                return [say("I have no mark to tell of.")]
            case "saw" if not details:
                of_a_card = asked.player not in ("", me)
                return [say("I didn't see that card.") if of_a_card else say("I saw nothing.")]
            case "whom" if asked.player:
                if asked.player not in told.places:
                    return [say("No."), details or role]
                moved = any(d.kind in MOVING and asked.player in d.at for d in told.details)
                return [say("Yes.") if moved else "", details]
            case "did" | "whom" | "why" if not details:
                return [say("I touched no card."), role]
        return [details or role]

    def _moved_what_it_saw(self) -> bool:
        details = self._view.claims[self._speaker].details
        seen = {detail.at[0] for detail in details if detail.kind == "look" and detail.face}
        return any(detail.kind == "swap" and seen & {*detail.at} - {OWN} for detail in details)

    def _chose_cards_over_marks(self, told: Story) -> bool:
        swapped = any(detail.kind == "swap" for detail in told.details)
        return swapped and "swap_marks" in kinds_told_by(Lineup.of(self._view), told.role)

    def _rule(self, card: str) -> list[str]:
        say, view = self._say, self._view
        setup = Setup.of(view.rules, (*view.deck, card or "villager"), view.settings)
        setup = setup._replace(omens=view.omens)
        role = view.rules.roles[card or "villager"]
        winning = [how_to_win(say, role, setup), fine_print(say, role, setup)]
        if card:
            return [role_line(say, card, view), *winning]
        basics = say(
            "Only the card that you hold now counts. The most votes kill, if there are at least "
            "two, and a tie kills all who are in it. In the village:"
        )
        return [basics, *winning]
