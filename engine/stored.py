"""The base of everything that is written to a log."""

from pydantic import BaseModel, ConfigDict


class Stored(BaseModel):
    """Field names and `type` values are the storage format. A renamed field keeps an alias."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", validate_by_name=True, serialize_by_alias=True
    )
