"""Games played on the table, over its socket."""

from tests.alone import Alone
from tests.world import settle

DECK = ["werewolf", "werewolf", "seer", "robber", "troublemaker", "villager"]
CARDS = ["robber", "troublemaker", "werewolf"]


def believing(table, believed):
    """Which cards lie where, as the page works it out."""
    cards = {each["id"]: {} for each in table["seats"] + table["center"]}
    entries = [entry for entry in table["what_if"] if entry["by"] in believed]
    for entry in entries:
        cards[entry["by"]]["role"] = entry["card"]
    for entry in entries:
        for ring in entry["moves"]:
            cards |= {place: cards[ring[index - 1]] for index, place in enumerate(ring)}
        for seen in entry["shows"] + entry["after"]:
            cards[seen["place"]].setdefault("role", seen["card"])
    return [
        cards[seat["id"]].get("role") for seat in sorted(table["seats"], key=lambda s: s["name"])
    ]


async def test_a_whole_game_and_the_next_one(world, pages):
    party = await world.lobby(3, deck=DECK, cards=CARDS)
    ana, ben, cy = everyone = await pages(party)
    names = [person.name for person in party.people]
    await ana.do(ana.button("deal"))
    await cy.reaches("night")
    assert [page.table["me"]["card"] for page in everyone] == CARDS
    assert ana.place(names[0])["tap"] is None
    assert ana.place("Center 1")["tap"] is None

    await ana.tap(names[2])
    await ben.tap(names[0])
    assert (ben.table["me"]["half"], ben.table["me"]["moving"]) == (True, [])
    await ben.tap(names[2])
    both = {ana.table["you"], cy.table["you"]}
    assert set(ben.table["me"]["moving"]) == both
    await cy.tap("Center 2")
    await cy.do(cy.table["me"]["look"])
    assert cy.table["me"]["notes"][-1]["place"] == "c2"

    await ana.reaches("day")
    await settle()
    me, wolf = ana.table["you"], cy.table["you"]
    assert ana.table["me"]["notes"] == [
        {"kind": "move", "places": [me, wolf]},
        {"kind": "look", "place": me, "card": "werewolf"},
    ]
    await ben.do(ben.button("truth"))
    assert ben.table["me"]["shown"]["role"] == "troublemaker"
    await ben.do(ben.button("sayit"))
    await ana.tell("Robber", names[2], "Werewolf", "Werewolf")  # A confession asks first.
    await cy.tell("Robber")
    await cy.do(cy.place(names[0])["menu"][1])
    assert cy.table["talk"][-1]["text"] == f"👉 {names[2]} accuses {names[0]}."
    assert set(cy.table["warnings"][0]["seats"]) == {me, wolf}
    assert [{each["from"], each["to"]} for each in cy.table["arrows"]] == [{me, wolf}] * 2
    assert believing(cy.table, [me]) == ["werewolf", None, "robber"]
    assert believing(cy.table, [me, ben.table["you"]]) == ["robber", "troublemaker", "werewolf"]

    for page in everyone:
        await page.do(page.button("ready"))
    for page, target in zip(everyone, (2, 2, 0), strict=True):
        await page.reaches("vote")
        await page.tap(names[target])
    await ana.reaches("finished")
    places = {place["id"]: place for place in ana.table["reveal"]["places"]}
    assert (places[wolf]["dead"], places[wolf]["final"], places[me]["won"]) == (
        True,
        "werewolf",
        True,
    )

    assert names[2] in (await ana.do(ana.button("coach")))["text"]

    await ana.do(ana.table["reveal"]["again"])
    assert (ana.table["phase"], len(ana.table["seats"])) == ("lobby", 3)
    assert ben.table["game"] == party.id != ana.table["game"]
    await ana.do(ana.button("deal"))
    await ben.reaches("night")
    [back_late] = await pages(party, party.people[2:])
    assert ben.table["game"] == back_late.table["game"] == ana.table["game"]
    assert world.telegram.rejected == []


async def test_a_member_watches_and_then_joins_and_edits_the_deck(world, pages):
    party = await world.lobby(3)
    [watcher] = await pages(party, [world.admin])
    assert (watcher.table["you"], watcher.table["me"]) == (None, None)
    await watcher.do(watcher.button("join"))
    cards = [card for box in watcher.table["lobby"]["boxes"] for card in box["cards"]]
    await watcher.do(next(card["add"] for card in cards if card["role"] == "tanner"))
    assert "tanner" in watcher.table["deck"]
    await watcher.do(watcher.button("leave"))
    await watcher.do(watcher.table["lobby"]["decks"][0])

    await party.deal()
    await watcher.reaches("night")
    assert watcher.table["me"] is None
    assert not any(each["tap"] for each in watcher.table["seats"] + watcher.table["center"])
    assert "queue" in (await watcher.do(watcher.button("next")))["text"]


async def test_a_game_alone_has_the_computers_lines_and_leads_on_to_the_next(world, pages):
    alone = Alone(world)
    await alone.begin("villager")
    [page] = await pages(alone)
    await page.do(page.button("act"))
    await page.until(lambda: page.table["talk"])
    assert not any(said["text"].startswith("🤖") for said in page.table["talk"])
    await page.do(page.button("ready"))
    await page.reaches("vote")
    await page.tap("🤖 Bolt")
    await page.reaches("finished")
    assert "Bolt" in (await page.do(page.button("coach")))["text"]
    await page.do(page.table["reveal"]["again"])
    assert (page.table["phase"], page.table["alone"]) == ("night", True)
    assert world.telegram.rejected == []


async def test_one_person_can_use_both_the_buttons_and_the_table(world, pages):
    party = await world.lobby(3, deck=DECK, cards=CARDS)
    night = await party.deal()
    _, ben, _ = await pages(party)
    first, _, third = (person.name for person in party.people)
    await night.tap(party.people[1], first).answer()
    await ben.until(lambda: ben.table["me"]["chosen"] == [ben.place(first)["id"]])
    await ben.tap(third)
    assert f"{first} and {third}" in await party.secrets(night, party.people[1])
