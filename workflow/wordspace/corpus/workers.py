"""Share work in Python with other processes. loky starts them without running the user's script again."""

import os
import pickle
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from itertools import chain
from multiprocessing import current_process
from pathlib import Path
from threading import Thread
from typing import Any

import psutil

from wordspace.kernels.compiled import Item, Result

ALONE_SECONDS = 0.3  # a shorter job would end before the other processes have started
QUEUED = 2  # items for each process


def in_processes(
    work: Callable[[Item], Result], items: Iterable[Item], cores: int, scratch: Path
) -> Generator[Result, None, None]:
    """Map the items in order, and hold only a few at a time. This process works too while the others are busy."""
    items, start = iter(items), time.monotonic()
    for item in items:
        if cores > 1 and time.monotonic() > start + ALONE_SECONDS and not current_process().daemon:
            yield from _shared(work, chain([item], items), cores - 1, scratch)
        else:
            yield work(item)


def _shared(work: Callable[[Item], Result], items: Iterable[Item], others: int, scratch: Path) -> Iterator[Result]:
    from loky import ProcessPoolExecutor

    pool, results = ProcessPoolExecutor(others, initializer=_adopt, initargs=(work, os.getpid())), deque[Any]()
    try:
        started = pool.submit(int)
        for number, item in enumerate(items):
            has_room = started.done() and sum(map(_is_running, results)) < QUEUED * others
            results.append(pool.submit(_work, item, scratch / f"{number}.partial") if has_room else work(item))
            while results and (not _is_running(results[0]) or len(results) > 2 * QUEUED * (others + 1)):
                yield _taken(results.popleft())
        yield from map(_taken, results)
    finally:
        pool.shutdown(kill_workers=True)


_adopted: list[Callable] = []  # a process keeps its function, and so whatever that remembers


def _adopt(work: Callable, owner: int) -> None:
    _adopted.append(work)
    Thread(target=_end_with, args=(owner,), daemon=True).start()


def _end_with(owner: int) -> None:
    """A process that is killed cannot stop its workers."""
    with suppress(psutil.NoSuchProcess):
        while psutil.Process(owner).status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    os._exit(1)


def _work(item: Any, path: Path) -> Path:
    """Hand the result over in a file. A pipe would hold this process up while the other one is busy."""
    path.write_bytes(pickle.dumps(_adopted[0](item)))
    return path


def _is_running(result: Any) -> bool:
    return isinstance(result, Future) and not result.done()


def _taken(result: Any) -> Any:
    if not isinstance(result, Future):
        return result
    data = result.result().read_bytes()
    result.result().unlink()
    return pickle.loads(data)
