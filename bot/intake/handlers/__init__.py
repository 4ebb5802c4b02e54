"""Which handler takes each typed command, each button and each event."""

from collections.abc import Awaitable, Callable

from bot.intake.handlers import (
    alone,
    chats,
    claims,
    deck,
    hosting,
    info,
    lobby,
    play,
    private,
    remarks,
    replay,
    seats,
    settings,
    telling,
)
from bot.intake.request import Request

Handler = Callable[[Request], Awaitable[None]]

_ANYWHERE: dict[str, Handler] = {
    "start": info.start,
    "help": info.help_,
    "rules": info.rules,
    "stats": info.stats,
    "replay": replay.typed_replay,
    "forgetme": chats.offer_to_forget,
}
GROUP_COMMANDS: dict[str, Handler] = _ANYWHERE | {
    "onww": lobby.new_game,
    "wjoin": seats.join,
    "wleave": seats.leave,
    "roles": deck.show_deck,
    **dict.fromkeys(("roleadd", "rolesadd"), deck.add_cards),
    **dict.fromkeys(("rolerem", "rolesrem"), deck.remove_cards),
    **dict.fromkeys(("rolereset", "rolesreset", "rolebasic", "rolesbasic"), deck.reset_deck),
    "deal": lobby.deal,
    "game": play.post_again,
    "claim": claims.typed_claim,
    "wvote": hosting.start_vote,
    **dict.fromkeys(("wstop", "onwwstop"), hosting.stop),
    "settings": settings.open_settings,
    "host": hosting.typed_host,
    "away": hosting.hand_over,
    "notify": chats.notify,
}
# What players of other bots type.
HABITS: dict[str, Handler] = {
    **dict.fromkeys(("newgame", "startgame"), lobby.new_game),
    **dict.fromkeys(("join", "next", "nextgame", "queue"), seats.join),
    **dict.fromkeys(("leave", "flee"), seats.leave),
    "players": seats.show_players,
    "forcestart": lobby.deal,
    "ready": play.ready,
    "extend": play.extend,
    "time": hosting.show_time,
    **dict.fromkeys(("stop", "killgame"), hosting.stop),
}
PRIVATE_COMMANDS: dict[str, Handler] = _ANYWHERE | {
    "act": private.act,
    "claim": private.claim,
    "wvote": alone.vote,
    "game": alone.show_game,
    "onww": alone.play_now,
    **dict.fromkeys(("wstop", "onwwstop"), alone.stop),
}

# Buttons on old messages carry these verbs, so none can be renamed.
_BUTTONS_ANYWHERE: dict[str, Handler] = {
    "hand": play.show_secrets,
    "pick": play.pick,
    "act": play.act,
    "show": play.show_panel,
    "howto": play.how_to_play,
    "cards": play.explain_cards,
    "claim": telling.shared_role,
    "about": telling.shared_place,
    "tell": telling.panel_pick,
    "withdraw": telling.withdraw,
    "say": remarks.remark,
    "told": claims.offered_claim,
    "ready": play.ready,
    "extend": play.extend,
    "vote": play.vote,
    "replay": replay.replay,
    "story": replay.story,
    "file": replay.file,
    "forget": chats.forget,
    "verify": replay.verify,
}
GROUP_BUTTONS: dict[str, Handler] = _BUTTONS_ANYWHERE | {
    "panel": play.open_panel,
    "game": play.post_again,
    "new": lobby.new_game,
    "again": lobby.play_again,
    "join": seats.join,
    "next": seats.join,
    "unseat": seats.unseat,
    "fit": deck.fit_deck,
    "host": hosting.open_menu,
    "done": hosting.close_menu,
    "crown": hosting.make_host,
    "lock": hosting.lock,
    "away": hosting.hand_over,
    "stay": hosting.stay,
    "startvote": hosting.start_vote,
    "stop": hosting.stop,
    "leave": seats.leave,
    "computer": seats.add_computer,
    "fill": seats.fill_with_computers,
    "uncomputer": seats.remove_computer,
    "editor": deck.open_editor,
    "page": hosting.turn_menu,
    "add": deck.add_cards,
    "remove": deck.remove_cards,
    "plan": deck.use_named_deck,
    "pace": lobby.change_pace,
    "deal": lobby.deal,
    "stats": info.turn_stats,
    "menu": settings.turn_page,
    "set": settings.change,
}
PRIVATE_BUTTONS: dict[str, Handler] = _BUTTONS_ANYWHERE | {
    "step": replay.step,
    **dict.fromkeys(("alone", "again", "new"), alone.play_now),
    "decks": alone.offer_decks,
}

EVENTS: dict[str, Handler] = {
    "added": chats.added,
    "removed": chats.removed,
    "moved": chats.moved,
    "left": seats.left_group,
}
