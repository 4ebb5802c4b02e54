"""Which computer owes a reply to which of a person's lines. Only public facts decide that."""

from collections import Counter
from collections.abc import Mapping

from engine.computer.answers import part_asked_for
from engine.computer.board import is_a, movers_of, witnesses_of
from engine.computer.characters import character_of
from engine.computer.hearing import silenced_in
from engine.computer.remarks import asks_for_story, is_blame, is_judgement, subjects_of, suspect_in
from engine.game.claims import Story
from engine.game.statements import Query, Statement
from engine.game.view import View
from engine.places import Places, Player

MOST_ANSWERS = 4
"""To a question that is put to everyone."""


def replies_owed(view: View) -> Mapping[Player, Statement]:
    """For each computer that owes any, the oldest line that it has still to reply to."""
    if not (view.rules.converses and view.people and _free_to_speak(view)):
        return {}
    owed: dict[Player, list[Statement]] = {player: [] for player in view.computers}
    speakers = _Speakers(view)
    for number, said in enumerate(view.statements):
        if said.player not in view.computers:
            for player in speakers.repliers(number):
                owed[player].append(said)
            continue
        speakers.note(said)
        if owed[said.player] and _settles(said, owed[said.player][0]):
            owed[said.player].pop(0)
    return {player: lines[0] for player, lines in owed.items() if lines}


def _free_to_speak(view: View) -> Places:
    silenced = silenced_in(view)
    return tuple(player for player in view.computers if player not in silenced)


def _settles(said: Statement, owed: Statement) -> bool:
    """Whether a computer's statement is the reply that it owed to a person's line."""
    if said.reply:
        return True
    asked = said.reason and (said.reason.kind, said.reason.player) == ("asked", owed.player)
    return bool(asked) and asks_for_story(owed)


class _Speakers:
    """The computers, as far as the talk has been read."""

    def __init__(self, view: View) -> None:
        self._view, self._free = view, _free_to_speak(view)
        self._stories: dict[Player, Story] = {}
        self._lines: Counter[Player] = Counter()
        self._judgements: list[Statement] = []

    def note(self, said: Statement) -> None:
        self._lines[said.player] += 1
        if said.story:
            self._stories[said.player] = said.story
        elif is_judgement(said, self._view.computers):
            self._judgements.append(said)

    def repliers(self, number: int) -> Places:
        view, said = self._view, self._view.statements[number]
        if said.kind in ("claim", "unsaid"):
            return ()
        addressed = (said.target,) if said.target in self._free else ()
        if said.kind == "ask":
            return addressed or (self._to_all(said) if said.target is None else ())
        # Among friends, a computer does not butt in on what was not said to it.
        butts_in = said.overheard and len(view.people) > 1
        if said.kind in ("vouch", "deny") and addressed:
            return addressed
        if said.kind == "deny" and not butts_in and (accuser := self._last_to_blame(said.player)):
            return accuser
        if not is_blame(view, said):
            return () if butts_in else self._anyone(said.target, said.second)
        together = view.statements[max(0, number - 1) : number + 2]
        blamed = [s.target for s in together if (s.at, s.player) == (said.at, said.player)]
        commenter = () if butts_in else self._anyone(*blamed)
        return addressed + tuple(player for player in commenter if player != said.target)

    def _to_all(self, said: Statement) -> Places:
        view, question = self._view, said.question or Query(kind="dealt")
        stories, found = self._stories, []
        match question.kind:
            case "dealt" | "vote":
                found = list(self._free)
            case "did" | "saw" | "whom":
                found = [p for p in stories if part_asked_for(stories[p], question)]
            case "are_you" | "who_is":
                found = [p for p in stories if is_a(view.rules, stories[p].role, question.role)][:1]
            case "moved":
                found = list(movers_of(stories, question.player, view.announcements))
            case "proof":
                found = witnesses_of(stories, question.player)[:1]
            case "why":
                about = [s for s in self._judgements if question.player in ("", *subjects_of(s))]
                found = [each.player for each in about[-1:]]
            case "opinion" if question.player == said.player:
                found = list(self._last_to_blame(said.player))
        return tuple(found[:MOST_ANSWERS]) or self._anyone(question.player)

    def _last_to_blame(self, person: Player) -> Places:
        """A defence is for whoever made the charge to weigh."""
        return tuple(each.player for each in self._judgements if suspect_in(each) == person)[-1:]

    def _anyone(self, *besides: Player | None) -> Places:
        """Whoever has said the least for their character, and if possible is not concerned."""
        computers = self._view.computers

        def reluctance(player: Player) -> tuple[bool, float]:
            talkative = character_of(computers, player).talkative
            return player in besides, (self._lines[player] + 1) / (1 + talkative)

        return (min(self._free, key=reluctance),)
