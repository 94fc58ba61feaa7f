"""Tune Python's garbage collector, in processes that are our own."""

import gc

_OBJECTS_BETWEEN_COLLECTIONS = 500_000


def collect_less_often() -> None:
    """Collect garbage less often, since our caches are large and our garbage has few cycles."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 20, 20)
