"""One run at a time uses build/, and its jobs end with it.

The system releases these locks when their process ends, even if it is killed. The run holds one byte of the lock file
for as long as it lives, and its jobs share another for as long as they work. The file holds the name of the latest run.
"""

import fcntl
import os
import socket
import threading
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import psutil

from wordspace.errors import WordspaceError

LOCK = Path("build/.lock")
RUN_BYTE, JOBS_BYTE = 0, 1
RUN_VARIABLE = "WORDSPACE_RUN"


def start_run() -> int:
    """Take the lock, and name the run to its jobs. To close the returned file descriptor ends them."""
    LOCK.parent.mkdir(exist_ok=True)
    lock = os.open(LOCK, os.O_CREAT | os.O_RDWR, 0o666)
    try:
        fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB, 2, RUN_BYTE)
    except (BlockingIOError, PermissionError):
        raise WordspaceError("another run, or a job of one, is using build/ in this folder") from None
    os.environ[RUN_VARIABLE] = name = f"{uuid4().hex} {socket.gethostname()}"
    os.ftruncate(lock, 0)
    os.write(lock, name.encode())
    os.fsync(lock)
    fcntl.lockf(lock, fcntl.LOCK_UN, 1, JOBS_BYTE)
    return lock


def join_run() -> None:
    """Keep the next run out until this job ends. On the run's own machine, also end the job when the run does."""
    if not (name := os.environ.get(RUN_VARIABLE)):
        return
    lock = os.open(LOCK, os.O_RDONLY)
    fcntl.lockf(lock, fcntl.LOCK_SH, 1, JOBS_BYTE)
    if os.read(lock, 1000).decode() != name:  # a cluster has kept it waiting
        raise WordspaceError("the run that started this job has ended, and another has begun")
    if name.endswith(f" {socket.gethostname()}"):  # a shared file system may not show one machine another's locks
        threading.Thread(target=_end_with_run, args=(lock,), daemon=True).start()


def _end_with_run(lock: int) -> None:
    fcntl.lockf(lock, fcntl.LOCK_SH, 1, RUN_BYTE)
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            child.kill()
    os._exit(1)
