import pytest


def mention(user):
    return f'<a href="tg://user?id={user.id}">{user.name}</a>'


@pytest.fixture
def people(telegram, group):
    people = [telegram.user(f"P{n}", username=f"player_{n}") for n in range(7)]
    group.members.update(people)
    return people


async def test_only_the_first_five_mentions_notify(bot, group, people):
    await bot.send_message(group.id, "@Player_0 " + " ".join(map(mention, people[1:])), "HTML")
    await bot.send_message(group.id, " ".join(map(mention, people[5:])), "HTML")
    first, second = group.messages
    assert (first.notified, second.notified) == (people[:5], people[5:])
    assert (group.notified(), group.notified(after=first)) == (set(people), set(people[5:]))


async def test_no_one_is_notified_silently_by_an_edit_or_after_leaving(bot, group, lobby, people):
    await bot.send_message(group.id, mention(people[0]), "HTML", disable_notification=True)
    await bot.edit_message_text(mention(people[1]), group.id, lobby.id, parse_mode="HTML")
    group.leave(people[2])
    await bot.send_message(group.id, mention(people[2]), "HTML")
    assert group.notified() == set()


async def test_a_private_message_notifies_without_a_mention(telegram, bot, ana):
    telegram.private(ana).say(ana, "/start")
    await bot.send_message(ana.id, "hi")
    assert telegram.private(ana).notified() == {ana}


async def test_a_command_carries_its_usernames_and_picked_names(telegram, bot, group, ana, people):
    command = f"/claim@{telegram.username}"
    group.say(ana, f"{command} 🐺 P1 @player_2 a@mail", mentions=[people[1]])
    (update,) = await bot.get_updates()
    found = update.message.parse_entities()
    assert [(entity.type, text) for entity, text in found.items()] == [
        ("bot_command", command),
        ("text_mention", "P1"),
        ("mention", "@player_2"),
    ]
    assert update.message.entities[1].user.id == people[1].id
