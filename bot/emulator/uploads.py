"""The limits on photos and documents, and how the Bot API describes them."""

from dataclasses import replace
from io import BytesIO
from typing import Literal

from PIL import Image
from telegram.constants import FileSizeLimit

from bot.emulator.params import File
from bot.emulator.wire import ApiError, Json, malformed

LARGEST_WIDTH_PLUS_HEIGHT = 10_000
LARGEST_ASPECT_RATIO = 20


def read_upload(
    params: Json, kind: Literal["photo", "document"], file_id: str
) -> tuple[File, Json]:
    """Gives the file, and the fields that it adds to its message."""
    upload = params.get(kind)
    if isinstance(upload, str) and upload.startswith("attach://"):
        upload = params.get(upload.removeprefix("attach://"))
    if not upload:
        raise malformed(f"there is no {kind} in the request")
    if not isinstance(upload, File):
        raise malformed("wrong file identifier/HTTP URL specified")
    size = len(upload.content)
    if size == 0:
        raise malformed("file must be non-empty")
    if size > FileSizeLimit.FILESIZE_UPLOAD:
        raise ApiError(413, "Request Entity Too Large", bots_fault=True)
    described = {"file_id": file_id, "file_unique_id": file_id, "file_size": size}
    if kind == "document":
        return upload, {"document": described | {"file_name": upload.name}}
    return replace(upload, kind="photo"), {"photo": [described | _measure_photo(upload.content)]}


def _measure_photo(content: bytes) -> Json:
    if len(content) > FileSizeLimit.PHOTOSIZE_UPLOAD:
        raise malformed(f"file of size {len(content)} bytes is too big for a photo")
    try:
        with Image.open(BytesIO(content)) as image:
            width, height = image.size
    except (OSError, ValueError, Image.DecompressionBombError):
        raise malformed("IMAGE_PROCESS_FAILED") from None
    too_thin = max(width, height) > LARGEST_ASPECT_RATIO * min(width, height)
    if too_thin or width + height > LARGEST_WIDTH_PLUS_HEIGHT:
        raise malformed("PHOTO_INVALID_DIMENSIONS")
    return {"width": width, "height": height}
