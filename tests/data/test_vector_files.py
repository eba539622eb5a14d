"""Vector files as other programs write them."""

import bz2
import gzip
import lzma

import numpy as np
import pandas as pd
import pyarrow
import pytest
from gensim.models import KeyedVectors
from helpers import pack
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import wordspace
from wordspace import Vectors, WordspaceError
from wordspace.data.bundled import bundled_file

WORDS = ["the", ",", '"', "null", "räv", "42"]
MATRIX = np.random.default_rng(0).normal(size=(6, 3)).astype(np.float32)
TABLE = pd.DataFrame(MATRIX, WORDS)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("files") / "v.txt"


def loaded(file, data, **options):
    file.write_bytes(data if isinstance(data, bytes) else data.encode())
    return wordspace.load(file, **options)


def binary(words, matrix, end=b"\n", count=None):
    rows = [word + b" " + row.astype("<f4").tobytes() + end for word, row in zip(words, matrix, strict=True)]
    return b"%d %d\n" % (count or len(words), matrix.shape[1]) + b"".join(rows)


@given(*map(st.sampled_from, [[" ", "\t", "  "], [" ", "\t", "   "], ["\n", " \n", "\r\n", "\r", "\n\n"], [0, 1]]))
def test_any_white_space_gives_the_same_vectors(file, after_word, between, end, header):
    rows = [word + after_word + between.join(map(str, row)) for word, row in zip(WORDS, MATRIX, strict=True)]
    vectors = loaded(file, end.join([f"6{between}3", *rows] if header else rows))
    assert vectors.words == WORDS
    assert_array_equal(vectors.matrix, MATRIX)


@pytest.mark.parametrize(
    "text",
    [
        TABLE.to_csv(),
        TABLE.to_csv(header=False),
        TABLE.to_csv(sep="|"),
        TABLE.to_csv(sep="|", header=False),
        TABLE.reset_index(names="word").reindex(range(7)).to_csv(),
        TABLE.to_csv(sep=";", decimal=",", index_label="Word"),
        TABLE.to_csv(decimal=",", header=False),
        TABLE.to_csv(sep="\t", header=False),
        TABLE.to_csv(sep="\t", header=["x", "y", "z"], index_label="name"),
        TABLE.reset_index(names="word").to_csv(),
        TABLE.reset_index().to_csv(header=False),
        TABLE.add_prefix("d").assign(count=9, word=WORDS).iloc[:, ::-1].to_csv(index=False),
        pd.DataFrame({"word": WORDS, "vector": MATRIX.tolist()}).to_csv(index=False),
        "6,3,,\n" + TABLE.to_csv(header=False),
        "My vectors\n\n" + TABLE.to_csv() + "Total," + ",".join(map(str, MATRIX.sum(axis=0))),
    ],
    ids=lambda text: text[:12],
)
def test_spreadsheets(file, text):
    vectors = loaded(file, text)
    assert vectors.words == WORDS
    assert_array_equal(vectors.matrix, MATRIX)


@pytest.mark.parametrize(
    "text", ["a\t0.5,1.5\nb\t2.5,-3e-1", "2 2\na,0.5 1.5\nb,2.5 -0.3", "a [0.5 1.5]\nb [ 2.5 -0.3]"]
)
def test_numbers_that_share_a_cell(file, text):
    assert_array_equal(loaded(file, text)[["a", "b"]], np.float32([[0.5, 1.5], [2.5, -0.3]]))


def test_utf_16_is_read_when_it_is_named(file):
    data = TABLE.to_csv(sep="\t").encode("utf-16")
    assert loaded(file, data, encoding="utf-16").words == WORDS
    with pytest.raises(WordspaceError, match="--encoding"):
        loaded(file, data)


def test_gloves_odd_words_and_its_uncounted_last_row(file):
    words = ["a", ". . .", "at x@y.example", "\u00a0", "\x85", "", "<unk>"]
    assert loaded(file, "6 2\n" + "".join(f"{word} 0.5 1.5\n" for word in words)).words == words


@pytest.mark.parametrize("word", ["R$ 1,50", "route 66", "web 2.0", "de 3 a 4", "R$ 1.000"])
def test_a_word_may_end_in_a_number_if_the_header_gives_the_width(file, word):
    vectors = loaded(file, f"2 2\n{word} 0.5 1.5\nb 2.5 3.5\n")
    assert (vectors.words, vectors.matrix.tolist()) == ([word, "b"], [[0.5, 1.5], [2.5, 3.5]])


@pytest.mark.parametrize("end", [b"\n", b""])
def test_binary_files_with_windows_line_ends(file, end):
    words, matrix = [word.encode() for word in WORDS], MATRIX.copy()
    matrix.view(np.uint8)[2, 5] = ord("\n")
    rows = binary(words, matrix, b"\r\n")
    for data in (rows, rows.replace(b"\n", b"\r\n", 1)):
        assert loaded(file, data).words == WORDS
        assert_array_equal(loaded(file, data).matrix, matrix)
    with pytest.raises(WordspaceError, match="CR LF, also inside the numbers of row 3"):
        loaded(file, binary(words, matrix, end).replace(b"\n", b"\r\n"))


@pytest.mark.parametrize("end", [b"\n", b""])
@given(
    st.lists(st.sampled_from(["a", "b c", "new car", "rue de la paix", "ёж ёж", "x"]), min_size=1, unique=True),
    st.integers(0, 99),
)
def test_binary_words_may_hold_spaces(file, end, words, seed):
    matrix = np.random.default_rng(seed).normal(size=(len(words), 50)).astype(np.float32)
    vectors = loaded(file, binary([word.encode() for word in words], matrix, end))
    assert vectors.words == words
    assert_array_equal(vectors.matrix, matrix)


@pytest.mark.parametrize("end", [b"\n", b""])
def test_a_binary_file_of_several_chunks(file, end):
    matrix = np.random.default_rng(1).normal(size=(30_000, 10)).astype(np.float32)
    assert_array_equal(loaded(file, binary([b"w%d" % n for n in range(30_000)], matrix, end)).matrix, matrix)


def test_a_word_that_the_c_tool_cut_loses_its_half_character(file):
    cut = ("語" * 40).encode()[:98]
    assert loaded(file, binary([cut, b"b"], MATRIX[:2])).words == ["語" * 32, "b"]
    assert loaded(file, b"1 2\n" + cut + b" 0.5 1.5 \n").words == ["語" * 32]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (binary([b"a", b"b", b"c"], MATRIX[:3], count=2), "promises 2 words and more follow"),
        (binary([b"a", b"b", b"c"], MATRIX[:3], b"", count=2), "promises 2 words and more follow"),
        (binary([b"a", b"b"], MATRIX[:2], count=3), "promises 3 words"),
        (binary([b"caf\xe9"], MATRIX[:1]), "--encoding"),
        (b"2 2\na 0.5 1 2\nb 0.5 3 4\n", "line 2"),
        (b"2 3\na 0.5 1.25\nb 0.5 3.25\n", "line 2"),
        (b"2 2\na 0.5 xx\nb 0.5 yy\n", "corrupt"),
        (b"a 0.5 1.5\nb 0.5 1.5 2.5\nc 0.5 1.5\n", "line 2"),
        (b"0.5\t1.5\t2.5\n1.5\t2.5\t3.5\n", "no words"),
        (b"a\tabout 0.5\t1.5\nb\t0.5\t1.5\n", "line 1"),
        (b"word,d1,d2\n", "no vectors"),
        (b"2 2\na 0.5 1.5\nb -0.125 0.5 1.5\n", "line 3"),
        (b"2 2 3 4 1 2166136261 < >\n0 0.5 1.5\n1 0.5 1.5\n", "floret"),
        (bundled_file("toy-model.bin").read_bytes()[:99], "fastText"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_faults_name_their_cause(file, data, cause):
    with pytest.raises(WordspaceError, match=cause):
        loaded(file, data)


@pytest.mark.parametrize(
    ("start", "filler"),
    [(b"", b"a"), (b"a ", b"1 "), (b"9 2\n", b"a"), (b"a 1.5\n", b"\n"), (b"", b"a 1.5\n"), (b"9 2\n", b"\0")],
)
def test_endless_input_meets_a_limit(tmp_path, monkeypatch, start, filler):
    monkeypatch.setattr("wordspace.data.vector_files.reading.MAX_REPEATED_WORDS", 100)
    path = tmp_path / "v.vec.gz"
    path.write_bytes(gzip.compress(start) + gzip.compress(filler * 2**20) * 1000)
    with pytest.raises(WordspaceError, match=r"limit of|over 65,536"):
        wordspace.load(path)


@given(
    st.sampled_from([b"", b"2 2\n"]), st.lists(st.sampled_from([*(bytes([c]) for c in b'a1 \t\n,;"\0\xff'), b"0.5"]))
)
def test_any_bytes_are_read_or_refused_by_name(file, header, pieces):
    try:
        assert loaded(file, header + b"".join(pieces)).path == file
    except WordspaceError as error:
        assert str(error).startswith(str(file))


@pytest.mark.parametrize("name", ["crime-and-punishment.vec", "euclidean_vectors.bin", "test_glove.txt"])
def test_real_files_read_as_in_gensim(name):
    theirs = KeyedVectors.load_word2vec_format(bundled_file(name), binary=".bin" in name, no_header="glove" in name)
    ours = wordspace.load(bundled_file(name))
    assert ours.words == theirs.index_to_key
    assert_array_equal(ours.matrix, theirs.vectors)


def unzstd(data):
    return pyarrow.input_stream(pyarrow.py_buffer(data), compression="zstd").read()


@pytest.mark.parametrize(
    ("suffix", "unpack"),
    [(".GZ", gzip.decompress), (".Bz2", bz2.decompress), (".xz", lzma.decompress), (".ZST", unzstd)],
)
def test_exports_are_compressed_as_their_suffix_says(tmp_path, corpus, suffix, unpack):
    for source, name in ((Vectors(WORDS, MATRIX), "X.BIN"), (corpus, "X.TXT")):
        source.export(tmp_path / name.lower())
        source.export(tmp_path / (name + suffix))
        assert unpack((tmp_path / (name + suffix)).read_bytes()) == (tmp_path / name.lower()).read_bytes()
        with pytest.raises(WordspaceError, match="cannot write"):
            source.export(tmp_path / "x.zip")
    assert_array_equal(wordspace.load(tmp_path / f"X.BIN{suffix}").matrix, MATRIX)


@pytest.mark.parametrize("name", ["x.tsv", "x.KV", "x.csv.gz", "x.npy", "x.json", "x.model", "x.parquet", "x.txt.br"])
def test_an_export_is_refused_if_its_name_says_another_format(tmp_path, corpus, cli, name):
    with pytest.raises(WordspaceError, match="cannot write"):
        Vectors(WORDS, MATRIX).export(tmp_path / name)
    assert "cannot write" in cli("export", corpus.path, "-o", tmp_path / name, fails=True)
    assert not list(tmp_path.iterdir())


def test_an_archive_of_one_file_is_read(tmp_path):
    assert wordspace.load(pack(tmp_path / "v.zip", {"v.vec": b"a 0.5 1.5\n"})).words == ["a"]
    with pytest.raises(WordspaceError, match="unpack"):
        wordspace.load(pack(tmp_path / "v.zip", {"v.vec": b"a 0.5 1.5\n", "w.vec": b"b 0.5 1.5\n"}))


@pytest.mark.parametrize("binary", [False, True])
@given(
    st.lists(st.floats(width=32, allow_nan=False, allow_infinity=False) | st.integers(-9, 9), min_size=6, max_size=6)
)
def test_an_export_has_the_bytes_of_gensims(tmp_path_factory, binary, numbers):
    folder, vectors = tmp_path_factory.mktemp("export"), wordspace.Vectors(["a", "räv"], np.reshape(numbers, (2, 3)))
    vectors.export(folder / "ours", "binary" if binary else "text")
    vectors.to_gensim().save_word2vec_format(folder / "theirs", binary=binary)
    assert (folder / "ours").read_bytes() == (folder / "theirs").read_bytes()
