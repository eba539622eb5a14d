"""The code hash and the kernel cache, on a copy of the package."""

import os
import re
import subprocess
import sys

import numpy as np
import pytest
from helpers import ROOT
from workflows import copy_of_the_workflow, replace_in

import wordspace
from wordspace.kernels import code_hash as hashing


@pytest.fixture
def package(tmp_path):
    return copy_of_the_workflow(tmp_path) / "workflow" / "wordspace"


@pytest.fixture
def dvrs_hash(package, monkeypatch):
    def forget():
        hashing.code_hash.cache_clear()
        hashing._parsed.cache_clear()

    monkeypatch.setattr(hashing, "ROOT", package.parent)
    yield lambda: forget() or hashing.code_hash("wordspace.cli.train", "wordspace.models.dvrs")
    forget()


@pytest.mark.parametrize(
    ("file", "old", "new", "matters"),
    [
        ("models/dvrs.py", "# rows of the scratch matrix", "# another comment\n\n", False),
        ("models/dvrs.py", "Give each word to one thread", "Another docstring", False),
        ("models/dvrs.py", "Weight of the context sum", "Another help", False),
        ("models/dvrs.py", "return Cost(", "return Cost(2 * ", False),
        ("models/dvrs.py", "2_000_000", "2000000", False),
        ("models/glove.py", "SPAN_WORDS = ", "SPAN_WORDS = 1 + ", False),
        ("models/dvrs.py", "matrix -= 1", "matrix -= 2", True),
        ("kernels/simd.py", "LANES = 16", "LANES = 8", True),
        ("settings.py", "(int if whole else float)", "(int if whole else round)", True),
        ("storage/limits.py", "MAX_THREADS = 64", "MAX_THREADS = 1", True),
        ("storage/outputs.py", '"partial"', '"half"', True),
        ("cli/options.py", "default=setting.default", "default=None", True),
        ("models/__init__.py", '"""\n', '"""\nimport os\n', True),
    ],
)
def test_the_hash_follows_behaviour_alone(package, dvrs_hash, file, old, new, matters):
    before = dvrs_hash()
    replace_in(package / file, old, new)
    assert (dvrs_hash() != before) == matters


@pytest.mark.parametrize("form", ["import wordspace.models.extra", "from . import extra", "from .extra import VALUE"])
def test_every_form_of_import_counts(package, dvrs_hash, form):
    (package / "models/extra.py").write_text("VALUE = 1")
    replace_in(package / "models/dvrs.py", "import numpy as np\n", f"import numpy as np\n{form}\n")
    before = dvrs_hash()
    (package / "models/extra.py").write_text("VALUE = 2")
    assert dvrs_hash() != before


def test_the_hash_reaches_every_module_that_training_loads(corpus, tmp_path):
    program = "import sys; from wordspace.cli.main import main; main(standalone_mode=False); print(*sys.modules)"
    command = [sys.executable, "-c", program, "train", "word2vec", corpus.path, "-o", tmp_path / "out", "--dim=8"]
    loaded = set(re.findall(r"wordspace\.\S+", subprocess.run(command, capture_output=True, text=True).stdout))
    covered = hashing.reachable("wordspace.cli.train", "wordspace.models.word2vec.batched")
    assert loaded - covered == {"wordspace.cli.main"}  # which only finds the command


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
    assert len(list((tmp_path / "cache/wordspace").iterdir())) == 2
