"""Serve requests and replies as JSON Lines."""

import json
from collections.abc import Callable, Iterator
from math import isfinite
from typing import Any, BinaryIO

from kaluki.operations.replies import error_reply
from kaluki.protocol.oracle import Oracle

LONGEST_LINE = 1_000_000
_CHUNK = 65_536


def _finite(text: str) -> float:
    if not isfinite(number := float(text)):
        raise ValueError(f"{text[:20]} is not a JSON number")
    return number


def _reused_encoder() -> Callable[[object], str]:
    """Return an encoder that is set up once, where `JSONEncoder.encode` would be for each reply."""
    usual = json.JSONEncoder(check_circular=False)
    make = getattr(json.encoder, "c_make_encoder", None)
    if make is None:
        return usual.encode
    quote = json.encoder.encode_basestring_ascii
    in_parts = make(None, usual.default, quote, None, ": ", ", ", False, False, True)
    return lambda reply: "".join(in_parts(reply, 0))


_decoder = json.JSONDecoder(parse_constant=_finite, parse_float=_finite)
_encode = _reused_encoder()


def _decode(line: bytes) -> Any:
    text = line.decode().lstrip("\ufeff").strip(" \t\r")
    request, end = _decoder.raw_decode(text)
    if end < len(text):
        raise json.JSONDecodeError("Extra data", text, end)
    return request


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
        request = _decode(line)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)[:200]
        return _encode(error_reply(None, "bad-json", f"the line is not JSON in UTF-8: {cause}"))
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
