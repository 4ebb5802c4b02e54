"""The base of everything that is written to a log."""

from pydantic import BaseModel, ConfigDict


class Stored(BaseModel):
    """Field names and `type` values are the storage format: add to them, never rename them."""

    model_config = ConfigDict(frozen=True, extra="forbid")
