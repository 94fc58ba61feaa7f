"""Run jobs on every core, in processes that Ctrl-C does not leave behind."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

from kaluki.collector import collect_less_often

Start = Callable[[Iterable[Callable[[], Any]]], list[Future[Any]]]


def cores() -> int:
    """Return the number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Block Ctrl-C, so that processes started meanwhile never see it. Their parent ends them."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


@contextmanager
def on_every_core(most_workers: int) -> Iterator[Start]:
    """Yield a function that starts some jobs. If the block fails, they are ended at once."""
    others, context = multiprocessing.active_children(), multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(min(most_workers, cores()), context, collect_less_often) as pool:

        def start(jobs: Iterable[Callable[[], Any]]) -> list[Future[Any]]:
            with _ctrl_c_held_back():
                return [pool.submit(job) for job in jobs]

        try:
            yield start
        except BaseException:
            for worker in set(multiprocessing.active_children()) - set(others):
                worker.kill()
            raise
