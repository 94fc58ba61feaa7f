"""Let slow work say where it has got to."""

from typing import Protocol


class Progress(Protocol):
    def __call__(self, stage: str, done: int = 0, total: int = 0) -> None: ...


def unwatched(stage: str, done: int = 0, total: int = 0) -> None:
    """Ignore a report of progress."""
