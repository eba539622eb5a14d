import numpy as np
import pytest
from conftest import prepared
from helpers import lines, pack
from hypothesis import given
from hypothesis import strategies as st

import wordspace
from wordspace import WordspaceError
from wordspace.corpus.lexicon import Lexicon
from wordspace.data import archives
from wordspace.data.decoding import decode

TEXT = "Räksmörgås är gott. Ёж и 42 ежа!\n\nनमस्ते दुनिया 3.5 ﬁsh\n"
PARAGRAPHS = ["räksmörgås är gott ёж и 42 ежа", "नमस्ते दुनिया 3.5 fish"]


PACKED = ["t.gz", "t.GZ", "t.bz2", "t.xz", "t.zip", "t.tar", "t.tar.gz", "t.tar.xz"]


def test_plain_text_keeps_every_script_and_its_boundaries(tmp_path):
    corpus = prepared(tmp_path, TEXT.replace("ä", "a\u0308").replace("gott", "go\u00adtt"), min_count=1)
    assert lines(corpus) == PARAGRAPHS
    assert lines(corpus, corpus.sentences) == ["räksmörgås är gott", "ёж и 42 ежа", PARAGRAPHS[1]]


@pytest.mark.parametrize(
    "text",
    [
        '<doc id="1" url="u" title="T">\nCafé 12. Next one\nLast\n</doc>\n',
        '<?xml version="1.0"?>\n<mediawiki><text bytes="9">Café 12. Next one</text><text >Last</text>',
    ],
)
def test_wikipedia_formats_get_the_papers_tokens_only_on_request(tmp_path, text):
    corpus = prepared(tmp_path, text, min_count=1, tokenizer="az")
    assert lines(corpus) == ["caf one two next one", "last"]
    assert lines(corpus, corpus.sentences) == ["caf one two", "next one", "last"]
    assert lines(prepared(tmp_path, text, min_count=1)) == ["café 12 next one", "last"]


@pytest.mark.parametrize("name", PACKED)
def test_archives_read_like_plain_text_in_name_order(tmp_path, name):
    first, second = TEXT.encode().split(b"\n\n")
    source = pack(tmp_path / name, {"b.txt": second, "a.txt": first + b"\n"})
    assert lines(wordspace.prepare(source, tmp_path / "corpus", min_count=1)) == PARAGRAPHS


@pytest.mark.parametrize("damage", ["truncated", "flipped"])
@pytest.mark.parametrize("name", PACKED)
def test_damaged_archives_are_refused(tmp_path, name, damage):
    words = " ".join(map(str, range(3000))).encode()
    source = pack(tmp_path / name, {"a.txt": words, "b.txt": words})
    data = bytearray(source.read_bytes())
    middle = data.index(b"b.txt") + 20 if name == "t.tar" else len(data) // 3  # a plain tar checks only its headers
    data[middle:] = b"" if damage == "truncated" else bytes([data[middle] ^ 255]) + data[middle + 1 :]
    source.write_bytes(data)
    with pytest.raises(WordspaceError, match=name):
        wordspace.prepare(source, tmp_path / "corpus", min_count=1)
    assert list(tmp_path.iterdir()) == [source]


@pytest.mark.parametrize("name", ["t.zip", "t.tar"])
def test_archive_members_never_reach_the_disk(tmp_path, name):
    (inner := tmp_path / "inner").mkdir()
    source = pack(inner / name, {"../escaped.txt": b"one", str(tmp_path / "absolute.txt"): b"two"})
    assert sorted(wordspace.prepare(source, inner / "corpus", min_count=1).types) == ["one", "two"]
    assert list(tmp_path.iterdir()) == [inner]


@pytest.mark.parametrize("name", ["t.zip", "t.tar.gz", "t.gz"])
def test_unpacked_size_is_limited(tmp_path, monkeypatch, name):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(WordspaceError, match="more than the limit"):
        wordspace.prepare(pack(tmp_path / name, {"a.txt": b"a " * 1000}), tmp_path / "corpus")


def test_folders_are_read_without_their_hidden_files(tmp_path):
    (tmp_path / "texts/deep").mkdir(parents=True)
    for name, data in {"deep/b.txt": b"two", "a.txt": b"one", ".DS_Store": b"\0", "empty.txt": b""}.items():
        (tmp_path / "texts" / name).write_bytes(data)
    assert lines(wordspace.prepare(tmp_path / "texts", tmp_path / "corpus", min_count=1)) == ["one", "two"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_other_encodings_must_be_named(tmp_path, cli, encoding):
    (source := tmp_path / "t.txt").write_text("en\r\nräksmörgås", encoding=encoding, newline="")
    assert "--encoding" in cli("prepare", source, "-o", tmp_path / "corpus", fails=True)
    cli("prepare", source, "-o", tmp_path / "corpus", "--encoding", encoding, "--min-count", 1)
    assert lines(wordspace.Corpus.load(tmp_path / "corpus")) == ["en", "räksmörgås"]


@given(st.text("aå€😀\r\n "), st.integers(1, 7), st.sampled_from(["utf-8", "utf-16"]))
def test_decoding_ignores_chunk_borders(text, size, encoding):
    data = text.encode(encoding)
    chunks = [data[start : start + size] for start in range(0, len(data), size)]
    assert "".join(decode(chunks, encoding, "")) == text.replace("\r\n", "\n").replace("\r", "\n")


@pytest.mark.parametrize(("text", "cause"), [("", "empty"), ("... !", "empty"), ("only once", "--min-count")])
def test_an_empty_corpus_is_one_error_and_no_output(tmp_path, cli, text, cause):
    (source := tmp_path / "t.txt").write_text(text)
    assert cause in cli("prepare", source, "-o", tmp_path / "corpus", fails=True)
    assert list(tmp_path.iterdir()) == [source]


def test_models_see_neither_rare_words_nor_endless_lines(tmp_path):
    corpus = prepared(tmp_path, "once\nx rare y. x y\n" + "x y " * 1200, min_count=2)
    text = corpus.text()
    assert corpus.vocabulary == ["x", "y"]
    assert np.diff(text.paragraphs).tolist() == [4, 1000, 1000, 400]
    assert np.diff(text.sentences).tolist() == [2, 2, 1000, 1000, 400]


def test_one_line_across_many_chunks(tmp_path):
    corpus = prepared(tmp_path, "alpha beta " * 300_000)
    assert (corpus.types, corpus.counts.tolist(), len(corpus.paragraphs)) == (["alpha", "beta"], [300_000] * 2, 2)


def test_export_writes_every_word(tmp_path, cli):
    cli("export", prepared(tmp_path, TEXT + "x x", min_count=2).path, "-o", tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text(encoding="utf-8").splitlines() == [*PARAGRAPHS, "x x"]


@given(st.lists(st.text("abé ", max_size=60), max_size=20))
def test_the_lexicon_numbers_words_as_a_dict_does(pieces):
    lexicon, expected = Lexicon(), {}
    for piece in pieces:
        assert lexicon.number(piece.encode()).tolist() == [
            expected.setdefault(word, len(expected)) for word in piece.split()
        ]
    assert lexicon.words() == list(expected)
