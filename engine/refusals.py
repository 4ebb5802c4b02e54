"""Why a command changed nothing."""

from enum import StrEnum

from engine.stored import Stored


class Why(StrEnum):
    OVER = "over"
    NOT_OPEN = "not_open"
    ALREADY_OPEN = "already_open"
    ALREADY_DEALT = "already_dealt"
    TOO_EARLY = "too_early"
    TOO_LATE = "too_late"
    NOT_DUE = "not_due"
    TOO_MANY_COMMANDS = "too_many_commands"

    NOT_SEATED = "not_seated"
    ALREADY_SEATED = "already_seated"
    TABLE_FULL = "table_full"
    NO_SUCH_PLAYER = "no_such_player"
    MAY_NOT_UNSEAT = "may_not_unseat"
    MAY_NOT_DEAL = "may_not_deal"
    MAY_NOT_START_VOTE = "may_not_start_vote"
    MAY_NOT_STOP = "may_not_stop"
    MAY_NOT_STOP_SLOW_GAME = "may_not_stop_slow_game"

    UNKNOWN_ROLE = "unknown_role"
    BOX_LIMIT = "box_limit"
    PAIR_ONLY = "pair_only"
    NEEDS_MOVER = "needs_mover"
    TOO_FEW_MONSTERS = "too_few_wolves"
    NOT_IN_DECK = "not_in_deck"
    TOO_FEW_PLAYERS = "too_few_players"
    TOO_FEW_CARDS = "too_few_cards"
    TOO_MANY_CARDS = "too_many_cards"

    ILLEGAL_CHOICE = "illegal_choice"
    MAY_NOT_PASS = "may_not_pass"
    ALREADY_READY = "already_ready"
    DAY_AT_LONGEST = "day_at_longest"
    SELF_VOTE = "self_vote"


class Refusal(Stored):
    why: Why
    role: str | None = None
    count: int | None = None
