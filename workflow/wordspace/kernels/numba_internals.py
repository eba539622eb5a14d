"""All use of the parts of numba that it does not promise to keep. pyproject.toml bounds its version for their sake.

Compiled kernels are kept outside the package, in a folder for each code hash and kind of processor. numba's own key
misses a change in a function from another file, and machines that share one index can mix up its entries.
"""

import hashlib
import tempfile
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite.binding
import numba
from llvmlite import ir
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features

from wordspace.kernels.code_hash import DIGITS, cache_root, code_hash

PROCESSOR_FEATURES: str = get_host_cpu_features() if numba.config.CPU_FEATURES is None else numba.config.CPU_FEATURES
new_variable = cgutils.alloca_once_value
counting_loop = cgutils.for_range_slice


@cache
def cache_folder(module: str) -> Path | None:
    """Return None if the folder cannot be written. Each process then compiles for itself."""
    processor = f"{numba.config.CPU_NAME or llvmlite.binding.get_host_cpu_name()} {PROCESSOR_FEATURES}"
    folder = cache_root() / hashlib.sha256(processor.encode()).hexdigest()[:DIGITS] / code_hash(module)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def compile_cached(function: Callable, allocates: bool, **options: Any) -> Callable:
    """A function that allocates nothing is compiled without reference counts."""
    folder, others = cache_folder(function.__module__), numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder or "")  # numba reads it as it decorates, and has no option for one function
    try:
        return numba.njit(cache=folder is not None, _nrt=allocates, **options)(function)
    finally:
        numba.config.CACHE_DIR = others


def unpacked(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """Give an intrinsic's argument the fields `data` and `shape` if it is an array. Any other stays as it is."""
    return context.make_array(kind)(context, builder, value) if isinstance(kind, numba.types.Array) else value


def call_llvm(builder: Any, name: str, result: Any, arguments: Sequence[Any], **flags: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments, **flags)


def emit_prefetch(builder: Any, pointer: Any, to_write: bool = False) -> None:
    """The constants ask for data, into the second-level cache."""
    constants = map(ir.IntType(32), (int(to_write), 2, 1))
    call_llvm(builder, "llvm.prefetch.p0", ir.VoidType(), [builder.bitcast(pointer, cgutils.voidptr_t), *constants])
