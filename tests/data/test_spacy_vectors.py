"""The vectors of a spaCy pipeline, from a download to words and rows."""

import hashlib
import io
import json

import msgpack
import numpy as np
import pytest
from helpers import pack

from wordspace import WordspaceError, load
from wordspace.data.download import fetch
from wordspace.data.sources import Source
from wordspace.data.spacy_vectors import read_spacy, string_key

MATRIX = np.arange(600, dtype=np.float32).reshape(300, 2)
ROWS = {"the": 299, "Paris": 5, "PARIS": 5, "Lutetia": 5, "café": 200, "The": 7}
SYMBOLS = {"number": 432, "root": 449, "agent": 401, "mark": 423, "X": 101, "ID": 64}  # as spaCy 3.8 files them


def vocabulary_files():
    keys = {string_key(word): row for word, row in ROWS.items()} | dict.fromkeys(SYMBOLS.values(), 9)
    np.save(matrix := io.BytesIO(), MATRIX)
    return {
        "top/vocab/key2row": msgpack.packb(keys),
        "top/vocab/strings.json": json.dumps(sorted([*ROWS, "no vector"])).encode(),
        "top/vocab/vectors": matrix.getvalue(),
    }


def test_strings_get_the_keys_that_spacy_gives_them():
    assert (string_key("coffee"), string_key("settlements")) == (3197928453018144401, 13576699541390351377)


@pytest.mark.parametrize("name", ["pipeline.tar.gz", "pipeline.zip"])
def test_words_keep_their_order_and_case_variants_of_one_row_are_one_word(tmp_path, name):
    words, matrix = read_spacy(pack(tmp_path / name, vocabulary_files()))
    assert words == ["the", "Paris", "Lutetia", "café", "The", *SYMBOLS]
    assert np.array_equal(matrix, MATRIX[[ROWS.get(word, 9) for word in words]])


def unpack(folder):
    for name, content in (vocabulary_files() | {"top/ner/vectors": b"of something else"}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


@pytest.mark.parametrize("name", ["package", "package/top", "package/top/vocab", "pipeline.tar.gz"])
def test_load_opens_a_package_a_pipeline_its_vocabulary_and_its_archive(tmp_path, name):
    unpack(tmp_path / "package")
    pack(tmp_path / "pipeline.tar.gz", vocabulary_files())
    assert np.array_equal(load(tmp_path / name)[["The", "the", "paris"]], MATRIX[[7, 299, 5]])


def test_a_folder_of_several_pipelines_is_refused(tmp_path):
    for name in ("one", "two"):
        unpack(tmp_path)
        (tmp_path / "top").rename(tmp_path / name)
    with pytest.raises(WordspaceError, match="holds 2 spaCy pipelines"):
        load(tmp_path)


@pytest.mark.parametrize("file", ["key2row", "strings.json", "vectors"])
@pytest.mark.parametrize("content", [None, b"", b"junk\xc1"])
def test_a_missing_or_damaged_file_is_one_error(tmp_path, file, content):
    files = vocabulary_files() | {f"top/vocab/{file}": content}
    archive = pack(tmp_path / "pipeline.zip", {name: data for name, data in files.items() if data is not None})
    with pytest.raises(WordspaceError, match="truncated or corrupt"):
        read_spacy(archive)


def test_a_kept_archive_is_checked_by_its_members_however_a_mirror_packs_it(tmp_path):
    files = vocabulary_files()
    checksum = hashlib.sha256(b"".join(files.values())).hexdigest()
    source = Source(
        file="a.tar.gz", mirror_files=["b.tar"], members="*/vocab/*", members_sha256=checksum, keep_archive=True
    )
    pack(tmp_path / "b.tar", files | {"top/README": b"more"})
    fetch(source, tmp_path / source.file, tmp_path)
    assert read_spacy(tmp_path / source.file)[0][0] == "the"
    pack(tmp_path / "b.tar", files | {"top/vocab/strings.json": b"[]"})
    with pytest.raises(WordspaceError, match="wrong checksum"):
        fetch(source, tmp_path / source.file, tmp_path)
