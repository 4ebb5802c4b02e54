"""What everybody at a table sees alike. It is made from the public view alone."""

from collections.abc import Iterable, Iterator

from bot.miniapp.page_words import page_words
from bot.miniapp.rendering.ending import ending
from bot.miniapp.rendering.lobby import lobby
from bot.miniapp.rendering.parts import Json, token
from bot.screens.claims import story_in_brief
from bot.screens.help import HOW_TO_VOTE
from bot.screens.lobby.table import what_next
from bot.screens.markup import as_plain
from bot.screens.notes import announcements
from bot.screens.omens import omens_to_show, seat_label
from bot.screens.play.day import advice
from bot.screens.play.heading import phase_name
from bot.screens.role_words import ROLE_WORDS, about
from bot.screens.role_words.teams import TEAM_WORDS
from bot.screens.role_words.words import Setup
from bot.screens.roster import Roster, role_name
from bot.screens.talk import lines_of_talk
from bot.screens.warnings import warning
from bot.table.model import Seat, Table, table_of
from engine.game.phase import Phase
from engine.game.view import View
from engine.night.actions import Revealed, only
from engine.places import Place
from engine.stories.moves import Deed, claimed_deeds
from engine.stories.telling import Lineup
from eventstore.service.handle import GameHandle

_LATEST_STATEMENTS = 12


def shared_json(roster: Roster, game: GameHandle) -> Json:
    table, say = table_of(game.view()), roster.say
    view = table.view
    talk, deeds = list(_talk(roster, view)), claimed_deeds(view)
    reveal = ending(roster, game) if view.phase.ended else None
    named = [*Lineup.of(view).cards]
    named += (card for story in view.claims.values() for card in (story.role, *story.faces))
    named += (place["counts_as"] for place in reveal["places"]) if reveal else ()
    return {
        "game": game.id,
        "language": say.language.replace("_", "-"),
        "rtl": say.right_to_left,
        "alone": game.record.private,
        "phase": view.phase,
        "period": view.period,
        "dusk": view.dusk,
        "title": reveal["headline"] if reveal else _title(roster, view),
        "ends_at": None if reveal else game.ends_at,
        "length": view.length,
        "hint": _hint(roster, view),
        "words": page_words(say),
        "roles": _roles(roster, view, view.rules.roles if view.phase is Phase.LOBBY else named),
        "deck": view.deck,
        "seats": [_seat(roster, table, seat) for seat in table.seats],
        "center": [_place(roster, view, place) for place in view.center],
        "announcements": announcements(roster, view.announcements),
        "omens": [
            {"emoji": omen.emoji, "text": as_plain(omen.line.text)}
            for omen in (omens_to_show(roster, view) if not reveal else ())
        ],
        "arrows": [
            {"by": deed.teller, "from": deed.ring[0], "to": deed.ring[1]}
            for deed in deeds
            if deed.is_swap
        ],
        "warnings": [
            {"text": as_plain(warning(roster, view, each)), "seats": each.players}
            for each in table.warnings
        ],
        "talk": talk,
        "what_if": list(map(_what_if, deeds)),
        "lobby": lobby(roster, table) if view.phase is Phase.LOBBY else None,
        "reveal": reveal,
    }


def _title(roster: Roster, view: View) -> str:
    if view.phase is Phase.LOBBY:
        return roster.say("Players: {count}", count=len(view.players))
    return phase_name(roster, view)


def _hint(roster: Roster, view: View) -> str:
    if view.phase is Phase.LOBBY:
        return what_next(roster, view)
    if view.phase is Phase.DAY and (part := advice(roster, view)):
        return as_plain(part.text or "")
    return roster.say(HOW_TO_VOTE) if view.phase is Phase.VOTE else ""


def _roles(roster: Roster, view: View, cards: Iterable[str]) -> Json:
    say, setup = roster.say, Setup.of_game(view)
    roles = (view.rules.roles[card] for card in dict.fromkeys(cards))
    return {
        role.id: {
            "emoji": ROLE_WORDS[role.id].emoji,
            "name": role_name(say, role.id),
            "about": as_plain(about(say, role, setup)),
            "colors": TEAM_WORDS[role.team.id].colors,
        }
        for role in roles
    }


def _place(roster: Roster, view: View, place: Place, *told: str) -> Json:
    """`told` is what else a screen reader says of it."""
    here = [each for each in view.announcements if place in each.at]
    return {
        "id": place,
        "name": seat_label(roster, view, place),
        "tokens": [found for each in here if (found := token(roster.say, each))],
        "face_up": next((shown.face for shown in only(Revealed, here)), None),
        "label": "\n".join([roster.name(place), *told, *announcements(roster, here)]),
    }


def _seat(roster: Roster, table: Table, seat: Seat) -> Json:
    view, player = table.view, seat.player
    claim, told = None, []
    if seat.claim:
        text = as_plain(story_in_brief(roster.informal(), Lineup.of(view), player, seat.claim))
        claim, told = {"role": seat.claim.role, "text": text, "changed": seat.changed_story}, [text]
    return _place(roster, view, player, *told) | {
        "computer": player in view.computers,
        "host": player == view.host,
        "done": view.phase in (Phase.DAY, Phase.VOTE) and player not in view.waiting_for,
        "claim": claim,
    }


def _talk(roster: Roster, view: View) -> Iterator[Json]:
    statements = view.statements
    for number, said in list(enumerate(statements))[-_LATEST_STATEMENTS:]:
        so_far = view._replace(statements=statements[: number + 1])
        for line in lines_of_talk(roster, so_far, number):
            text = as_plain(line).removeprefix(roster.name(said.player) + roster.say.colon)
            where = {"seat": said.player, "target": said.target}
            yield {"n": number, "kind": said.kind, "text": text} | where


def _what_if(deed: Deed) -> Json:
    seen = [{"place": deed.seen[0], "card": deed.seen[1]}] if deed.seen else []
    return {
        "by": deed.teller,
        "card": deed.role,
        "shows": [] if deed.ring else seen,
        "moves": [deed.ring] if deed.ring else [],
        "after": seen if deed.ring else [],
    }
