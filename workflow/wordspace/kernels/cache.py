"""Where compiled kernels are kept: outside the package, in a folder for each code hash and kind of processor.

numba's own key misses a change in a function from another file, and machines that share one index can mix up
its entries.
"""

import hashlib
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite.binding
import numba
import platformdirs
from numba.core.codegen import get_host_cpu_features

from wordspace.kernels.code_hash import DIGITS, code_hash


@cache
def cache_folder(module: str) -> Path | None:
    """None where it cannot be written. Each process then compiles for itself."""
    processor = f"{numba.config.CPU_NAME or llvmlite.binding.get_host_cpu_name()} {get_host_cpu_features()}"
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir(), "wordspace")
    folder = root / hashlib.sha256(processor.encode()).hexdigest()[:DIGITS] / code_hash(module)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def compile_cached(function: Callable, **options: Any) -> Callable:
    folder, others = cache_folder(function.__module__), numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder or "")  # numba reads it as it decorates, and has no option for one function
    try:
        return numba.njit(cache=folder is not None, **options)(function)
    finally:
        numba.config.CACHE_DIR = others
