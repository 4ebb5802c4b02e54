"""A member's standing in a chat, in the Bot API's `ChatMember` forms."""

from typing import Literal

from bot.emulator.user import User
from bot.emulator.wire import Json

Status = Literal["creator", "administrator", "member", "restricted", "left", "kicked"]

ADMIN_RIGHTS = (
    "can_change_info", "can_delete_messages", "can_delete_stories", "can_edit_stories",
    "can_invite_users", "can_manage_chat", "can_manage_video_chats", "can_post_stories",
    "can_promote_members", "can_restrict_members",
)  # fmt: skip
MEMBER_RIGHTS = (
    "can_add_web_page_previews", "can_change_info", "can_edit_tag", "can_invite_users",
    "can_manage_topics", "can_pin_messages", "can_react_to_messages", "can_send_audios",
    "can_send_documents", "can_send_messages", "can_send_other_messages", "can_send_photos",
    "can_send_polls", "can_send_video_notes", "can_send_videos", "can_send_voice_notes",
)  # fmt: skip
FIELDS: dict[Status, Json] = {
    "creator": {"is_anonymous": False},
    "administrator": {"is_anonymous": False, "can_be_edited": False}
    | dict.fromkeys(ADMIN_RIGHTS, True),
    "member": {},
    "restricted": {"is_member": True, "until_date": 0} | dict.fromkeys(MEMBER_RIGHTS, False),
    "left": {},
    "kicked": {"until_date": 0},
}


def chat_member(user: User, status: Status) -> Json:
    return {"user": user.to_json(), "status": status, **FIELDS[status]}


def member_with_text_only(user: User, *, is_member: bool) -> Json:
    """A restriction outlasts membership, so only `is_member` tells of a coming or a going."""
    return chat_member(user, "restricted") | {"is_member": is_member, "can_send_messages": True}
