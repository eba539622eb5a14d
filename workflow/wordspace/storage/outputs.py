"""Outputs that appear whole or not at all, and never in the place of an input."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from wordspace.errors import WordspaceError

PathLike = str | os.PathLike[str]


def protect_inputs(target: Path, inputs: Iterable[PathLike]) -> None:
    output = target.resolve()
    for source in inputs:
        resolved = Path(source).resolve()
        if output.is_relative_to(resolved) or resolved.is_relative_to(output):
            raise WordspaceError(f"{target}: the output overlaps the input {source}; choose another output")


def beside(target: Path, suffix: str) -> Path:
    """A hidden neighbour of the target. Snakemake deletes a job's outputs, and leaves these alone."""
    target = target.resolve()
    return target.with_name(f".{target.name}.{suffix}")


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to build a file or folder at, and move it onto the target if the block succeeds.

    The path's parent is scratch space, which is removed afterwards.
    """
    workspace = beside(target, "partial")
    try:
        workspace.mkdir(parents=True, exist_ok=True)
        with FileLock(workspace / "lock", timeout=0):
            yield from _build_and_swap(workspace, target.resolve())
    except Timeout:
        raise WordspaceError(f"{target}: another process is writing it") from None
    except OSError as error:
        raise WordspaceError(f"{target}: cannot write: {error.strerror or error}") from error


def _build_and_swap(workspace: Path, target: Path) -> Iterator[Path]:
    old, scratch = workspace / "old", workspace / "scratch"

    def restore() -> None:
        if old.exists() and not target.exists():
            old.rename(target)

    restore()  # after a kill between the two renames below
    for leftover in (old, scratch):
        shutil.rmtree(leftover, ignore_errors=True)
    try:
        scratch.mkdir()
        new = scratch / target.name
        yield new
        if new.is_dir() and target.is_dir():
            target.rename(old)
        new.replace(target)
    finally:
        restore()
        shutil.rmtree(workspace, ignore_errors=True)


@contextmanager
def replacing_file(target: Path, inputs: Iterable[PathLike] = ()) -> Iterator[Path]:
    protect_inputs(target, inputs)
    if target.exists() and not target.is_file():
        raise WordspaceError(f"{target}: exists and is not a regular file; choose another output")
    with replacing(target) as new:
        yield new
