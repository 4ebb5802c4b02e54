"""What a computer does when there is no time to think. It imagines no worlds."""

from collections import Counter
from random import Random

from engine.computer.cues import Cue
from engine.computer.intentions import next_seat, standing_intention
from engine.computer.lies import any_story
from engine.computer.notes import (
    Memory,
    company_of,
    has_cause_to_lie,
    is_wanted,
    whole_truth,
)
from engine.computer.talk import Speaker
from engine.computer.tonight import tonight_of
from engine.game.belief import knowledge_of
from engine.game.commands import Claim, Command, Motive, Vote
from engine.game.view import View
from engine.places import Player
from engine.stories.telling import Lineup


def hasty_line(view: View, memory: Memory, cue: Cue, at: int) -> Command:
    me, speaker = memory.player, Speaker(view, memory, at, hunch=_suspect(view, memory))
    if me not in view.claims and cue.kind != "ready":
        story = whole_truth(memory)
        if _lies(view, memory) or is_wanted(Lineup.of(view), memory):
            story = any_story(view, me, Random(f"{memory.key}:story")) or story
        return Claim(at=at, player=me, story=story)
    return speaker.on_cue(cue)


def hasty_vote(view: View, memory: Memory, at: int) -> Vote:
    target, motive = _suspect(view, memory), Motive(kind="hunch")
    if _lies(view, memory):
        motive = Motive(kind="scapegoat")
    elif named := standing_intention(view.statements, memory.player, view.computers):
        target = named.target or next_seat(view.players, memory.player)
    return Vote(at=at, player=memory.player, target=target, motive=motive)


def _suspect(view: View, memory: Memory) -> Player:
    """A monster that it saw, unless it is on their side, or else whom the most players blame."""
    me, spared = memory.player, company_of(memory.notes)
    glimpses = knowledge_of(view.rules, me, memory.card, memory.notes).glimpses
    tonight = tonight_of(Lineup.of(view))
    seen = {at for at, face in glimpses if tonight.roles[face].monster}
    if _lies(view, memory):
        spared, seen = spared | seen, set()
    elif memory.card in tonight.wanted:
        spared, seen = set(), spared | seen  # Those whom it met win by voting for it.
    blames = {(s.player, s.target) for s in view.statements if s.kind in ("accuse", "intend")}
    blamed = Counter(target for _, target in blames)
    others = [player for player in view.players if player != me]
    Random(f"{memory.key}:suspect").shuffle(others)
    return max(others, key=lambda player: (player not in spared, player in seen, blamed[player]))


def _lies(view: View, memory: Memory) -> bool:
    return has_cause_to_lie(Lineup.of(view), memory.player, memory.card, memory.notes)
