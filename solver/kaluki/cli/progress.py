"""Show on standard error that a command is at work. One that is quick shows nothing."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from time import monotonic

from kaluki.progress import Progress

SECONDS_OF_QUIET = 1.25
_SECONDS_BETWEEN_LINES, _LONGEST_SILENCE = 1.0, 4.0
_SECONDS_BETWEEN_FRAMES = 0.1


class _Display:
    """A display runs in its own thread, so that one long step is not a silence."""

    def __init__(self, title: str) -> None:
        self._title, self._started = title, monotonic()
        self._text, self._done, self._total = title, 0, 0
        self.finished = Event()

    def update(self, stage: str, done: int = 0, total: int = 0) -> None:
        self._text, self._done, self._total = f"{self._title}: {stage}", done, total

    def run(self) -> None:
        if self.finished.wait(SECONDS_OF_QUIET):
            return
        with suppress(OSError):  # The work can go on without a standard error.
            if sys.stderr.isatty():
                self._draw_bar()
            else:
                self._print_lines()

    def _print_lines(self) -> None:
        last_line, last_time = "", monotonic()
        while not self.finished.is_set():
            line = f"{self._text}, {self._done} of {self._total}" if self._total else self._text
            if line != last_line or monotonic() - last_time >= _LONGEST_SILENCE:
                print(f"{line} ({monotonic() - self._started:.0f} s)", file=sys.stderr, flush=True)
                last_line, last_time = line, monotonic()
            self.finished.wait(_SECONDS_BETWEEN_LINES)

    def _draw_bar(self) -> None:
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import BarColumn, Progress as Bar, SpinnerColumn

        columns = (SpinnerColumn(), "{task.description}", BarColumn(), "{task.fields[time]:.0f} s")
        console = Console(stderr=True)
        with Bar(*columns, console=console, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task("", total=None, time=0)
            while not self.finished.is_set():
                text, time = escape(self._text), monotonic() - self._started
                bar.tasks[task].total = self._total or None
                bar.update(task, description=text, completed=self._done, time=time)
                self.finished.wait(_SECONDS_BETWEEN_FRAMES)


@contextmanager
def progress(title: str) -> Iterator[Progress]:
    """Show progress as a bar on a terminal, and as plain lines anywhere else."""
    display = _Display(title)
    thread = Thread(target=display.run, daemon=True)
    thread.start()
    try:
        yield display.update
    finally:
        display.finished.set()
        thread.join()


@contextmanager
def solver_progress(title: str) -> Iterator[Progress]:
    """Show the progress of work that uses Z3 in this process, and let Ctrl-C interrupt Z3."""
    with progress(title) as step:
        from kaluki.proofs.encoding.interrupts import prompt_interrupts

        with prompt_interrupts():
            yield step
