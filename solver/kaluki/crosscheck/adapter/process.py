"""Talk to somebody's adapter, and survive whatever it does."""

import json
import os
import shutil
import signal
import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from math import isfinite
from queue import Empty, Full, Queue
from threading import Thread
from time import monotonic
from typing import IO, Any, NamedTuple, Protocol

from kaluki.errors import InputError, quote
from kaluki.files import decode
from kaluki.operations.fields import Json
from kaluki.protocol.pipe import LONGEST_LINE, line_batches

ABANDONED = "abandoned"  # This is the kind of `NoAnswer` for a case that was never asked.
MOST_STRAY_LINES = 200
MOST_CRASHES = 10
MOST_HANGS = 2
_STDERR_KEPT = 2000
_BATCHES_HELD = 500  # An adapter that is further ahead of us than this has to wait.
_SHORTEST_START = 10.0
_LOG_KEYS = frozenset({"level", "msg", "severity", "timestamp", "logger"})


class NoAnswer(NamedTuple):
    """A `NoAnswer` says why an adapter gave no answer. It is never compared with the oracle's."""

    kind: str
    message: str
    stderr: str = ""


class Adapter(Protocol):
    hello: Json
    command: Sequence[str]
    strays: list[str]

    def ask(self, requests: Sequence[Json]) -> Iterator[Json | NoAnswer]: ...


def printable(text: str) -> str:
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def _number(text: str) -> float | str:
    """Read a float. One that is not finite stays text, and so has the wrong type."""
    return number if isfinite(number := float(text)) else text


class FunctionAdapter:
    command: Sequence[str] = ()

    def __init__(self, function: Callable[[dict[str, Any]], Any], hello: Json) -> None:
        self.function, self.hello = function, hello
        self.strays: list[str] = []

    def ask(self, requests: Sequence[Json]) -> Iterator[Json | NoAnswer]:
        for request in requests:
            try:
                reply = self.function(json.loads(json.dumps(request)))
            except Exception as error:
                yield NoAnswer("crash", f"raised {error!r}")
            else:
                is_dict = isinstance(reply, dict)
                yield reply if is_dict else NoAnswer("type", f"returned {quote(reply)}, not a dict")


class _Process:
    """A process runs an adapter. Threads do all the blocking, so the caller can always give up."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            # Windows finds only an .exe by itself, and `npx` or `mvn` is a .cmd there.
            found = [shutil.which(command[0]) or command[0], *command[1:]]
            self.child = subprocess.Popen(
                found, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
            )
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            problem = f"the adapter {quote(command[0])} could not be started ({reason})"
            hint = "It is run without a shell: give the program, then its arguments."
            raise InputError(problem, hint) from None
        self.batches: Queue[list[bytes | None] | None] = Queue(_BATCHES_HELD)
        self.outbox: Queue[bytes | None] = Queue()
        self.lines: Iterator[bytes | None] = iter(())
        self.stderr, self.stopped = b"", False
        child = self.child
        jobs = (self._write, child.stdin), (self._read, child.stdout), (self._listen, child.stderr)
        self.threads = [Thread(target=job, args=(stream,), daemon=True) for job, stream in jobs]
        for thread in self.threads:
            thread.start()

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            while (data := self.outbox.get()) is not None:
                rest = memoryview(data)
                while rest:
                    rest = rest[stream.write(rest) :]

    def _read(self, stream: IO[bytes]) -> None:
        with stream:
            for batch in line_batches(stream.read):
                self._deliver(batch)
                if self.stopped:
                    return
        self._deliver(None)

    def _deliver(self, batch: list[bytes | None] | None) -> None:
        while not self.stopped:
            with suppress(Full):
                return self.batches.put(batch, timeout=0.1)
        return None

    def _listen(self, stream: IO[bytes]) -> None:
        with stream:
            while chunk := stream.read(65_536):
                self.stderr = (self.stderr + chunk)[-_STDERR_KEPT:]

    def next_line(self, deadline: float) -> bytes | None:
        """Return the next line, or None if it is too long.

        Raise `Empty` if the deadline passes, and `EOFError` if the output has ended.
        """
        while monotonic() < deadline:
            for line in self.lines:
                return line
            batch = self.batches.get(timeout=max(0, deadline - monotonic()))
            if batch is None:
                raise EOFError
            self.lines = iter(batch)
        raise Empty

    def stop(self, grace: float = 0) -> str:
        """End the adapter and all that it started, and return the end of its standard error."""
        self.outbox.put(None)
        with suppress(subprocess.TimeoutExpired):
            self.child.wait(grace)
        self.stopped = True
        with suppress(OSError):
            if hasattr(os, "killpg"):
                os.killpg(self.child.pid, signal.SIGKILL)
            else:
                self.child.kill()
        self.child.wait()
        self.threads[-1].join(1)
        return "\n".join(printable(self.stderr.decode(errors="replace")).strip().split("\n")[-12:])


class CommandAdapter:
    def __init__(self, command: Sequence[str], timeout: float, fields: Iterable[str]) -> None:
        """Set up the adapter. A line with no id counts as a reply only with one of `fields`."""
        self.command, self.timeout = command, timeout
        self._reply_keys = {"id", "unsupported", "error", *fields}
        self.strays: list[str] = []
        self.hello: Json = {}
        self._process: _Process | None = None
        self._sent = self._crashes = self._hangs = 0
        self._unasked = NoAnswer(ABANDONED, "was not asked, having failed too often")

    def __enter__(self) -> "CommandAdapter":
        try:
            no_answer = self._start()
        except BaseException as error:
            self.__exit__(type(error))
            raise
        if no_answer:
            said = f"Its standard error ended:\n{no_answer.stderr}" if no_answer.stderr else ""
            raise InputError(f"the adapter did not answer `hello`: it {no_answer.message}", said)
        return self

    def __exit__(self, error_type: object = None, *_: object) -> None:
        if self._process:
            self._process.stop(grace=0 if error_type else 0.5)
            self._process = None

    def _start(self) -> NoAnswer | None:
        self._process = _Process(self.command)
        self._process.outbox.put(b'{"op": "hello"}\n')
        timeout = max(self.timeout, _SHORTEST_START) if self.hello else self.timeout
        reply = self._receive(None, timeout)
        if isinstance(reply, NoAnswer):
            return reply
        self.hello = self.hello or reply
        return None

    def _fail(self, kind: str, message: str) -> NoAnswer:
        process, self._process = self._process, None
        assert process
        stderr = process.stop(grace=0.5 if kind == "crash" else 0)
        if kind in ("hang", "flood"):
            self._hangs += 1
        self._crashes += 1
        if kind == "crash":
            message += f", with exit status {process.child.returncode}"
        return NoAnswer(kind, message, stderr)

    def _is_a_reply(self, line: Json, id: int | None) -> bool:
        """Tell a reply from a log line that happens to be JSON."""
        if id is None:
            return not line or "protocol" in line or "ops" in line
        if _LOG_KEYS.intersection(line) and not {"legal", "unsupported"}.intersection(line):
            return False
        return not self._reply_keys.isdisjoint(line)

    def _receive(self, id: int | None, timeout: float) -> Json | NoAnswer:
        assert self._process
        deadline = monotonic() + timeout
        for _ in range(MOST_STRAY_LINES):
            try:
                line = self._process.next_line(deadline)
            except Empty:
                problem = f"gave no answer within {timeout:g} seconds (does it flush its output?)"
                return self._fail("hang", problem)
            except EOFError:
                return self._fail("crash", "stopped")
            if line is None:
                return self._fail("flood", f"wrote a line of more than {LONGEST_LINE:,} bytes")
            try:
                reply = json.loads(decode(line), parse_constant=str, parse_float=_number)
            except UnicodeDecodeError:
                shown = quote(line.decode(errors="backslashreplace").strip())
                problem = f"wrote a line that is not UTF-8, {shown} (set its output to UTF-8)"
                return self._fail("encoding", problem)
            except (ValueError, RecursionError):
                reply = None
            if isinstance(reply, dict) and self._is_a_reply(reply, id):
                if id is not None and "id" in reply and (reply["id"] != id or reply["id"] is True):
                    return self._fail("id", f"answered with the wrong id, {quote(reply['id'])}")
                return reply
            if line.strip() and len(self.strays) < MOST_STRAY_LINES:
                self.strays.append(printable(decode(line))[:200].strip())
        problem = f"flooded its output with {MOST_STRAY_LINES} lines that have no field of a reply"
        return self._fail("flood", problem)

    def ask(self, requests: Sequence[Json]) -> Iterator[Json | NoAnswer]:
        """Send all the requests and yield the answers. After a crash, a new process goes on."""
        done = 0
        while done < len(requests):
            spent = self._crashes >= MOST_CRASHES or self._hangs >= MOST_HANGS
            if not self._process and not spent and (failed := self._start()):
                self._crashes = MOST_CRASHES
                message = f"was not asked, since on being started again it {failed.message}"
                self._unasked = NoAnswer(ABANDONED, message, failed.stderr)
            if not self._process:
                yield from [self._unasked] * (len(requests) - done)
                return
            numbered = dict(enumerate(requests[done:], self._sent + 1))
            lines = (json.dumps({"id": id, **each}) + "\n" for id, each in numbered.items())
            self._process.outbox.put("".join(lines).encode())
            self._sent += len(numbered)
            for id in numbered:
                reply = self._receive(id, self.timeout)
                done += 1
                yield reply
                if isinstance(reply, NoAnswer):
                    break
