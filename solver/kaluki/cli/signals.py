"""Let a command clean up when it is told to end."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def _leave(number: int, frame: object) -> NoReturn:
    for each in _ENDINGS:  # A second signal must not cut the cleaning short.
        signal.signal(each, signal.SIG_IGN)
    sys.exit(128 + number)


@contextmanager
def ending_cleanly() -> Iterator[None]:
    """Make a kill or a closed terminal run every `finally` in the block, as Ctrl-C does."""
    is_main = threading.current_thread() is threading.main_thread()
    heeded = [each for each in _ENDINGS if is_main and signal.getsignal(each) != signal.SIG_IGN]
    before = {each: signal.signal(each, _leave) for each in heeded}
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
