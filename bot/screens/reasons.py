"""A computer's reason in words, which name the players and the cards."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from bot.locales import N_
from bot.screens.claims import details_text, story_text
from bot.screens.roster import Roster, a_card, role_name
from bot.screens.warnings import warning
from engine.computer.board import is_a, movers_of
from engine.computer.hearing import clashes_in, hearing_of, news_in, stories_in
from engine.game.claims import MOVING, OWN, UNNAMED, Detail, Story
from engine.game.statements import Grounds
from engine.game.view import View
from engine.places import CENTER, Place, Player
from engine.stories.contradictions import Contradiction

_MOST_FACTS = 3
"""Where more stories than this clash over a card, they are only counted."""
# Each has the forms for the listener, for anybody else, and where it is needed, for the speaker.
_FORMS: dict[str, tuple[str, ...]] = {
    # Translators: this and the next ones are said by one player to another, both of any gender.
    "claims": (
        N_("You claim to be {card}."),
        N_("{player} claims to be {card}."),
        N_("I was dealt {card}."),
    ),
    "saw": (
        N_("You say you saw {sighting}."),
        N_("{player} claims to have seen {sighting}."),
        N_("I saw {sighting}."),
    ),
    "hand": (N_("{card} in your hand"), N_("{card} in {player}'s hand"), N_("{card} in my hand")),
    "says": (N_("You said: “{claim}”"), N_("{player} said: “{claim}”")),
    "lying": (N_("So you're lying."), N_("So {player} is lying.")),
    "my_card": (
        N_("You can't be {card}, because that's my card."),
        N_("{player} can't be {card}, because that's my card."),
    ),
    "last": (N_("You claimed last."), N_("{player} claimed last.")),
    "silent": (N_("You haven't claimed a card."), N_("{player} hasn't claimed a card.")),
    "changed_story": (
        N_("You first claimed to be {card}."),
        N_("{player} first claimed to be {card}."),
    ),
    "confessed": (
        N_("By your own story, you're {card}."),
        N_("{player} has owned up to being {card}."),
        N_("I was dealt {card}."),
    ),
    "unconfirmed": (
        N_("Nobody can confirm that you're {card}."),
        N_("Nobody can confirm that {player} is {card}."),
        N_("Nobody backs me up, but I was dealt {card}."),
    ),
    "one_backer": (
        N_("Only {other} backs you up, and you could both be lying."),
        N_("Only {other} backs {player} up, and they could both be lying."),
    ),
    "turned": (
        N_("I think the night has changed your side."),
        N_("I think the night has changed {player}'s side."),
    ),
    "doubted": (
        N_("I think you were dealt a bad card."),
        N_("I think {player} was dealt a bad card."),
    ),
    "was_swapped": (
        N_("If you're telling the truth, I have another card now."),
        N_("If {player} is telling the truth, I have another card now."),
    ),
    "has_it": (
        N_("That card is yours now."),
        N_("{player} has that card now."),
        N_("I have that card now."),
    ),
    "holds_now": (
        N_("I think you're {card} now."),
        N_("I think {player} is {card} now."),
        N_("I think I'm {card} now."),
    ),
    "sits": (
        N_("You sit between {first} and {second}."),
        N_("{player} sits between {first} and {second}."),
        N_("I sit between {first} and {second}."),
    ),
    "undisputed": (
        N_("Nothing speaks against your story."),
        N_("Nothing speaks against {player}'s story."),
    ),
    "fits_mine": (N_("Your story fits mine."), N_("{player}'s story fits mine.")),
    "suspect": (N_("I suspect you."), N_("I suspect {player}.")),
    "suspect_too": (N_("I suspect you too."), N_("I suspect {player} too.")),
    "outdone": (
        N_("It may be you, but I have a better suspect."),
        N_("It may be {player}, but I have a better suspect."),
    ),
    "cleared": (N_("I don't think it's you."), N_("I don't think it's {player}.")),
}
_PLAIN = {
    "vague": N_("You named a card, but not what you did."),
    "likeliest": N_("It's only a hunch."),
    "own_story": N_("I was dealt {card}, as I said."),
    "no_monsters": N_("I think that all the danger is in the center."),
    "protects": N_("My vote protects whoever gets it."),
    "unfounded": N_("The board doesn't show that."),
}

_IMPOSSIBLE = {
    "not_allowed": N_("The omen does not let you choose {place}."),
    # Translators: this and the next ones are said to a player whose story cannot be true.
    "shielded": N_("You couldn't touch {place}'s card: it has a shield."),
    "no_shield": N_("You say you shielded {place}, but there's no shield there."),
    "no_artifact": N_("You say you gave {place} an artifact, but there's none there."),
    "too_far": N_("You could choose only a neighbor, and {place} isn't one."),
}


def case_in_tie(tie: Grounds) -> Grounds | None:
    """Whoever proposes a split cannot also say that a split village loses."""
    return None if tie.because == Grounds(kind="agrees") else tie.because


class Facts:
    """Sentences about the board, as one player puts them to another."""

    def __init__(
        self, roster: Roster, view: View, speaker: Player, listener: Player | None
    ) -> None:
        """`view` is of the moment at which they speak."""
        self._roster, self._say, self._view = roster, roster.say, view
        self._speaker, self._listener = speaker, listener
        self._hearing = hearing_of(view)
        self._stories = stories_in(self._hearing)

    def about(self, player: Player, form: str, card: str = "", **names: str) -> str:
        to_them, of_them, *of_myself = _FORMS[form]
        text = to_them if player == self._listener else of_them
        if player == self._speaker and of_myself:
            text = of_myself[0]
        card = card and a_card(self._say, card)
        return self._say(text, player=self._roster.name(player), card=card, **names)

    def quote(self, teller: Player, story: Story) -> str:
        """The details of a story. The speaker's own need no quotation marks."""
        roster, lineup = self._roster, self._hearing.lineup
        if teller == self._speaker and any(map(self._to_its_object, story.details)):
            return " ".join(self._told_to_listener(story))
        text = details_text(roster, lineup, teller, story)
        if any(detail.kind == "meet" for detail in story.details):
            # Whom one woke with means nothing without the role.
            text = story_text(roster, lineup, teller, story, past=teller == self._speaker)
        return self.about(teller, "says", claim=text) if text and teller != self._speaker else text

    def own_story(self, story: Story, *, past: bool) -> str:
        """The speaker's whole claim, in which the listener is "you"."""
        roster, lineup = self._roster, self._hearing.lineup
        if not any(map(self._to_its_object, story.details)):
            return story_text(roster, lineup, self._speaker, story, past=past)
        return " ".join(self._told_to_listener(story, role=True, past=past))

    def _told_to_listener(
        self, story: Story, *, role: bool = False, past: bool = True
    ) -> Iterator[str]:
        roster, lineup, me = self._roster, self._hearing.lineup, self._speaker
        if role or any(detail.kind == "meet" for detail in story.details):
            yield story_text(roster, lineup, me, Story(role=story.role), past=past)
        for sentence, details in groupby(story.details, self._to_its_object):
            yield sentence or details_text(roster, lineup, me, Story.of(story.role, details))

    def _to_its_object(self, detail: Detail) -> str:
        """A detail of the speaker's night as it is told to a player whom it names, or nothing."""
        if self._listener not in detail.at:
            return ""
        say, rules = self._say, self._view.rules
        card = detail.face and a_card(say, detail.face)
        others = [place for place in detail.at if place != self._listener]
        match detail.kind, others:
            case "look", [] if card:
                return say("I saw {sighting}.", sighting=self._sighting(detail))
            case "look", []:
                return say("I looked at your card.")
            case "take", [] if card:
                return say("I traded cards with you and got {card}.", card=card)
            case "take" | "swap", _ if set(others) <= {OWN}:
                return say("I traded cards with you.")
            case "swap", [other] if other in self._view.players:
                return say("I swapped you and {player}.", player=self._roster.name(other))
            case "shield", []:
                return say("I shielded you.")
            case "meet", []:
                # One name must fit every card that is shown, as "a Werewolf" fits any wolf.
                shown = set(rules.shown_cards[detail.what]).intersection(self._view.deck)
                fitting = (n for n in rules.roles if all(is_a(rules, c, n) for c in shown))
                if shown and (name := next(fitting, "")):
                    return say("The night showed me that you're {card}.", card=a_card(say, name))
        return ""

    def reason(self, subject: Player, reason: Grounds | None) -> str:
        return " ".join(filter(None, self._sentences(subject, reason))) if reason else ""

    def card_moved_to(self, subject: Player, reason: Grounds) -> str:
        """A `got_card`, for a table that has just heard what speaks against the card."""
        doubt = self.about(reason.player, "doubted")
        moves = filter(None, map(self.moves, reason.players))
        return " ".join([doubt, *moves, self.about(subject, "has_it")])

    def _sentences(self, subject: Player, reason: Grounds, *, dealt: bool = False) -> list[str]:
        """With `dealt`, the reason is about the card that the subject began with."""
        say, kind, card = self._say, reason.kind, reason.card
        other = reason.player and self._roster.name(reason.player)
        story = self._stories.get(subject)
        match kind:
            case "contradicts" | "same_card" | "impossible":
                return self._clash(subject, reason)
            case "saw_card" | "backed":
                return self.testimony(reason.player or self._speaker, subject)
            case "confessed" if not card:
                return [self._quote(subject, [story.own_mark] if story and story.own_mark else [])]
            case "outsider" if story:
                claim = story_text(self._roster, self._hearing.lineup, subject, story)
                return [
                    self.about(subject, "says", claim=claim),
                    say("That's not the village's side."),
                ]
            case "confessed" if not dealt and self._is_moved_by_another(subject):
                return [
                    self.about(subject, kind, card),
                    say("I don't believe that card was moved."),
                ]
            case "got_card":
                because = reason.because
                why = self._sentences(reason.player, because, dealt=True) if because else []
                if because and because.kind not in ("confessed", "saw_card"):
                    # The case is against another player, so it must first say why it turns to them.
                    why.insert(0, self.about(reason.player, "doubted"))
                # A Robber's own words may be both the evidence and the move.
                moves = [each for each in map(self.moves, reason.players) if each not in why]
                return [*why, *moves, self.about(subject, "has_it")]
            case "turned":
                causes = [*map(self.moves, reason.players)] or self.gifts_to(subject)[:1]
                return [*causes, self.about(subject, kind)]
            case "unconfirmed" if reason.player == self._listener:
                name = self._roster.name(subject)
                return [say("Only you back {player} up, and you could both be lying.", player=name)]
            case "unconfirmed" if other:
                return [self.about(subject, "one_backer", other=other)]
            case "was_swapped":
                return [self.about(reason.player, kind)]
            case "holds_now" if not card:
                return [say("I can't tell yet.")]
            case "changed_story" if not card:
                return [say("Your story has changed.")]
            case "agrees" if other:
                return [say("I agree with {player}.", player=other)]
            case "agrees":
                return [say("A split village loses, so I'm going with the table.")]
            case "forces_tie" if reason.players:
                return [self.tie(*reason.players), self.reason(subject, case_in_tie(reason))]
            case "forces_tie":
                return [say("That's no accusation: it's to make the votes come out even.")]
        if kind in _FORMS:
            return [self.about(subject, kind, card)]
        return [say(_PLAIN[kind], card=card and a_card(say, card))] if kind in _PLAIN else []

    def tie(self, first: Player, second: Player) -> str:
        say, name = self._say, self._roster.name
        if self._listener in (first, second):
            other = second if first == self._listener else first
            return say("It's you or {player}. An even split gets you both.", player=name(other))
        return say(
            "It's {first} or {second}. An even split gets both.",
            first=name(first),
            second=name(second),
        )

    def _clash(self, subject: Player, reason: Grounds) -> list[str]:
        parties = {subject, reason.player or subject}
        clashes = [each for each in clashes_in(self._hearing) if parties <= set(each.players)]
        clashes.sort(key=lambda c: (c.card != reason.card, len(c.players) != len(parties)))
        clash = clashes[0] if clashes else Contradiction("disagree", tuple(parties), reason.player)
        if not clashes and not self._sightings(subject, reason.player):
            return [self._say("That can't all be true.")]  # A claim has since been unsaid.
        if clash.kind == "too_many":
            return self._too_many(subject, clash)
        if clashes and len(clash.players) == 1:
            return [self._warning(clash)]
        tellers = sorted(clash.players, key=lambda player: player != subject)
        facts = [each for teller in tellers for each in self.testimony(teller, clash.place)]
        if self._speaker in tellers and len(tellers) > 1:
            rival = next(player for player in tellers if player != self._speaker)
            return [*facts, self.about(rival, "lying")]
        return [*facts, self._say("That can't all be true.")]

    def _warning(self, clash: Contradiction) -> str:
        denials = {
            self._listener: N_("But you got nothing."),
            self._speaker: N_("But I got nothing."),
        }
        if clash.place in denials and clash.kind in ("no_shield", "no_artifact"):
            [teller] = clash.players
            gifts = [d for d in self._stories[teller].details if d.kind in ("shield", "gift")]
            return self._quote(teller, gifts) + " " + self._say(denials[clash.place])
        if clash.players == (self._listener,) and clash.kind in _IMPOSSIBLE:
            return self._say(_IMPOSSIBLE[clash.kind], place=self._roster.name(clash.place))
        return warning(self._roster, self._view, clash).removeprefix("⚠️ ")

    def _sightings(self, teller: Player, place: Place) -> list[Detail]:
        story = self._stories.get(teller)
        return [d for d in story.details if place in d.at and d.face] if story else []

    def _too_many(self, subject: Player, clash: Contradiction) -> list[str]:
        say, card, held = self._say, clash.card, clash.held
        rules = self._view.rules
        claimants = [
            player for player in clash.players if is_a(rules, self._stories[player].role, card)
        ]
        if held == 1 and {subject, self._speaker} <= set(claimants) and subject != self._speaker:
            return [self.about(subject, "my_card", card)]
        claims = {p: self.about(p, "claims", self._stories[p].role) for p in claimants}
        seen = []
        for teller in clash.players if len(claimants) <= held else ():
            details = self._stories[teller].details
            shown = rules.shown_cards
            telling = [
                d
                for d in details
                if is_a(rules, d.face, card) or (d.at and card in shown.get(d.what, ()))
                if not set(d.at) <= set(claimants)
            ]
            seen += self.told(teller, telling)
            if any(detail.kind == "meet" for detail in telling):
                claims.pop(teller, None)  # A meeting is quoted with its teller's role.
        facts = [*claims.values(), *seen]
        if len(claimants) > 2:
            role = role_name(say, card)
            facts = [say("{count} of us claim {role}.", count=len(claimants), role=role), *seen]
        if len(list(filter(None, facts))) > _MOST_FACTS:
            role, count = role_name(say, card), clash.needed
            facts = [say("Count the {role} cards in our stories: {count}.", role=role, count=count)]
        facts.append(say("The deck has only {count}.", count=held))
        told_at = news_in(self._view.statements)
        if subject == max(clash.players, key=told_at.__getitem__) and len(claimants) > 2:
            facts.append(self.about(subject, "last"))
        return facts

    def testimony(self, teller: Player, place: Place) -> list[str]:
        """What a story says of the card at a place."""
        if not (story := self._stories.get(teller)):
            return []
        if teller == place:
            own = [detail for detail in story.details if OWN in detail.at and detail.face]
            return [self._quote(teller, own) or self.about(teller, "claims", story.role)]
        details = self._sightings(teller, place) or [d for d in story.details if place in d.at]
        return self.told(
            teller, details or [d for d in story.details if d.kind in ("meet", "take")]
        )

    def told(self, teller: Player, details: list[Detail]) -> list[str]:
        sights = [d for d in details if d.face and d.kind != "take" and d.at[0] != OWN]
        sights = [detail for detail in sights if detail.at[0] not in UNNAMED]
        rest = self._quote(teller, [detail for detail in details if detail not in sights])
        if not sights:
            return [rest]
        sighting = self._say.listing(map(self._sighting, sights))
        return [self.about(teller, "saw", sighting=sighting), rest]

    def _sighting(self, detail: Detail) -> str:
        if (place := detail.at[0]) in CENTER:
            card = a_card(self._say, detail.face)
            return self._say("{card} in {place}", card=card, place=self._roster.name(place))
        return self.about(place, "hand", detail.face)

    def gifts_to(self, player: Player) -> list[str]:
        """Who says that they gave a player an artifact, or another player's mark."""
        return [
            self._quote(teller, [detail])
            for teller, story in self._stories.items()
            for detail in story.details
            if detail.kind in ("gift", "swap_marks") and player in detail.at
        ]

    def _is_moved_by_another(self, player: Player) -> bool:
        return bool(movers_of(self._stories, player, self._hearing.announcements).keys() - {player})

    def moves(self, mover: Player) -> str:
        story = self._stories.get(mover)
        details = story.details if story else ()
        # What a card from the center is may be known only from its mover's look at it.
        taken = {at for d in details if d.kind in MOVING for at in d.at if at in CENTER}
        told = [d for d in details if d.kind in MOVING or taken & {*d.at}]
        # An omen can pass on the cards of those who met.
        return self._quote(mover, told or [d for d in details if d.kind == "meet"])

    def _quote(self, teller: Player, details: Iterable[Detail]) -> str:
        story = self._stories.get(teller)
        return self.quote(teller, Story.of(story.role, details)) if story else ""
