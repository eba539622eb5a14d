"""A model of the user's own, `train: module:function`.

The plan finds its module without running it. Its job's record adds the other modules that it turned out to import.
"""

import inspect
import os
import pkgutil
import site
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import wordspace
from wordspace.errors import WordspaceError


@contextmanager
def _importing_from_here() -> Iterator[None]:
    """Look in the working folder first, as `python` does. The plan and the job thus find the same module."""
    sys.path.insert(0, here := os.getcwd())
    try:
        yield
    finally:
        sys.path.remove(here)


def code_files(model: str) -> tuple[str, ...]:
    """List the module's file, or each Python file of the package that it is in."""
    module, _, function = model.partition(":")
    if not all(map(str.isidentifier, [*module.split("."), *function.split(".")])):
        raise ValueError(f"`train: {model}` is not of the form module:function")
    top = module.partition(".")[0]
    with _importing_from_here():
        spec = find_spec(top)
        folders = list(spec.submodule_search_locations or []) if spec else []
    files = [file for folder in folders for file in sorted(Path(folder).rglob("*.py"))]
    if not files and spec and spec.has_location:
        files = [Path(str(spec.origin))]
    if not files:
        raise ValueError(f"`train: {model}`: {top} is neither installed nor in the working folder")
    return tuple(map(_from_here, files))


def imported_files() -> set[str]:
    """List the files that this process has imported, but for Python's, wordspace's and the libraries'."""
    others: list[Any] = [
        Path(os.__file__).parent,
        Path(wordspace.__file__).parent,
        *site.getsitepackages(),
        site.getusersitepackages(),
    ]
    named = (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
    files = (Path(name).absolute() for name in named if isinstance(name, str))
    return {_from_here(file) for file in files if file.is_file() and not any(map(file.is_relative_to, others))}


def _from_here(file: Path) -> str:
    return str(file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file)


def train(output: Path, corpus: Path, model: str, settings: dict[str, Any], threads: int) -> None:
    import numpy as np

    from wordspace.corpus.stored import Corpus
    from wordspace.spaces.vectors import Vectors

    text = Corpus.load(corpus)
    # Python would go on using its compiled copy after an edit that kept the file's size and date.
    sys.dont_write_bytecode = True
    with _importing_from_here():
        function = _function(model)
        signature = inspect.signature(function)
        offered = {"threads": threads} if "threads" in signature.parameters else {}
        try:
            call = signature.bind(text, **offered | settings)
        except TypeError as error:
            raise WordspaceError(f"{model} cannot take the corpus and {', '.join(settings)}: {error}") from None
        start = time.perf_counter()
        result = function(*call.args, **call.kwargs)
    cost = {"threads": offered.get("threads", 1), "seconds": round(time.perf_counter() - start, 2)}
    if not isinstance(result, Vectors):
        shape: tuple[int, ...] = getattr(result, "shape", ())
        if len(shape) != 2 or shape[0] != text.size:
            raise WordspaceError(
                f"{model} returned {f'the shape {tuple(shape)}' if shape else type(result).__name__}; it must return "
                f"Vectors, or an array with a row for each of the {text.size:,} words of `corpus.vocabulary`"
            )
        result = Vectors(text.vocabulary, result)
    if not (np.isfinite(result.matrix).all() and result.matrix.any()):
        raise WordspaceError(f"{model} returned vectors that are all zero, or not all finite")
    info = {"model": model, "settings": settings, "corpus": text.info, **cost}
    Vectors(result.words, result.matrix, info, subwords=result.subwords).save(output)


def _function(model: str) -> Callable[..., Any]:
    import_module(model.partition(":")[0])  # so that a fault within the module keeps its traceback
    try:
        return pkgutil.resolve_name(model)
    except AttributeError as error:
        raise WordspaceError(f"`train: {model}`: {error}") from None
