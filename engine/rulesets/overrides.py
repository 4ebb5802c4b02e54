"""How older rulesets behave otherwise than the newest, whose behavior is `Ruleset`'s default."""

from typing import Any

from engine.waits import fixed_waits

BEFORE_FOURTH: dict[str, Any] = {
    "waits": fixed_waits,
    "locks_computers": False,
    "balances_decks": False,
    "returns_votes": False,
    "converses": False,
}
BEFORE_THIRD: dict[str, Any] = BEFORE_FOURTH | {
    "has_remarks": False,
    "hurries_for_one": False,
    "looks_at_once": False,
    "gives_reasons": False,
    "pause_before_vote": 0,
    "reminds_after_extension": False,
    "needs_a_vote": False,
    "hurries": False,
    "hosted": False,
}
