"""The achievements of a finished game. They read teams and abilities, and name no card."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from engine.game.belief import believed_role
from engine.game.claims import is_true
from engine.game.ended import EndedGame
from engine.night.actions import Looked, Moved, known_to, moved, only
from engine.places import CENTER, Player
from engine.teams import Goal
from engine.verdict.abilities import SpoilsByDying

_BIG_TABLE = 5


class Part:
    """The part that one player had in a finished game."""

    def __init__(self, game: EndedGame, player: Player) -> None:
        assert game.outcome
        roles, outcome = game.rules.roles, game.outcome
        self.game, self.outcome, self.player = game, outcome, player
        self.won, self.died = player in game.winners, player in outcome.dead
        self.loyal = player not in outcome.traitors
        self.dealt, self.final = roles[game.dealt[player]], roles[outcome.counts_as[player]]
        notes = known_to(player, game.actions)
        self.believed = roles[
            believed_role(game.rules, player, self.dealt.id, notes) or self.dealt.id
        ]
        self.monsters = {p for p in game.players if roles[outcome.counts_as[p]].monster}
        self.innocents = {p for p in game.players if roles[outcome.counts_as[p]].innocent}
        self.slain = self.monsters.intersection(outcome.dead)
        self.tally = Counter(game.votes.values())
        self.against, self.vote = self.tally[player], game.votes.get(player)
        self.shot = {victim for victim, by in outcome.shot_by.items() if by == player}
        self.moves = list(only(Moved, game.actions, player))
        self.times_moved = sum(player in move.places for move in only(Moved, game.actions))
        self.saw_monster_at = {
            look.place for look in only(Looked, game.actions, player) if roles[look.face].monster
        }
        self.story = dict(game.claims).get(player)
        self.honest = bool(self.story and is_true(self.story, player, self.dealt.id, game.actions))
        self.lied = bool(self.story) and not self.honest

    @property
    def at_big_table(self) -> bool:
        return len(self.game.players) >= _BIG_TABLE

    def moved_card_of(self, players: Iterable[Player]) -> bool:
        return any(player in move.places for player in players for move in self.moves)

    def was_dealt_a_monster(self, player: Player | None) -> bool:
        return bool(player and self.game.rules.roles[self.game.dealt[player]].monster)

    def holds_dealt_card(self) -> bool:
        came_from = {place: place for place in self.game.dealt}
        for move in only(Moved, self.game.actions):
            came_from = moved(came_from, move.places)
        return came_from[self.player] == self.player

    def took_the_role_of_a_victim(self) -> bool:
        claims, dealt = dict(self.game.claims), self.game.dealt
        return any(
            self.story and self.dealt.id != self.story.role == claims[victim].role == dealt[victim]
            for victim in self.outcome.dead
            if victim in claims
        )


_Test = Callable[[Part], object]

# The names are stored.
_FOR_A_WIN: dict[str, _Test] = {
    "unwitting_wolf": lambda p: p.final.monster and p.believed.innocent and p.dealt.innocent,
    "robbed_a_wolf": lambda p: (
        p.moved_card_of([p.player]) and p.final.monster and p.player in p.saw_monster_at
    ),
    "honest_monster": lambda p: p.dealt.monster and p.honest,
    "impostor": lambda p: p.lied and p.took_the_role_of_a_victim(),
    "backstabber": lambda p: (
        p.dealt.monster and p.vote in p.outcome.dead and p.was_dealt_a_monster(p.vote)
    ),
    "framed": lambda p: p.moved_card_of(
        victim for victim in p.slain if not p.was_dealt_a_monster(victim)
    ),
    "last_laugh": lambda p: p.final.having(SpoilsByDying),
    "parting_shot": lambda p: p.shot & p.monsters,
    "fall_guy": lambda p: (
        p.loyal and p.died and p.final.team.goal is Goal.SURVIVE and not p.final.monster
    ),
    "martyr": lambda p: p.loyal and p.died and p.final.innocent,
    "guardian": lambda p: p.outcome.protections.get(p.player) in p.outcome.spared,
    "changed_sides": lambda p: p.loyal and p.final.team not in (p.dealt.team, p.believed.team),
    "swapped_twice": lambda p: p.times_moved > 1,
    "blind_luck": lambda p: p.moved_card_of([p.player]) and p.moved_card_of(CENTER),
    "close_shave": lambda p: (
        p.final.monster and p.outcome.dead and 0 < p.against == max(p.tally.values()) - 1
    ),
    "silver_tongue": lambda p: p.final.monster and p.believed.monster and p.lied,
    "white_lie": lambda p: p.loyal and p.dealt.innocent and p.final.innocent and p.lied and p.slain,
    "unsuspected": lambda p: p.final.monster and not p.against,
    "eyewitness": lambda p: p.vote in p.saw_monster_at & p.slain,
    "gut_feeling": lambda p: p.vote in p.slain and p.vote == p.game.suspects.get(p.player),
    "alone_on_top": lambda p: p.at_big_table and len(p.game.winners) == 1,
    "peacemaker": lambda p: not p.monsters and not p.outcome.dead,
}
_FOR_A_LOSS: dict[str, _Test] = {
    "bad_trade": lambda p: p.player in p.slain and p.dealt.innocent and p.moved_card_of([p.player]),
    "guilty_conscience": lambda p: p.believed.monster and p.final.innocent and p.lied,
    "friendly_fire": lambda p: p.final.innocent and p.shot & p.innocents,
    "wrongly_accused": lambda p: p.died and p.dealt.innocent and p.final.innocent and p.honest,
    "lone_voice": lambda p: (
        p.at_big_table
        and p.final.innocent
        and p.vote in p.monsters
        and sum(p.tally[monster] for monster in p.monsters) == 1
    ),
    "wallflower": lambda p: p.final.having(SpoilsByDying) and not p.against,
}
_EITHER_WAY: dict[str, _Test] = {
    "boomerang": lambda p: p.times_moved and p.holds_dealt_card(),
    "untouchable": lambda p: p.player in p.outcome.spared,
    "public_enemy": lambda p: p.at_big_table and p.against == len(p.game.players) - 1,
}
ACHIEVEMENTS = (*_FOR_A_WIN, *_FOR_A_LOSS, *_EITHER_WAY)
"""Within each kind, the better story comes first."""


def achievements_of(game: EndedGame, player: Player) -> Iterator[str]:
    if game.outcome:
        part = Part(game, player)
        tests = (_FOR_A_WIN if part.won else _FOR_A_LOSS) | _EITHER_WAY
        yield from (name for name, test in tests.items() if test(part))
