"""Format 2: vectors with their n-grams."""

import json
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest
from conftest import snapshot

import wordspace
from wordspace import Vectors
from wordspace.data.subwords import Ngrams, Subwords
from wordspace.storage.store import read_manifest

FORMAT_1, FORMAT_2 = (Path(__file__).parents[1] / f"format{version}/vectors" for version in (1, 2))
NEW_FILES = ["ngrams.npy", "buckets.npy", "bucket_vectors.npy"]


def test_the_sample_of_format_2_opens():
    vectors = wordspace.load(FORMAT_2)
    assert (vectors.words, vectors.matrix.tolist()) == (["en", "räv"], [[1, 2], [3, 4]])
    assert vectors.subwords.ngrams == Ngrams(3, 3, 2**32)
    # Of the four n-grams of "räva", "<rä" has (4, 0), and "räv" has (0, 8).
    assert vectors.subwords.vectors(["räva"]).tolist() == [[1, 2]]


@pytest.mark.parametrize("old", [FORMAT_1, FORMAT_2])
@pytest.mark.parametrize("new", [FORMAT_1, FORMAT_2])
def test_either_format_replaces_either_and_leaves_nothing_of_it(tmp_path, old, new):
    wordspace.load(new).save(shutil.copytree(old, tmp_path / "v"))
    wordspace.load(new).save(tmp_path / "fresh")
    assert snapshot(tmp_path / "v") == snapshot(tmp_path / "fresh")
    assert snapshot(tmp_path / "v").keys() == snapshot(new).keys()
    assert read_manifest(tmp_path / "v")["format"] == read_manifest(new)["format"]


def test_a_file_that_only_has_a_name_of_format_2_is_not_replaced(tmp_path):
    (shutil.copytree(FORMAT_1, tmp_path / "v") / "ngrams.npy").write_text("mine")
    with pytest.raises(wordspace.WordspaceError, match="choose another output"):
        wordspace.load(FORMAT_1).save(tmp_path / "v")
    assert (tmp_path / "v/ngrams.npy").read_text() == "mine"


@pytest.mark.parametrize("name", NEW_FILES)
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:-1] + b"\1")])
def test_a_damaged_file_is_named(tmp_path, cli, name, damage):
    damage(shutil.copytree(FORMAT_2, tmp_path / "v") / name)
    assert name in cli("neighbours", tmp_path / "v", "en", fails=True)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("ngrams.npy", [3, 3]),
        ("ngrams.npy", [4, 3, 2**32, 100]),
        ("ngrams.npy", [3, 3, 0, 100]),
        ("ngrams.npy", [3.0, 3, 2**32, 100]),
        ("buckets.npy", [2, 1]),
        ("buckets.npy", [-1, 1]),
        ("buckets.npy", [1, 2, 3]),
        ("buckets.npy", [None, None]),
        ("bucket_vectors.npy", np.ones((2, 3), np.float32)),
    ],
    ids=str,
)
def test_files_that_disagree_are_one_error(tmp_path, cli, name, values):
    store = shutil.copytree(FORMAT_2, tmp_path / "v")
    np.save(store / name, values)
    manifest = json.loads((store / "wordspace.json").read_text())
    manifest["crc32"][name] = zlib.crc32((store / name).read_bytes())
    (store / "wordspace.json").write_text(json.dumps(manifest))
    assert str(store) in cli("neighbours", store, "en", fails=True)


@pytest.mark.parametrize(("sample", "claimed"), [(FORMAT_1, 2), (FORMAT_2, 1)])
def test_a_manifest_that_names_the_wrong_format_is_one_error(tmp_path, cli, sample, claimed):
    manifest = shutil.copytree(sample, tmp_path / "v") / "wordspace.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": claimed}))
    assert "wordspace.json" in cli("neighbours", tmp_path / "v", "en", fails=True)


def test_ngrams_of_another_width_are_refused():
    with pytest.raises(wordspace.WordspaceError, match="do not fit"):
        Vectors(["a"], np.ones((1, 2)), subwords=Subwords(Ngrams(3, 6, 9), np.arange(2), np.ones((2, 3), np.float32)))
