import pytest

from bot.app.doctor import findings
from bot.emulator import Fault
from tests.bot.failures.watching import calls


async def problems(world, chat=None):
    found = findings(world.config, chat or world.group.id)
    return [each.text async for each in found if not each.fine and not each.optional]


def left_behind(world):
    return [message for message in world.group.messages if not message.deleted]


async def test_each_kind_of_call_is_tried_in_that_group_alone_and_cleaned_up(world):
    doctor = await world.cli("doctor", "--chat", world.group.id)
    assert (doctor.returncode, world.group.id < 0) == (0, True)
    for kind in ("a keyboard", "an edit", "a countdown", "a picture", "a file"):
        assert f"ok   {kind}: accepted" in doctor.stdout
    assert len(calls(world, "deleteMessage")) == 3
    assert not left_behind(world)
    assert {call.params.get("chat_id") for call in world.telegram.calls} == {None, world.group.id}
    assert not calls(world, "getUpdates")


async def test_missing_rights_are_named_and_what_was_posted_is_deleted(world):
    world.group.allows_media = False
    assert await problems(world) == [
        "a picture: Not enough rights to send photos to the chat; "
        "the bot lacks the right to send photos",
        "a file: Not enough rights to send documents to the chat; "
        "the bot lacks the right to send files",
    ]
    assert not left_behind(world)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda group: group.mute_bot(), "lacks the right to send messages"),
        (lambda group: group.remove_bot(), "add the bot to the group again"),
        (lambda group: setattr(group, "refusal", "CHAT_RESTRICTED"), "a keyboard: CHAT_RESTRICTED"),
    ],
)
async def test_a_group_that_takes_nothing_is_explained(world, change, words):
    change(world.group)
    assert words in (await problems(world))[0]


async def test_an_unknown_id_gets_one_finding(world):
    [problem] = await problems(world, -world.group.id)
    assert "begins with a minus" in problem
    assert len(world.telegram.rejected) == 1
    world.telegram.rejected.clear()


async def test_a_group_outside_the_allow_list_fails(world):
    world.settings["ONUW_ALLOWED_CHATS"] = "-5"
    assert await problems(world) == [f"ONUW_ALLOWED_CHATS does not list {world.group.id}"]


async def test_a_429_is_waited_out_and_a_message_that_stays_is_named(world):
    world.telegram.inject(Fault(method="sendPhoto", status=429, retry_after=20, times=1))
    world.telegram.inject(Fault(method="deleteMessage", times=1))
    [problem] = await problems(world)
    [message] = left_behind(world)
    assert problem == f"deleting message {message.id}: Internal Server Error: restart"
