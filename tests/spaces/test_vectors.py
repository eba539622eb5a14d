import json
import pickle
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import wordspace
from wordspace import Vectors, WordspaceError
from wordspace.models.dvrs import equations

AWKWARD = ["null", "nan", "1e5", "a\u00a0b", "#", "ёж", "x\u2028y", "3"]


def space(words, dim=3, seed=0):
    return Vectors(words, np.random.default_rng(seed).normal(size=(len(words), dim)))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("vectors")


@pytest.mark.parametrize("format", ["text", "binary", "glove"])
@settings(max_examples=25)
@given(
    st.lists(st.sampled_from(AWKWARD), min_size=1, unique=True), st.integers(1, 9), st.sampled_from(["v.txt", "v.gz"])
)
def test_files_round_trip(folder, format, words, dim, name):
    original = space(words, dim, seed=dim)
    original.export(folder / name, format)
    wordspace.load(folder / name).save(folder / "stored")
    read = wordspace.load(folder / "stored")
    assert read.words == words
    assert_array_equal(read.matrix, original.matrix)


def test_gensim_reads_the_export_and_converts_both_ways(tmp_path, cli):
    space(AWKWARD).save(tmp_path / "v")
    cli("export", tmp_path / "v", "-o", tmp_path / "v.bin")
    loaded = KeyedVectors.load_word2vec_format(tmp_path / "v.bin", binary=True)
    back = Vectors.from_gensim(Vectors.from_gensim(loaded).to_gensim())
    assert back.words == AWKWARD
    assert_array_equal(back.matrix, space(AWKWARD).matrix)


@pytest.mark.parametrize(
    "data",
    [
        b"2 2\na 1 2 \nb 3 4 \n",
        b"\xef\xbb\xbf2 2\r\na 1 2\r\nb 3 4\r\n\r\n",
        b"a 1 2\nb 3 4\n\n",
        b"a 1 2\nb 3 4\na 5 6",
    ],
)
def test_files_as_other_programs_write_them(tmp_path, data):
    (tmp_path / "v.vec").write_bytes(data)
    vectors = wordspace.load(tmp_path / "v.vec")
    assert (vectors.words, vectors.matrix.tolist()) == (["a", "b"], [[1, 2], [3, 4]])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a word2vec"),
        (b"3 2\na 1 2\nb 3 4\n", "truncated"),
        (b"1 2\na 1 2\nb 3 4\n", "promises 1"),
        (b"a 1 2\nb 3", "line 2"),
        (b"a 1 2\nb 3 x\n", "corrupt"),
        (b"a 1 2\nb 3 nan\n", "'b' holds a value that is not finite"),
        (b"r\xe4v 1 2\n", "--encoding"),
        (b"2 2\na \0\0\x80?\0\0\x80?b \0\0", "truncated"),
        (b"9000000000 9000\na \0\0", "memory"),
    ],
)
def test_bad_files_are_one_error(tmp_path, cli, data, cause):
    (tmp_path / "v.txt").write_bytes(data)
    assert cause in cli("neighbours", tmp_path / "v.txt", "a", fails=True)


def test_no_pickle_is_loaded(tmp_path, cli):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "sprung",)

    (tmp_path / "v.kv").write_bytes(pickle.dumps(Trap()))
    assert "pickles" in cli("evaluate", tmp_path / "v.kv", fails=True)
    assert not (tmp_path / "sprung").exists()


@pytest.mark.parametrize("name", ["vectors.npy", "words.json", "wordspace.json"])
@pytest.mark.parametrize("damage", [lambda data: data[:-5], lambda data: data[:-1] + b"\1"])
def test_a_damaged_store_names_the_file(tmp_path, cli, name, damage):
    space(AWKWARD).save(tmp_path / "v")
    (tmp_path / "v" / name).write_bytes(damage((tmp_path / "v" / name).read_bytes()))
    assert name in cli("neighbours", tmp_path / "v", "nan", fails=True)


def test_stores_of_format_1_open_and_newer_ones_say_so(tmp_path):
    released = Path(__file__).parents[1] / "format1"
    corpus, vectors = wordspace.Corpus.load(released / "corpus"), wordspace.load(released / "vectors")
    corpus.export(tmp_path / "text")
    assert (tmp_path / "text").read_text(encoding="utf-8") == "en räv en katt\nen räv\n"
    assert (corpus.vocabulary, corpus.sentences.tolist()) == (["en", "räv"], [0, 2, 4, 6])
    assert (vectors.words, vectors.matrix.tolist()) == (["en", "räv"], [[1, 2], [3, 4]])
    (tmp_path / "wordspace.json").write_text(json.dumps({"format": 4}))
    with pytest.raises(WordspaceError, match="newer wordspace"):
        wordspace.load(tmp_path)


def normalised(matrix):
    return matrix / np.linalg.norm(matrix, axis=1, keepdims=True)


@pytest.mark.parametrize(("method", "equation"), [("concat", equations.concatenate), ("add", equations.add)])
def test_combinations_follow_the_papers_equations(method, equation):
    first, second = space(AWKWARD), space(AWKWARD, seed=1)
    expected = list(map(equation, first.matrix, second.matrix))
    assert_allclose(wordspace.combine([first, second], method=method).matrix, expected, atol=1e-6)


def test_a_combination_in_memory_is_held_once():
    words = list(map(str, range(100_000)))
    parts = [space(words, dim=100, seed=seed) for seed in (0, 1)]
    wordspace.combine(parts)  # The parts keep the indexes of their words.
    tracemalloc.start()
    try:
        size = wordspace.combine(parts).matrix.nbytes
        assert tracemalloc.get_traced_memory()[1] < 1.5 * size
    finally:
        tracemalloc.stop()


def test_spaces_combine_by_word(tmp_path, cli):
    first, second = space(["cat", "dog", "emu", "us"]), space(["US", "Dog", "fox", "us", "CAT"], dim=2)
    first.save(tmp_path / "first")
    second.export(tmp_path / "second.txt")
    parts = [tmp_path / "first", tmp_path / "second.txt"]
    assert "kept 3 words of 4 and 5" in cli("combine", *parts, "--weights", 2, 1, "-o", tmp_path / "both")
    both = wordspace.load(tmp_path / "both")
    expected = np.hstack([2 * normalised(first.matrix[[0, 1, 3]]), normalised(second.matrix[[4, 1, 3]])])
    assert both.words == ["cat", "dog", "us"]
    assert_allclose(both.matrix, normalised(expected), atol=1e-6)
    assert "equal dimensions" in cli("combine", *parts, "--method", "add", "-o", tmp_path / "sum", fails=True)
    assert "one weight for each" in cli("combine", *parts, "--weights", 1, "-o", tmp_path / "sum", fails=True)
