"""What goes back over the wire: JSON objects, and refusals in Telegram's own words."""

from typing import Any

Json = dict[str, Any]


class ApiError(Exception):
    """A refusal. `bots_fault` marks one that a correct bot never meets."""

    def __init__(
        self, status: int, description: str, *, bots_fault: bool = False, **parameters: int
    ) -> None:
        super().__init__(description)
        self.status = status
        self.description = description
        self.bots_fault = bots_fault
        self.parameters = parameters

    def to_json(self) -> Json:
        body: Json = {"ok": False, "error_code": self.status, "description": self.description}
        if self.parameters:
            body["parameters"] = self.parameters
        return body


def malformed(reason: str) -> ApiError:
    return ApiError(400, f"Bad Request: {reason}", bots_fault=True)


def impossible(reason: str, **parameters: int) -> ApiError:
    """A well-formed call that the state of the chat does not allow."""
    return ApiError(400, f"Bad Request: {reason}", bots_fault=False, **parameters)


def forbidden(reason: str) -> ApiError:
    return ApiError(403, f"Forbidden: {reason}")


def conflict(reason: str) -> ApiError:
    return ApiError(409, f"Conflict: {reason}")


def unknown_method(bots_fault: bool = True) -> ApiError:
    return ApiError(404, "Not Found: method not found", bots_fault=bots_fault)


def too_fast(retry_after: int, bots_fault: bool = True) -> ApiError:
    description = f"Too Many Requests: retry after {retry_after}"
    return ApiError(429, description, bots_fault=bots_fault, retry_after=retry_after)
