"""Serve requests and replies as JSON Lines."""

import json
from collections.abc import Callable, Iterator
from math import isfinite
from typing import BinaryIO

from kaluki.files import decode
from kaluki.operations.replies import error_reply
from kaluki.protocol.oracle import Oracle

LONGEST_LINE = 1_000_000
_CHUNK = 65_536


def _finite(text: str) -> float:
    if not isfinite(number := float(text)):
        raise ValueError(f"{text[:20]} is not a JSON number")
    return number


_decode = json.JSONDecoder(parse_constant=_finite, parse_float=_finite).decode
_encode = json.JSONEncoder(check_circular=False).encode


def line_batches(read: Callable[[int], bytes]) -> Iterator[list[bytes | None]]:
    """Yield the whole lines of each read, with None for one that is too long to keep."""
    pending, too_long = b"", False
    while chunk := read(_CHUNK):
        *whole, pending = (pending + chunk).split(b"\n")
        lines: list[bytes | None] = list(whole)
        if whole and (too_long or len(whole[0]) > LONGEST_LINE):
            lines[0], too_long = None, False
        if len(pending) > LONGEST_LINE:
            pending, too_long = b"", True
        yield lines
    yield [None if too_long else pending]


def answer_line(oracle: Oracle, line: bytes | None) -> str:
    if line is None:
        problem = f"the line is over the limit of {LONGEST_LINE:,} bytes"
        return _encode(error_reply(None, "too-large", problem))
    try:
        request = _decode(decode(line))
    except UnicodeDecodeError as error:
        problem = f"the line is not UTF-8, at byte {error.start + 1}. Write the requests in UTF-8"
        return _encode(error_reply(None, "bad-json", problem))
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)[:200]
        return _encode(error_reply(None, "bad-json", f"the line is not JSON: {cause}"))
    try:
        return _encode(oracle.answer(request))
    except RecursionError:
        return _encode(error_reply(None, "too-large", "the request is nested too deeply"))
    except Exception as error:  # A bug must not cost the caller the rest of the stream.
        id = request.get("id") if isinstance(request, dict) else None
        return _encode(error_reply(id, "internal", f"a fault in kaluki: {error!r}"))


def serve(oracle: Oracle, read: Callable[[int], bytes], sink: BinaryIO) -> None:
    """Answer every line. Flush before each read, so no reply is held while the caller waits."""
    for lines in line_batches(read):
        for line in lines:
            if line is None or line.strip():
                sink.write(f"{answer_line(oracle, line)}\n".encode())
        sink.flush()
