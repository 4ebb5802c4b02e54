"""Telegram's dialect of HTML. It accepts and refuses what Telegram's parser does, in its words."""

import re
import sys
from dataclasses import dataclass

from bot.emulator.wire import ApiError, Json, malformed

ENTITY_TYPES = {
    "b": "bold", "strong": "bold", "i": "italic", "em": "italic", "u": "underline",
    "ins": "underline", "s": "strikethrough", "strike": "strikethrough", "del": "strikethrough",
    "a": "text_link", "code": "code", "pre": "pre", "blockquote": "blockquote",
    "tg-spoiler": "spoiler", "span": "spoiler", "tg-emoji": "custom_emoji", "tg-time": "date_time",
}  # fmt: skip
NAMED_CHARACTERS = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
REFERENCE = re.compile(r"&(?:(lt|gt|amp|quot)(?![a-zA-Z])|#([0-9]+)|#[xX]([0-9a-fA-F]+));?")
LONGEST_REFERENCE = 9
TAG_NAME = re.compile(r"</?([^ \t\r\n\v>]*)")
SPACES = re.compile(r"[ \t\r\n\v]*")
ATTRIBUTE_NAME = re.compile(r"""([^ \t\r\n\v=>/"']*)[ \t\r\n\v]*(=?)[ \t\r\n\v]*""")
ATTRIBUTE_VALUE = re.compile(r""""([^"]*)"?|'([^']*)'?|([A-Za-z0-9.-]*)""")
MENTION = re.compile(r"tg://user\?id=([0-9]{1,12})")
LINK = re.compile(r"tg://\S+|(?:https?://)?[\w-]+(?:\.[\w-]+)+(?:[:/?#]\S*)?", re.IGNORECASE)
TIME_FORMAT = re.compile(r"[rR]|[wWdDtT]*")
LEADING_DIGITS = re.compile(r"[0-9]{0,30}")


@dataclass(slots=True)
class Span:
    """An entity while it is measured in code points. `fields` is None if only the words stay."""

    tag: str
    attributes: dict[str, str]
    start: int
    end: int = 0
    fields: Json | None = None

    @property
    def bounds(self) -> tuple[int, int]:
        return self.start, self.end


def parse_html(source: str) -> tuple[str, list[Span]]:
    """A mention has only its `user_id`, and the text is not yet cleaned or trimmed."""
    text = ""
    spans: list[Span] = []
    unclosed: list[Span] = []
    position = 0
    while name := TAG_NAME.search(source, position):
        text += _unescape(source[position : name.start()])
        if name[0].startswith("</"):
            position = _read_end_tag(name, unclosed)
            span = unclosed.pop()
            span.end = len(text)
            if span.end > span.start:
                span.fields = _entity_fields(span, text[span.start :])
                spans.append(span)
                if span.tag in ("pre", "code"):
                    _join_pre_and_code(spans)
        else:
            attributes, position = _read_start_tag(name)
            unclosed.append(Span(name[1].lower(), attributes, len(text)))
    if unclosed:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{unclosed[-1].tag}"')
    text += _unescape(source[position:])
    if re.search("[\ud800-\udfff]", text):
        raise _unparsable(
            "Text contains invalid Unicode characters after decoding HTML entities,"
            " check for unmatched surrogate code units"
        )
    return text, sorted(spans, key=lambda span: (span.start, -span.end))


def _read_start_tag(name: re.Match[str]) -> tuple[dict[str, str], int]:
    """Gives its attributes, and where the text goes on."""
    source, tag, position = name.string, name[1].lower(), name.end()
    if position == len(source):
        raise _unparsable(f"Unclosed start tag {_at(name)}")
    if tag not in ENTITY_TYPES:
        raise _unparsable(f'Unsupported start tag "{tag}" {_at(name)}')
    attributes: dict[str, str] = {}
    while not source.startswith(">", position := _match(SPACES, source, position).end()):
        attribute = _match(ATTRIBUTE_NAME, source, position)
        if not attribute[1]:
            raise _unparsable(f'Empty attribute name in the tag "{tag}" {_at(name)}')
        if (position := attribute.end()) == len(source):
            raise _unparsable(f'Unclosed start tag "{tag}" {_at(name)}')
        if not attribute[2]:
            attributes.setdefault(attribute[1], "")
            continue
        value = _match(ATTRIBUTE_VALUE, source, position)
        position = value.end()
        if value[3] is not None and source[position : position + 1] not in " \t\r\n\v>":
            raise _unparsable(f"Unexpected end of name token {_at(value)}")
        if position == len(source):
            raise _unparsable(f"Unclosed start tag {_at(name)}")
        attributes[attribute[1]] = _unescape(value[1] or value[2] or (value[3] or "").lower())
    if tag == "span" and attributes.get("class") != "tg-spoiler":
        raise _unparsable(f'Tag "span" must have class "tg-spoiler" {_at(name)}')
    return attributes, position + 1


def _read_end_tag(name: re.Match[str], unclosed: list[Span]) -> int:
    """Gives where the text goes on."""
    if not unclosed:
        raise _unparsable(f"Unexpected end tag {_at(name)}")
    position = _match(SPACES, name.string, name.end()).end()
    if not name.string.startswith(">", position):
        raise _unparsable(f"Unclosed end tag {_at(name)}")
    expected, found = unclosed[-1].tag, name[1].lower()
    if found and found != expected:
        detail = f'expected "</{expected}>", found "</{found}>"'
        raise _unparsable(f"Unmatched end tag {_at(name)}, {detail}")
    return position + 1


def _entity_fields(span: Span, words: str) -> Json | None:
    attributes, fields = span.attributes, {"type": ENTITY_TYPES[span.tag]}
    if span.tag == "a":
        address = attributes.get("href") or words
        if mention := MENTION.fullmatch(address):
            return {"type": "text_mention", "user_id": int(mention[1])}
        return fields | {"url": address} if LINK.fullmatch(address) else None
    if span.tag == "blockquote" and "expandable" in attributes:
        return {"type": "expandable_blockquote"}
    if span.tag == "tg-emoji":
        if not re.fullmatch("[1-9][0-9]{0,18}", emoji_id := attributes.get("emoji-id", "")):
            raise _unparsable("Invalid custom emoji identifier specified")
        return fields | {"custom_emoji_id": emoji_id}
    return _time_fields(attributes) if span.tag == "tg-time" else fields


def _time_fields(attributes: dict[str, str]) -> Json | None:
    if not TIME_FORMAT.fullmatch(asked := attributes.get("format", "")):
        raise _unparsable("Invalid date format used")
    # Telegram keeps 32 bits, so a time in milliseconds becomes some other time, or none.
    unix = int(_match(LEADING_DIGITS, attributes.get("unix", ""), 0)[0] or 0) % 2**32
    if not 0 < unix < 2**31:
        return None
    asked = asked.replace("R", "r").replace("W", "w")
    parts = (next((c for c in either if c in asked), "") for either in ("r", "w", "dD", "tT"))
    return {"type": "date_time", "unix_time": unix, "date_time_format": "".join(parts)}


def _join_pre_and_code(spans: list[Span]) -> None:
    """A `pre` and a `code` that names a language are one entity if they cover the same words."""
    last_two = [span for span in spans if span.fields][-2:]
    pair = {span.tag: span for span in last_two if span.fields == {"type": span.tag}}
    if pair.keys() != {"pre", "code"}:
        return
    pre, code = pair["pre"], pair["code"]
    language = re.fullmatch("language-(.+)", code.attributes.get("class", ""))
    if language and pre.bounds == code.bounds:
        pre.fields, code.fields = {"type": "pre", "language": language[1]}, None


def _unescape(text: str) -> str:
    return REFERENCE.sub(_character, text)


def _character(reference: re.Match[str]) -> str:
    if reference[1]:
        return NAMED_CHARACTERS[reference[1]]
    if len(reference[0].rstrip(";")) > LONGEST_REFERENCE:
        return reference[0]
    code = int(reference[2]) if reference[2] else int(reference[3], 16)
    return chr(code) if 0 < code < sys.maxunicode else reference[0]


def _match(pattern: re.Pattern[str], source: str, position: int) -> re.Match[str]:
    """For the patterns that match anywhere, if only the empty text."""
    found = pattern.match(source, position)
    assert found
    return found


def _at(found: re.Match[str]) -> str:
    return f"at byte offset {len(found.string[: found.start()].encode())}"


def _unparsable(reason: str) -> ApiError:
    return malformed(f"can't parse entities: {reason}")
