"""Make Ctrl-C end work with Z3 at once.

Python alone can lose it in three ways. It waits for a running query to end. Raised in one of Z3's
many finalizers, it is ignored. Raised while ctypes converts an argument, it becomes another error.
So after Ctrl-C a thread keeps stopping the query, and keeps sending the signal until it is heeded.
"""

import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread, current_thread, main_thread
from types import FrameType

import z3

_SECONDS_BETWEEN_TRIES = 0.05


def _keep_interrupting(signals: socket.socket, finished: Event) -> None:
    """Repeat a Ctrl-C until the work ends. The socket hears of it even while Z3 is running."""
    while number := signals.recv(1):
        while number[0] == signal.SIGINT and not finished.wait(_SECONDS_BETWEEN_TRIES):
            z3.main_ctx().interrupt()
            signal.raise_signal(signal.SIGINT)


@contextmanager
def prompt_interrupts() -> Iterator[None]:
    """Make sure that after Ctrl-C this block ends at once, and in KeyboardInterrupt."""
    is_usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if current_thread() is not main_thread() or not is_usual:
        yield
        return
    was_interrupted, finished, usual_hook = False, Event(), sys.unraisablehook

    def on_signal(number: int, frame: FrameType | None) -> None:
        nonlocal was_interrupted
        is_heeded = was_interrupted and sys.exception() is not None
        was_interrupted, sys.unraisablehook = True, lambda unraisable: None
        if not (is_heeded or finished.is_set()):
            raise KeyboardInterrupt

    signals, wakeup = socket.socketpair()
    wakeup.setblocking(False)
    watcher = Thread(target=_keep_interrupting, args=(signals, finished), daemon=True)
    watcher.start()
    usual_wakeup = signal.set_wakeup_fd(wakeup.fileno())
    signal.signal(signal.SIGINT, on_signal)
    try:
        yield
    finally:
        finished.set()
        signal.set_wakeup_fd(usual_wakeup)
        wakeup.close()
        watcher.join()
        signals.close()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.unraisablehook = usual_hook
        if was_interrupted:
            raise KeyboardInterrupt
