from collections import Counter
from random import Random


class Gossip:
    """Tells the truth unless it is a wolf, and votes for whoever is blamed the most."""

    def move(self, view, moves):
        chance = Random(view.key)
        if view.phase == "night":
            return chance.choice([move for move in moves if move.places])
        if view.phase == "day":
            wait, truth, *others = moves
            if any(speaker == view.me for speaker, _ in view.statements):
                return wait
            if view.card != "werewolf":
                return truth
            return next((move for move in others if move.role == "villager"), wait)
        blamed = Counter(m.places for _, m in view.statements if m.kind in ("accuse", "intend"))
        return max(moves, key=lambda move: blamed[move.places])
