"""fastText's .bin models, against gensim's reader and writer and against models that fastText itself wrote."""

import struct

import numpy as np
import pytest
from gensim.models.fasttext import FastText, load_facebook_vectors, save_facebook_model
from helpers import pack
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import wordspace
from wordspace import WordspaceError
from wordspace.data import archives
from wordspace.data.bundled import bundled_file
from wordspace.reproduction.products.steps import adopt

WORDS = ["cat", "Cat", "räv", "ёж", "猫", "a", "🙂s", "long" * 40]
UNSEEN = ["cats", "Rävar", "ежи", "犬", "b", "longer" * 40]
TOY = bundled_file("toy-model.bin").read_bytes()
OFFSETS = {"version": 4, "dim": 8, "model": 36, "buckets": 40, "longest": 48, "entries": 64, "words": 68, "kept": 84}
TOY_MATRIX = TOY.index(struct.pack("<?2q", False, 122, 5))


def edited(data, **numbers):
    data = bytearray(data)
    for name, value in numbers.items():
        struct.pack_into("<q" if name == "kept" else "<i", data, OFFSETS[name], value)
    return bytes(data)


def written(path, words=WORDS, **options):
    model = FastText(vector_size=4, min_count=1, **{"bucket": 50} | options)
    model.build_vocab([words])
    save_facebook_model(model, str(path))
    return model.wv


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("models") / "model.bin"


@settings(max_examples=25)
@given(st.integers(1, 3), st.integers(0, 4), st.integers(1, 300), st.text("aZé猫🙂<>", min_size=1, max_size=9))
def test_vectors_equal_gensims(file, shortest, more, buckets, word):
    theirs = written(file, min_n=shortest, max_n=shortest + more, bucket=buckets)
    ours, words = wordspace.load(file), [*WORDS, *UNSEEN, f"x{word}"]
    assert ours.words == theirs.index_to_key
    assert_allclose(ours[words], theirs[words], atol=1e-6)


@pytest.mark.parametrize("name", ["lee_fasttext_new.bin", "crime-and-punishment.bin"])
def test_models_that_fasttext_wrote(name):
    ours, theirs = wordspace.load(bundled_file(name)), load_facebook_vectors(str(bundled_file(name)))
    words = [word for word in theirs.index_to_key + UNSEEN if word != "</s>"]
    assert_allclose(ours[words], theirs[words], atol=1e-5)
    assert_array_equal(ours["</s>"], theirs.vectors_vocab[theirs.key_to_index["</s>"]])


def test_a_supervised_model_gives_its_words_and_not_its_labels():
    ours = wordspace.load(bundled_file("pang_lee_polarity_fasttext.bin"), encoding="latin-1")
    printed = wordspace.load(bundled_file("pang_lee_polarity_fasttext.vec"), encoding="latin-1")
    assert (ours.words, ours.subwords) == (printed.words, None)
    assert_allclose(ours.matrix, printed.matrix, rtol=1e-4)


@pytest.mark.parametrize("options", [{"max_n": 0}, {"bucket": 0}])
def test_a_model_without_ngrams_knows_only_its_words(file, options):
    theirs = written(file, **options)
    assert_array_equal(wordspace.load(file).matrix, theirs.vectors)
    with pytest.raises(KeyError):
        wordspace.load(file)["cats"]


@pytest.mark.parametrize("name", ["m.bin.gz", "m.BIN.XZ", "m.zip", "m.tar.gz"])
def test_packed_models_load_from_chunks_of_any_size(tmp_path, monkeypatch, name):
    plain = wordspace.load(bundled_file("toy-model.bin"))
    monkeypatch.setattr(archives, "CHUNK_BYTES", 7)
    packed = wordspace.load(pack(tmp_path / name, {"m.bin": TOY}))
    assert_array_equal(packed[[*plain, *UNSEEN]], plain[[*plain, *UNSEEN]])


def test_a_word_that_is_not_utf8_is_split_by_its_bytes(file, capsys):
    theirs = written(file, ["cat", "rxv"], bucket=1, min_n=1)  # with one bucket, only the number of n-grams counts
    file.write_bytes(file.read_bytes().replace(b"rxv", b"r\xe4v"))
    assert_allclose(wordspace.load(file)["r\\xe4v"], theirs["rxv"], atol=1e-6)
    assert "--encoding" in capsys.readouterr().err
    western = wordspace.load(file, encoding="cp1252")
    assert_allclose(western["räv"], theirs["rxv"], atol=1e-6)
    assert western.subwords is None and "unseen words have no vector" in capsys.readouterr().err


def test_a_study_adopts_the_ngrams(file, tmp_path):
    theirs = written(file)
    adopt(tmp_path / "v", str(file), "utf-8")
    assert_allclose(wordspace.load(tmp_path / "v")[UNSEEN], theirs[UNSEEN], atol=1e-6)


@pytest.mark.parametrize("name", ["m.bin", "m.bin.gz"])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (TOY[:50], "ends early"),
        (TOY[:200], "ends early"),
        (TOY[:1000], "truncated"),
        (TOY[:-1], "promises 3,313 bytes"),
        (TOY + b"\0", "promises 3,313 bytes"),
        (TOY[:92] + b"x" * 2**17, "a word of over"),
        (edited(TOY, version=13), "version 13"),
        (TOY[:52] + struct.pack("<2i", 2, 1) + TOY[52:], "floret"),
        (edited(TOY, dim=-5), "impossible"),
        (edited(TOY, dim=2**31 - 1), "matrix disagrees"),
        (edited(TOY, buckets=99), "matrix disagrees"),
        (edited(TOY, words=21), "impossible"),
        (edited(TOY, words=10**5, entries=10**5), "corrupt"),
        (edited(TOY, longest=2**31 - 1), "limit"),
        (edited(TOY, kept=10), "quantised"),
        (edited(TOY[:TOY_MATRIX] + b"\1" + TOY[TOY_MATRIX + 1 :], model=3), "quantised"),
        (edited(TOY[:TOY_MATRIX], dim=10**6, buckets=10**9) + struct.pack("<?2q", 0, 10**9 + 22, 10**6), "promises|GB"),
        (TOY[: TOY_MATRIX + 17] + np.float32("nan").tobytes() + TOY[TOY_MATRIX + 21 :], "'the'.*not finite"),
        (TOY[: TOY_MATRIX + 817] + np.float32("inf").tobytes() + TOY[TOY_MATRIX + 821 :], "n-gram.*not finite"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_faults_name_their_cause(tmp_path, name, data, cause):
    (tmp_path / "m.bin").write_bytes(data)
    pack(tmp_path / "m.bin.gz", {"m.bin": data})
    with pytest.raises(WordspaceError, match=f"{name}: .*({cause})"):
        wordspace.load(tmp_path / name)


@given(st.integers(4, TOY_MATRIX + 16), st.integers(0, 255))
def test_any_wrong_byte_before_the_numbers_loads_or_is_one_error(file, at, byte):
    file.write_bytes(TOY[:at] + bytes([byte]) + TOY[at + 1 :])
    try:
        assert wordspace.load(file).matrix.shape == (22, 5)
    except WordspaceError as error:
        assert str(error).startswith(str(file)) and "\n" not in str(error)
