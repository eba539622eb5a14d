"""Outputs that appear whole or not at all, and never in the place of an input or of somebody's file."""

import itertools
import os
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from wordspace.errors import WordspaceError
from wordspace.progress import note

PathLike = str | os.PathLike[str]
MANIFEST = "wordspace.json"  # a folder that holds it is a store


def resolved(path: PathLike) -> Path:
    real = Path(os.path.realpath(path))
    if any(map(os.path.islink, (real, *real.parents))):  # only a loop leaves a link in it
        raise WordspaceError(f"{path}: its symbolic links form a loop")
    return real


def protect_inputs(target: Path, inputs: Iterable[PathLike]) -> None:
    output = resolved(target)
    for source in inputs:
        if output.is_relative_to(real := resolved(source)) or real.is_relative_to(output):
            raise WordspaceError(f"{target}: the output overlaps the input {source}; choose another output")


def beside(target: Path, suffix: str) -> Path:
    """Name a hidden neighbour of the target. Snakemake deletes a job's outputs, and leaves these alone."""
    target = resolved(target)
    return target.parent / f".{target.name}.{suffix}"


@contextmanager
def replacing(target: Path, own: Collection[str] | None, taken: Callable[[], bool]) -> Iterator[Path]:
    """Yield a path to build a file or folder at, and move it onto the target if the block succeeds.

    The path's parent is scratch space. Of an old folder, the entries named in `own` go (None: all), and the rest stay.
    If the target is `taken` when the work is done, it is left alone, and the work gets another name.
    """
    workspace = beside(target, "partial")
    try:
        workspace.mkdir(parents=True, exist_ok=True)
        with FileLock(workspace / "lock", timeout=0):
            yield from _build_and_swap(workspace, resolved(target), own, taken)
    except Timeout:
        raise WordspaceError(f"{target}: another process is writing it") from None
    except OSError as error:
        raise WordspaceError(f"{target}: cannot write: {error.strerror or error}") from error
    finally:
        with suppress(OSError):  # Windows keeps the lock's file for as long as any process has it open
            if os.name == "nt":
                (workspace / "lock").unlink(missing_ok=True)
                workspace.rmdir()


def _build_and_swap(
    workspace: Path, target: Path, own: Collection[str] | None, taken: Callable[[], bool]
) -> Iterator[Path]:
    old, scratch = workspace / "old", workspace / "scratch"

    def restore() -> None:
        if old.exists() and not target.exists():
            old.rename(target)
        elif old.exists() and own is not None:
            for entry in [entry for entry in old.iterdir() if entry.name not in own]:
                entry.rename(_unused(target / entry.name))
                note(f"{target}: kept {entry.name}, which appeared there during the run")

    restore()  # after a kill between the renames
    for leftover in (old, scratch):
        shutil.rmtree(leftover, ignore_errors=True)
    try:
        scratch.mkdir()
        new = scratch / target.name
        yield new
        if taken():
            spare = new.rename(_unused(target))
            raise WordspaceError(f"{target}: something else was put there during the run, so the result is in {spare}")
        if new.is_dir() and target.is_dir():
            target.rename(old)
        new.replace(target)
    finally:
        restore()
        shutil.rmtree(workspace, ignore_errors=True)


def _unused(path: Path) -> Path:
    numbered = (path.with_name(f"{path.name}-{number}") for number in itertools.count(2))
    return next(name for name in itertools.chain([path], numbered) if not os.path.lexists(name))


@contextmanager
def replacing_file(target: Path, inputs: Iterable[PathLike] = ()) -> Iterator[Path]:
    protect_inputs(target, inputs)
    if target.exists() and not target.is_file():
        raise WordspaceError(f"{target}: exists and is not a regular file; choose another output")
    if _in_store(target):
        raise WordspaceError(f"{target}: is a file in a stored corpus or stored vectors; choose another output")
    with replacing(target, None, lambda: target.is_dir() or _in_store(target)) as new:
        yield new


def _in_store(file: Path) -> bool:
    return file.exists() and any((path.parent / MANIFEST).exists() for path in (file, resolved(file)))
