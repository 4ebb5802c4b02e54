"""The one place where the bytes of a person's file become text."""

from collections.abc import Iterator
from io import BufferedIOBase, IncrementalNewlineDecoder
from typing import Literal

import webencodings

_CHUNK_BYTES = 2**20


class LineTooLong(ValueError):
    pass


def read_lines(
    file: BufferedIOBase, longest: int, errors: Literal["replace", "strict"] = "replace"
) -> Iterator[str]:
    """Each line as it arrives, without its ending, of which any system's will do.

    The WHATWG decoder obeys a byte order mark, reads all else as UTF-8, and never guesses.
    """
    text = webencodings.IncrementalDecoder("utf-8", errors)
    decoder = IncrementalNewlineDecoder(text, translate=True)  # type: ignore[arg-type]
    number, rest, ended = 0, "", False
    while not ended:
        chunk = file.read1(_CHUNK_BYTES)
        ended = not chunk
        *lines, rest = (rest + decoder.decode(chunk, ended)).split("\n")
        if len(rest) > longest or (ended and rest):
            lines.append(rest)
        for line in lines:
            number += 1
            if len(line) > longest:
                raise LineTooLong(f"line {number} is over the limit of {longest} characters")
            yield line
