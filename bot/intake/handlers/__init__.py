"""Which handler takes each typed command, each button and each event."""

from bot.intake.handlers import (
    actions,
    alone,
    chats,
    claims,
    coach,
    info,
    lobby,
    menus,
    next_game,
    panels,
    private,
    puzzle,
    replay,
    settings,
    sharing,
)
from bot.intake.request import Handler
from bot.table import actions as act

_ANYWHERE: dict[str, Handler] = {
    "start": info.start,
    "help": info.help_,
    "rules": info.rules,
    "stats": info.stats,
    "replay": replay.typed_replay,
    "puzzle": puzzle.today,
    "forgetme": chats.offer_to_forget,
}
GROUP_COMMANDS: dict[str, Handler] = _ANYWHERE | {
    "onww": lobby.new_game,
    "wjoin": actions.plain(act.Join()),
    "wleave": actions.leave,
    "roles": info.show_deck,
    **dict.fromkeys(("roleadd", "rolesadd"), actions.add_cards),
    **dict.fromkeys(("rolerem", "rolesrem"), actions.remove_cards),
    **dict.fromkeys(
        ("rolereset", "rolesreset", "rolebasic", "rolesbasic"), actions.plain(act.UseDeck("basic"))
    ),
    "deal": actions.plain(act.Deal()),
    "game": info.post_again,
    "claim": claims.typed_claim,
    "wvote": actions.start_vote,
    **dict.fromkeys(("wstop", "onwwstop"), actions.plain(act.Stop())),
    "settings": settings.open_settings,
    "host": actions.host,
    "away": actions.hand_over,
    "notify": chats.notify,
}
# What players of other bots type.
HABITS: dict[str, Handler] = {
    **dict.fromkeys(("newgame", "startgame"), lobby.new_game),
    **dict.fromkeys(("join", "next", "nextgame", "queue"), GROUP_COMMANDS["wjoin"]),
    **dict.fromkeys(("leave", "flee"), actions.leave),
    "players": info.show_players,
    "forcestart": GROUP_COMMANDS["deal"],
    "ready": actions.plain(act.Ready()),
    "extend": actions.plain(act.AddTime()),
    "time": info.show_time,
    **dict.fromkeys(("stop", "killgame"), GROUP_COMMANDS["wstop"]),
}
PRIVATE_COMMANDS: dict[str, Handler] = _ANYWHERE | {
    "act": private.choose,
    "claim": private.claim,
    "wvote": alone.vote,
    "game": alone.show_game,
    "onww": alone.play_now,
    **dict.fromkeys(("wstop", "onwwstop"), alone.stop),
    **dict.fromkeys(("settings", "roles"), next_game.show),
    **dict.fromkeys(("roleadd", "rolesadd"), next_game.add_cards),
    **dict.fromkeys(("rolerem", "rolesrem"), next_game.remove_cards),
}

# Buttons on old messages carry these verbs, so none can be renamed.
_BUTTONS_ANYWHERE: dict[str, Handler] = dict.fromkeys(act.ACTIONS, actions.tapped) | {
    "show": panels.show,
    "howto": info.help_in_game,
    "host": menus.more,
    "page": menus.turn,
    "replay": replay.replay,
    "story": replay.story,
    "coach": coach.coach,
    "file": replay.file,
    "share": sharing.share,
    "forget": chats.forget,
    "wolf": puzzle.pick,
    "solve": puzzle.answer,
    "hint": puzzle.hint,
    "verify": replay.verify,
}
GROUP_BUTTONS: dict[str, Handler] = _BUTTONS_ANYWHERE | {
    "panel": panels.open_in_group,
    "game": info.post_again,
    "new": lobby.new_game,
    "again": lobby.play_again,
    "editor": menus.roles,
    "done": menus.close,
    "stats": info.turn_stats,
    "menu": settings.turn_page,
    "set": settings.change,
    "solution": puzzle.solution,
}
PRIVATE_BUTTONS: dict[str, Handler] = _BUTTONS_ANYWHERE | {
    "step": replay.step,
    "puzzles": puzzle.list_days,
    "puzzle": puzzle.turn_to_day,
    "nameme": sharing.name_me,
    "unshare": sharing.revoke,
    **dict.fromkeys(("alone", "again", "new"), alone.play_now),
    "decks": next_game.show,
    "menu": next_game.turn_page,
    "set": next_game.change,
}
POP_UPS = frozenset({"solution", "hand", "howto", "truth", "bluff", "story", "coach", "step"})
"""Buttons that only show something again, so a repeat needs no receipt to stop it."""
HARMLESS = POP_UPS | {
    *("show", "panel", "game", "host", "editor", "page", "done", "menu", "decks"),
    *("stats", "replay", "file", "verify", "puzzles", "puzzle"),
}
"""Buttons that change nothing. Any other is guarded against a double tap."""

EVENTS: dict[str, Handler] = {
    "added": chats.added,
    "removed": chats.removed,
    "moved": chats.moved,
    "left": chats.member_left,
}
