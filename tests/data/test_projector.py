"""The folder for TensorBoard's projector."""

import json

import numpy as np
import pytest
from conftest import snapshot
from numpy.testing import assert_array_equal

from wordspace import Vectors, WordspaceError

PLAIN, AWKWARD = ["null", "new york", '"', "咖啡"], ["a\tb", "\n", " ", "\xa0", "\ufeff", "", "a\rb"]
SPACE = Vectors([*AWKWARD, *PLAIN], np.random.default_rng(0).normal(size=(11, 3)) * [1e-30, 1, 1e30])


def test_each_line_has_one_word_and_its_exact_vector(tmp_path, cli):
    SPACE.save(tmp_path / "v")
    written = json.loads(cli("export", tmp_path / "v", "--format", "projector", "-o", tmp_path / "p", "--json"))
    assert written == {"output": str(tmp_path / "p"), "words": 11, "dim": 3}
    assert_array_equal(np.loadtxt(tmp_path / "p/vectors.tsv", np.float32, delimiter="\t"), SPACE.matrix)
    lines = (tmp_path / "p/metadata.tsv").read_text(encoding="utf-8").splitlines()
    assert all(line.strip() and "\t" not in line for line in lines)
    assert [*map(json.loads, lines[: len(AWKWARD)]), *lines[len(AWKWARD) :]] == SPACE.words


def test_it_replaces_an_earlier_export_and_nothing_else(tmp_path):
    SPACE.export(tmp_path / "p", "projector")
    (tmp_path / "p/bookmarks.txt").write_text("mine")
    Vectors(["a"], [[1, 2]]).export(tmp_path / "p", "projector")
    assert [(tmp_path / "p" / name).read_text() for name in ("vectors.tsv", "bookmarks.txt")] == ["1\t2\n", "mine"]
    (tmp_path / "p/projector_config.pbtxt").write_text("mine")
    (tmp_path / "file").write_text("mine")
    before = snapshot(tmp_path)
    for space, name in ((SPACE, "p"), (SPACE, "file"), (SPACE, "new.tsv"), (Vectors(["a"], [[1]]), "new")):
        with pytest.raises(WordspaceError, match=name):
            space.export(tmp_path / name, "projector")
    assert snapshot(tmp_path) == before
