"""What the table's lobby tells each viewer to do."""


async def test_only_those_without_a_seat_are_told_to_join(world, pages):
    party = await world.lobby(3)
    world.group.join(world.stranger)
    host, guest, newcomer = await pages(party, [*party.people[:2], world.stranger])
    assert host.table["hint"] == "When all are in, tap Deal."
    assert guest.table["hint"] == "You are in. When all are, Ana taps Deal."
    assert newcomer.table["hint"].startswith("Tap Join to play.")
    await newcomer.do(newcomer.button("join"))
    assert newcomer.table["hint"] == guest.table["hint"]
