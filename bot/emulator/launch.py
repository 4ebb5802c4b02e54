"""Opening a Mini App, with the data that Telegram signs for it."""

import hmac
import json
from urllib.parse import parse_qs, urlencode, urlsplit

from bot.emulator.state import Telegram
from bot.emulator.user import User


def init_data(token: str, user: User, date: int, start_param: str = "") -> str:
    fields = {
        "auth_date": str(date),
        "signature": "c2lnbmVkIGZvciB0aGlyZCBwYXJ0aWVz",
        "user": json.dumps(user.to_json(), ensure_ascii=False, separators=(",", ":")),
    }
    if start_param:
        fields["start_param"] = start_param
    lines = "\n".join(sorted(f"{name}={value}" for name, value in fields.items()))
    key = hmac.new(b"WebAppData", token.encode(), "sha256").digest()
    return urlencode(fields | {"hash": hmac.new(key, lines.encode(), "sha256").hexdigest()})


def launch_url(telegram: Telegram, user: User, address: str) -> str | None:
    """What an app loads for a `web_app` button's address, or for a link to the main Mini App.

    None for such a link if the bot has none.
    """
    parts, start_param = urlsplit(address), ""
    if parts.hostname == "t.me":
        if not telegram.main_app_url:
            return None
        start_param = parse_qs(parts.query).get("startapp", [""])[0]
        address = f"{telegram.main_app_url}?{urlencode({'tgWebAppStartParam': start_param})}"
    data = init_data(telegram.token, user, telegram.date(), start_param)
    return f"{address}#{urlencode({'tgWebAppData': data, 'tgWebAppPlatform': 'unknown'})}"
