"""Which handler takes each typed command, each button and each event."""

from collections.abc import Awaitable, Callable

from bot.intake.handlers import (
    alone,
    chats,
    claims,
    info,
    lobby,
    play,
    private,
    remarks,
    replay,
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
    "forgetme": chats.forget,
}
GROUP_COMMANDS: dict[str, Handler] = _ANYWHERE | {
    "onww": lobby.new_game,
    "wjoin": lobby.join,
    "wleave": lobby.leave,
    "roles": lobby.show_deck,
    **dict.fromkeys(("roleadd", "rolesadd"), lobby.add_cards),
    **dict.fromkeys(("rolerem", "rolesrem"), lobby.remove_cards),
    **dict.fromkeys(("rolereset", "rolesreset", "rolebasic", "rolesbasic"), lobby.reset_deck),
    "deal": lobby.deal,
    "game": play.post_again,
    "claim": claims.typed_claim,
    "wvote": play.start_vote,
    **dict.fromkeys(("wstop", "onwwstop"), play.stop),
    "settings": settings.open_settings,
    "notify": chats.notify,
}
PRIVATE_COMMANDS: dict[str, Handler] = _ANYWHERE | {
    "act": private.act,
    "claim": private.claim,
    "wvote": alone.vote,
    "game": alone.show_game,
    "onww": alone.play_now,
    **dict.fromkeys(("wstop", "onwwstop"), alone.stop),
    "chatter": alone.chatter,
}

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
    "verify": replay.verify,
}
GROUP_BUTTONS: dict[str, Handler] = _BUTTONS_ANYWHERE | {
    "panel": play.open_panel,
    "new": lobby.new_game,
    "again": lobby.play_again,
    "join": lobby.join,
    "leave": lobby.leave,
    "computer": lobby.add_computer,
    "fill": lobby.fill_with_computers,
    "uncomputer": lobby.remove_computer,
    "editor": lobby.open_editor,
    "page": lobby.turn_editor,
    "add": lobby.add_cards,
    "remove": lobby.remove_cards,
    "plan": lobby.use_named_deck,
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

EVENTS: dict[str, Handler] = {"added": chats.added, "removed": chats.removed, "moved": chats.moved}
