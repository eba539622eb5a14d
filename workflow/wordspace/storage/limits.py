"""The stated limits, and checks of arguments. docs/your-data.md lists the limits for users."""

import os
from collections.abc import Collection, Iterable

import psutil

from wordspace.errors import WordspaceError

MAX_UNPACKED_BYTES = 256 * 2**30
MAX_EVALUATION_BYTES = 256 * 2**20
MAX_EVALUATION_LINES = 2**23
MAX_MANIFEST_BYTES = 16 * 2**20
MAX_REPEATED_WORDS = 100_000  # in a vector file
MAX_NGRAM_CHARACTERS = 100  # in a fastText model
MAX_CORPUS_WORDS = 2**34  # about three times English Wikipedia
MAX_UNBROKEN_CHARACTERS = 2**24
MAX_THREADS = 64  # the OpenBLAS in the NumPy and SciPy wheels is built for this many


def require_memory(needed_bytes: float, purpose: str) -> None:
    installed = psutil.virtual_memory().total
    if needed_bytes > installed:
        raise WordspaceError(
            f"{purpose} needs {needed_bytes / 1e9:,.1f} GB of memory and this machine has {installed / 1e9:,.1f} GB: "
            "use fewer dimensions, a smaller vocabulary or less text"
        )


def require_choice(option: str, value: object, known: Collection[str]) -> None:
    if value not in list(known):
        raise WordspaceError(f"{option} must be one of {', '.join(known)}, not {value!r}")


def as_strings(one_or_more: object) -> list[str]:
    if isinstance(one_or_more, Iterable) and not isinstance(one_or_more, str):
        return list(map(str, one_or_more))
    return [] if one_or_more is None else [str(one_or_more)]


def thread_count(requested: int | None) -> int:
    """Return the requested number of threads, or one for each core that this process may use."""
    if requested is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        return min(cores, MAX_THREADS)
    if not 1 <= requested <= MAX_THREADS:
        raise WordspaceError(f"threads must be from 1 to {MAX_THREADS}, not {requested}")
    return requested
