"""The code hash, and the kernel cache that is named by it."""

import inspect
import os
import subprocess
import sys

import numpy as np
import pytest
from helpers import ROOT
from workflows import copy_of_the_workflow, loaded, replace_in

import wordspace
from wordspace.kernels import code_hash as hashing


@pytest.fixture
def package(tmp_path):
    return copy_of_the_workflow(tmp_path) / "workflow" / "wordspace"


JOB = """
from functools import cache

from wordspace.progress import note
from wordspace.errors import WordspaceError
from . import helper
from .helper import scale as factor

LIMIT = 2_000_000
ADVICE = "use less"
TABLE = {}
TABLE["key"] = 1


class Plan:
    seconds = 5


@helper.register
def hook():
    return 3


@cache
def spare():
    return 4


def check(count, kind, where):
    if count in TABLE[kind]:
        raise WordspaceError(f"too many {where}")


def run(count, width=option(help="How wide.")):
    'A docstring.'
    import wordspace.late  # a comment

    cause = "too many" if count > 9 else "far too many"
    unit = "words"
    if count > LIMIT:
        raise WordspaceError(f"{count}: {cause}; {ADVICE}")
    if count < 0:
        raise helper.fault(7, "negative")
    note("nearly there")
    check(count, "kind", "in one row")
    return f"{count * factor:>{width}.2f} {unit!r} " "é" f"{helper.offset=}{wordspace.late.VALUE}"
"""
SOURCES = {
    "__init__.py": "",
    "job.py": JOB,
    "helper.py": "from wordspace.base import scale\noffset = 1\nunused = 2\nregister = fault = id\n",
    "base.py": "scale = 10\n",
    "late.py": "VALUE = 1\n",
    "words.yaml": "one: 1  # a remark\n",
}


@pytest.fixture
def hash_of(tmp_path, monkeypatch):
    """Hash the function `run` in a made-up package."""

    def forget():
        for function in vars(hashing).values():
            getattr(function, "cache_clear", lambda: None)()

    def hashed(sources):
        for name, text in sources.items():
            (tmp_path / "wordspace" / name).write_text(text, encoding="utf-8")
        forget()
        return hashing.code_hash("wordspace.job.run")

    (tmp_path / "wordspace").mkdir()
    monkeypatch.setattr(hashing, "ROOT", tmp_path)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    yield hashed
    forget()


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("a comment", "another", False),
        ("A docstring", "Another", False),
        ("How wide", "The width", False),
        ("2_000_000", "(2000000)", False),
        ("seconds = 5", "seconds = 6", False),
        ("return 4", "return 5", False),
        ("unused = 2", "unused = 3", False),
        ("{count}: ", "{count} is ", False),
        ("use less", "use fewer", False),
        ('"negative"', '"below zero"', False),
        ('note("nearly there")', "", False),
        ("a remark", "another", False),
        ("2_000_000", "3_000_000", True),
        ("count > LIMIT", "count >= LIMIT", True),
        ("raise WordspaceError", "raise KeyError", True),
        ('"kind"', '"sort"', True),
        ("fault(7", "fault(8", True),
        ('unit = "words"', 'unit = "types"', True),
        (".2f", ".3f", True),
        ('["key"] = 1', '["key"] = 2', True),
        ("return 3", "return 2", True),
        ("offset = 1", "offset = 2", True),
        ("scale = 10", "scale = 11", True),
        ("import scale as", "import unused as", True),
        ("VALUE = 1", "VALUE = 2", True),
        ("one: 1", "one: 2", True),
    ],
)
def test_the_hash_follows_behaviour_alone(hash_of, old, new, matters):
    edited = {name: text.replace(old, new) for name, text in SOURCES.items()}
    assert edited != SOURCES
    assert (hash_of(edited) != hash_of(SOURCES)) == matters


def test_every_python_gives_the_same_hash(hash_of):
    """Python 3.11, 3.12 and 3.13 all gave this one. Their syntax trees differ in f-strings and in empty fields."""
    assert hash_of(SOURCES) == "405067915e6a7502"


def test_a_hash_is_worked_out_once_for_each_state_of_the_package(hash_of, tmp_path, monkeypatch):
    first = hash_of(SOURCES)
    (kept,) = (tmp_path / "cache/wordspace/code").iterdir()
    kept.write_bytes(kept.read_bytes()[:5])
    assert hash_of({}) == first
    monkeypatch.setattr(hashing, "covered", None)
    assert hash_of({}) == first


def test_a_process_that_has_read_earlier_code_leaves_no_hash_for_others(hash_of, tmp_path):
    hash_of(SOURCES)
    (tmp_path / "wordspace/base.py").write_text("scale = 11\n")
    stale = hashing.code_hash("wordspace.helper.scale")
    hash_of({})
    assert hashing.code_hash("wordspace.helper.scale") != stale


def test_the_hash_covers_every_function_that_training_calls(corpus, tmp_path, cli):
    called = set()

    def trace(frame, event, _):
        module, name = frame.f_globals.get("__name__", ""), frame.f_code.co_qualname.partition(".")[0]
        if (
            module.startswith("wordspace.")
            and not name.startswith(("<", "__"))
            and frame.f_code.co_flags & inspect.CO_OPTIMIZED
        ):
            called.add((module, name))

    (tmp_path / "stop.txt").write_text("the")
    entry = {"train": "dvrs", "dim": 8, "stop_words": str(tmp_path / "stop.txt")}
    model = next(
        one for one in loaded({"defaults": {"models": {"own": entry}}}).studies["demo"].models if one.name == "own"
    )
    arguments = ["train", "dvrs", corpus.path, "-o", tmp_path / "out", "--dim=8", "--stop-words", entry["stop_words"]]
    cli(*arguments)  # so that importing and compiling are not traced
    tracer = sys.gettrace()
    sys.settrace(trace)
    try:
        cli(*arguments)
    finally:
        sys.settrace(tracer)
    assert ("wordspace.data.stop_words", "stop_list") in called
    left_out = {place for place in called - hashing.covered(*model.code) if place[0] != "wordspace.cli.main"}
    assert left_out == {("wordspace.models.dvrs", "cost")}


def run(package, *arguments, **variables):
    environment = {name: value for name, value in os.environ.items() if "CACHE" not in name}
    environment |= {"PYTHONPATH": str(package.parent), "PYTHONDONTWRITEBYTECODE": "1", **variables}
    subprocess.run([sys.executable, "-P", "-m", "wordspace", *map(str, arguments)], env=environment, check=True)


def test_an_edit_to_a_shared_kernel_changes_the_result_and_a_comment_does_not(package, corpus, tmp_path):
    def trained():
        run(package, "train", "dvrs", corpus.path, "-o", tmp_path / "out", "--dim=16", NUMBA_CACHE_DIR=str(cache))
        return np.array(wordspace.load(tmp_path / "out").matrix), {path.parent for path in cache.rglob("*.nbc")}

    cache = tmp_path / "cache"
    first, folders = trained()
    assert folders
    replace_in(package / "kernels/simd.py", "scale = splat(factor)", "scale = splat(factor)  # a comment")
    again, same_folders = trained()
    assert np.array_equal(again, first) and same_folders == folders
    replace_in(package / "kernels/simd.py", "scale = splat(factor)", "scale = splat(-factor)")
    assert not np.allclose(trained()[0], first)
    assert not list(package.rglob("*.nb[ci]"))


def test_each_processor_has_a_cache_of_its_own_and_none_is_needed(tmp_path):
    (tmp_path / "file").write_text("some words")
    package, arguments = ROOT / "workflow/wordspace", ["prepare", tmp_path / "file", "--min-count=1", "-o"]
    run(package, *arguments, tmp_path / "homeless", HOME=str(tmp_path / "file"))  # not even root can write below a file
    assert wordspace.Corpus.load(tmp_path / "homeless").vocabulary == ["some", "words"]
    for variables in ({}, {"NUMBA_CPU_NAME": "generic"}):
        run(package, *arguments, tmp_path / "out", NUMBA_CACHE_DIR=str(tmp_path / "cache"), **variables)
    assert len({path.parents[2] for path in (tmp_path / "cache").rglob("*.nbc")}) == 2


def test_a_run_that_compiles_gives_the_bits_of_one_that_finds_the_cache(tmp_path):
    script = (
        "import sys, numpy; from wordspace.tasks.sentiment.embedding import from_matrices;"
        "matrices = numpy.random.default_rng(0).standard_normal((200, 20, 32), numpy.float32);"
        "sys.stdout.buffer.write(from_matrices(matrices).vectors.tobytes())"
    )
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    cold, warm = (subprocess.check_output([sys.executable, "-c", script], env=environment) for _ in range(2))
    assert cold == warm
