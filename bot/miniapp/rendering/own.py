"""What one viewer has that the others do not: their secrets, and what they can do."""

from collections.abc import Iterator

from bot.miniapp.rendering.ending import coach_offer
from bot.miniapp.rendering.lobby import hint_for_seated
from bot.miniapp.rendering.parts import Json, offer, offers, token
from bot.screens import captions
from bot.screens.choices import choice_echo
from bot.screens.claims import story_text
from bot.screens.fitting import PANEL
from bot.screens.markup import as_plain
from bot.screens.menus import REMARKS
from bot.screens.notes import meeting_note
from bot.screens.role_words import ROLE_WORDS
from bot.screens.roster import Roster, role_name
from bot.screens.secrets import secrets_text, vote_echo
from bot.screens.steps import choice_caption, step_prompt
from bot.table import actions as act
from bot.table.actions import Action
from bot.table.drafts import Draft
from bot.table.model import Me, Table, table_of
from bot.table.offers import open_answers
from engine.game.phase import Phase
from engine.game.view import Secrets, View
from engine.night import actions as did
from engine.places import Place, Player
from engine.stories.moves import ring_chosen
from engine.stories.packing import pack_picks
from engine.stories.telling import Lineup, Next


def table_json(shared: Json, roster: Roster, view: View, viewer: Player, draft: Draft) -> Json:
    """`view` is the viewer's own."""
    table = table_of(view, draft.picks)
    me = _me(roster, table, table.me, draft) if table.me and not view.phase.ended else None
    taps = _taps(roster, table, me and me["story"]) if table.me else {}
    menus, (first, more) = _menus(roster, table, viewer), _actions(table, viewer)
    coach = [coach_offer(roster)] if table.me and view.phase is Phase.FINISHED else []
    waits_for_deal = view.phase is Phase.LOBBY and viewer in view.players
    return shared | {
        "hint": hint_for_seated(roster, view, viewer) if waits_for_deal else shared["hint"],
        "you": viewer if viewer in view.players else None,
        "me": me,
        "seats": [
            seat | {"tap": taps.get(seat["id"]), "menu": menus.get(seat["id"], [])}
            for seat in shared["seats"]
        ],
        "center": [card | {"tap": taps.get(card["id"])} for card in shared["center"]],
        "buttons": _answers(roster, table) + offers(roster, table, first) + coach,
        "more": offers(roster, table, more),
    }


def _answers(roster: Roster, table: Table) -> list[Json]:
    """Such as Yes and No. Everyone has these and Skip, or a glance would show who is asked."""
    view = table.view
    if not table.me or view.phase is not Phase.NIGHT or table.me.secrets.final:
        return []
    answers = [offer(roster.label(each), act.Pick(view.round, each)) for each in open_answers(view)]
    skip = act.Choose(view.round)
    if answers and skip not in table.actions:
        answers.append(offer(roster.say(captions.SKIP), skip))
    return answers


def _actions(table: Table, viewer: Player) -> tuple[list[Action], list[Action]]:
    """Those that matter now, and the rest."""
    view = table.view
    has_a_part = viewer in view.players + view.queue
    if view.phase is Phase.LOBBY:
        seat = act.Leave() if has_a_part else act.Join()
        rest = table.offers(act.AddComputer, act.RemoveComputer, act.ChangePace, act.Lock)
        return [seat, act.FillWithComputers(), act.Deal()], [*rest, act.Stop()]
    if not table.me:
        return [] if has_a_part else [act.Queue()], [act.Stop()]
    first: list[Action] = [act.Choose(view.round), act.Truth(), act.Bluff(), act.SayIt()]
    first += [act.Ready(), act.AddTime()]
    if viewer in view.called + view.handed_over:
        first.append(act.Stay())
    more = [act.Say("deny"), act.Withdraw(), act.StartVote()]
    if len(view.people) > 1:
        more.append(act.HandOver())
    return first, [*more, act.Stop()]


def _taps(roster: Roster, table: Table, story: Json | None) -> dict[Place, Json]:
    if story and story["started"]:
        return {choice["place"]: choice for choice in story["choices"] if choice["place"]}
    picks: dict[Place, Action] = {pick.place: pick for pick in table.offers(act.Pick)}
    picks |= {vote.target: vote for vote in table.offers(act.Vote)}
    return {place: offer(roster.label(place), action) for place, action in picks.items()}


def _menus(roster: Roster, table: Table, viewer: Player) -> dict[Player, list[Json]]:
    """What can be done about each of the others."""
    say, host = roster.say, table.view.host
    remarks = {kind: say(words) for kind, words in {**REMARKS, "deny": captions.DENY}.items()}
    menus: dict[Player, list[Json]] = {}
    for action in table.actions:
        match action:
            case act.Say(kind=kind, target=str(player)) if table.me and kind in remarks:
                label = remarks[kind]
            case act.Unseat(player=player) if player != viewer:
                label = say("Unseat")
            case act.MakeHost(player=player) if player not in (viewer, host):
                label = say("New host")
            case _:
                continue
        menus.setdefault(player, []).append(offer(label, action))
    return menus


def _me(roster: Roster, table: Table, me: Me, draft: Draft) -> Json:
    view, secrets = table.view, me.secrets
    prompt, chosen, shown = "", [], None
    if view.phase is Phase.NIGHT:
        prompt = choice_echo(roster, view, secrets, on_panel=True)
        chosen = list(secrets.draft or secrets.choice or ())
    elif secrets.vote:
        prompt, chosen = vote_echo(roster, view, secrets.vote), [secrets.vote]
    if draft.shown and draft.shown != me.seat.claim:
        told = story_text(roster.informal(), Lineup.of(view), secrets.player, draft.shown)
        shown = {"role": draft.shown.role, "text": as_plain(told)}
    [look] = offers(roster, table, [act.ShowCard(view.period)])
    return {
        "seat": secrets.player,
        "card": secrets.card,
        "text": as_plain(secrets_text(roster, view, on_panel=True, room=PANEL)),
        "prompt": as_plain(prompt),
        "chosen": chosen,
        "half": bool(secrets.draft),
        "answered": secrets.choice is not None and not secrets.draft,
        "moving": ring_chosen(view, secrets),
        "look": look if secrets.look_waiting else None,
        "notes": list(_notes(roster, view, secrets)),
        "story": _story(roster, table, me, me.step) if me.step else None,
        "shown": shown,
    }


def _notes(roster: Roster, view: View, secrets: Secrets) -> Iterator[Json]:
    for note in secrets.notes:
        match note:
            case did.Looked(place=place, face=face):
                yield {"kind": "look", "place": place, "card": face}
            case did.Moved(places=places) | did.PassedOn(places=places):
                yield {"kind": "move", "places": places}
            case did.Met(places=places):
                yield {"kind": "meet", "places": places, "token": _met(roster, view, note)}
            case did.SawWake(places=places, role=role):
                woke = {
                    "kind": "met",
                    "emoji": ROLE_WORDS[role].emoji,
                    "name": role_name(roster.say, role),
                }
                yield {"kind": "meet", "places": places, "token": woke}
            case _ if found := token(roster.say, note):
                yield {"kind": "token", "place": note.at[0], "token": found}


def _met(roster: Roster, view: View, meeting: did.Met) -> Json:
    """It shows the commonest card that the others could have, since which they have is not told."""
    cards = sorted(view.rules.shown_cards.get(meeting.shown_as, ()))
    emoji = ROLE_WORDS[max(cards, key=view.deck.count)].emoji if cards else "👥"
    return {"kind": "met", "emoji": emoji, "name": meeting_note(roster, meeting)}


def _story(roster: Roster, table: Table, me: Me, step: Next) -> Json:
    say, view, steps = roster.say, table.view, table.offers(act.Tell)
    on_the_table = view.players + view.center
    choices = [
        offer(choice_caption(roster, step, choice), action)
        | {
            "role": choice
            if step.kind in ("role", "face") and choice in view.rules.roles
            else None,
            "place": choice if choice in on_the_table else None,
        }
        for choice, action in zip(step.choices, steps, strict=False)
    ]
    # The one step that is offered beyond the roles leads to the player's own mark.
    choices += (
        offer("🏷 " + say("My mark"), action) | {"role": None, "place": None}
        for action in steps[len(step.choices) :]
    )
    earlier = act.Tell(pack_picks(Lineup.of(view), me.picks[:-1]))
    return {
        "prompt": as_plain(step_prompt(roster, me.seat.player, step)),
        "started": bool(me.picks),
        "chosen": step.chosen,
        "choices": choices,
        "back": offer(say(captions.BACK), earlier) if me.picks else None,
    }
