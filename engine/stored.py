"""The base of everything that is written to a log."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class Stored(BaseModel):
    """Field names and `type` values are the storage format. A renamed field keeps an alias."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", validate_by_name=True, serialize_by_alias=True
    )


def if_any(empty: type) -> Any:
    """A field that is left out while it is empty or false, as older entries leave it out."""
    return Field(default_factory=empty, exclude_if=lambda value: not value)
