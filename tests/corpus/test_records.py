"""JSON Lines, CSV, Parquet and Python objects give the corpus that their text gives as a plain file."""

import json
import tracemalloc

import numpy as np
import pandas as pd
import pyarrow.parquet
import pytest
from helpers import lines, pack
from hypothesis import given, settings
from hypothesis import strategies as st

import wordspace
from wordspace import Corpus, WordspaceError
from wordspace.data.records.json_values import json_values
from wordspace.storage.store import FILES

TEXTS = ['Frost came early, "too" early.\nThe plums fell.', "Ёж спит под ёлкой; café null", "Nobody swept the yard"]
WORDS = ["frost came early too early", "the plums fell", "ёж спит под ёлкой café null", "nobody swept the yard"]
TABLE = pd.DataFrame({"id": [7, 8, 9], "day": ["2020-01-02"] * 3, "author": ["A B", "C D", "E F"], "post": TEXTS})
WRITERS = {
    "t.jsonl": lambda table, path: table.to_json(path, orient="records", lines=True),
    "t.JSONL.gz": lambda table, path: table.to_json(path, orient="records", lines=True),
    "t.ndjson.zst": lambda table, path: path.write_bytes(zstd(table.to_json(orient="records", lines=True).encode())),
    "no-suffix": lambda table, path: table.to_json(path, orient="records", lines=True, force_ascii=False),
    "array.json": lambda table, path: table.to_json(path, orient="records", indent=2),
    "columns.json": lambda table, path: table.to_json(path),
    "rows.json": lambda table, path: table.to_json(path, orient="values"),
    "split.json": lambda table, path: table.to_json(path, orient="split", index=False),
    "index.json": lambda table, path: table.to_json(path, orient="index"),
    "t.csv": lambda table, path: table.to_csv(path),
    "t.csv.zip": lambda table, path: table.to_csv(path, index=False),
    "excel.csv": lambda table, path: table.to_csv(path, sep=";", encoding="utf-8-sig", lineterminator="\r\n"),
    "headless.csv": lambda table, path: table.to_csv(path, header=False),
    "t.tsv": lambda table, path: table.to_csv(path, sep="\t", index=False),
    "t.parquet": lambda table, path: table.to_parquet(path, row_group_size=2),
    "t.parquet.gzip": lambda table, path: table.to_parquet(path, compression="gzip"),
    "parquet.tar.gz": lambda table, path: pack(path, {"part-0.parquet": table.to_parquet(), "_SUCCESS": b""}),
}


def zstd(data):
    return pyarrow.compress(data, "zstd", asbytes=True)


def read(folder, name, content, **options):
    (folder / name).write_text(content, encoding="utf-8")
    return lines(wordspace.prepare(folder / name, folder / "corpus", min_count=1, **options))


@pytest.mark.parametrize("name", WRITERS)
def test_the_one_field_of_text_is_found(tmp_path, name):
    WRITERS[name](TABLE, tmp_path / name)
    assert lines(wordspace.prepare(tmp_path / name, tmp_path / "corpus", min_count=1)) == WORDS


@settings(max_examples=25)
@given(
    st.lists(st.text(list('ab Éя,;"\\\t\n.#{|0'), max_size=12), max_size=5), st.sampled_from(["unicode", "whitespace"])
)
def test_every_form_gives_the_same_stored_corpus(tmp_path_factory, texts, tokenizer):
    folder, texts = tmp_path_factory.mktemp("forms"), ["the first text", *texts]
    options = {"min_count": 1, "tokenizer": tokenizer, "name": "one"}
    (folder / "t.txt").write_text("\n".join(texts), encoding="utf-8")
    plain = wordspace.prepare(folder / "t.txt", folder / "plain", **options)
    others = [Corpus.from_texts(given, folder / "list", **options) for given in (texts, pd.Series(texts))]
    for name in ("t.jsonl", "t.csv", "t.parquet"):
        WRITERS[name](pd.DataFrame({"text": texts}), folder / name)
        others.append(wordspace.prepare(folder / name, folder / "other", **options))
    for other in others:
        assert other.info == plain.info
        assert all(other.checksums[name] == plain.checksums[name] for name in FILES["corpus"])


@given(
    st.lists(st.dictionaries(st.text("aé"), st.text('a"\n😀]') | st.floats(0, 9) | st.none()), max_size=4), st.data()
)
def test_json_ignores_chunk_borders(records, data):
    text = data.draw(st.sampled_from([json.dumps(records, indent=1), "\n".join(map(json.dumps, records))]))
    size = data.draw(st.integers(1, 9))
    assert [
        value for _, value in json_values([text[at : at + size] for at in range(0, len(text), size)], "")
    ] == records


@pytest.mark.parametrize(
    ("name", "content", "options", "expected"),
    [
        ("t.jsonl", '{"a": {"b": "one two three"}, "n": 1}', {}, ["one two three"]),
        ("t.jsonl", '{"turns": [{"by": "x", "say": "a b c"}, {"by": "y", "say": "d e f"}]}', {}, ["a b c", "d e f"]),
        ("t.jsonl", '{"tokens": ["a", "b", "c"]}', {}, ["a b c"]),
        ("t.jsonl", '["a", "b"]\n["c", "d"]\n', {}, ["a b", "c d"]),
        ("t.jsonl", '{"q": "a b c", "r": "d e f"}', {"text_field": ["r", "q"]}, ["d e f", "a b c"]),
        ("t.jsonl", '{"text": "a"}\n{"text": null}\n{"text": NaN}\n{}\n{"text": "b\\ud83d"}', {}, ["a", "b"]),
        ("t.jsonl", '{"text": "a"}\n{"text": "b c"}\n', {"first_bytes": 25}, ["a"]),
        ("t.json", '["a b", "c d"]', {}, ["a b", "c d"]),
        ("t.csv", "text\nWell, no\nYes, well\n", {}, ["well no", "yes well"]),
        ("t.csv", "post\nOne day\nAnother, later\nA third\n", {}, ["one day", "another later", "a third"]),
        ("t.csv", "pos,ripe plums\nneg,sour plums\n", {}, ["ripe plums", "sour plums"]),
        ("t.csv", "No header here.\nNor, sadly, here.\nNone.\n", {}, ["no header here", "nor sadly here", "none"]),
        ("t.csv", "sep=;\nExport\n\nID;Text\n1;a, b\n;\n2;c; d\n", {}, ["a b", "c d"]),
        ("t.csv", "id,text\n1," + "a " * 100_000 + "\n", {}, [" ".join("a" * 100_000)]),
        ("t.csv", "pos,a b c,d e f\npos,g h i,j k l\n", {"text_field": "3"}, ["d e f", "j k l"]),
        ("t.tsv", 'id\ttext\n1\t"Open quote\n2\tshut" here\n3\t"x" y\n', {}, ["open quote", "shut here", "x y"]),
        (
            "t.csv",
            "buy,cheap red plums\nreview,not ripe\nsell,the old cart\n",
            {},
            ["cheap red plums", "not ripe", "the old cart"],
        ),
        ("t.csv", "review,not ripe\nbuy,some cheap red plums\n", {}, ["not ripe", "some cheap red plums"]),
        (
            "t.csv",
            "buy,cheap red plums\nsell,text\nsell,the old cart\n",
            {},
            ["cheap red plums", "text", "the old cart"],
        ),
        (
            "t.csv",
            "Kind,Message body\nbuy,cheap red plums\nsell,the old cart\n",
            {},
            ["cheap red plums", "the old cart"],
        ),
        ("t.csv", "buy,red plums\nsell,review\nlend,old cart\n", {}, ["red plums", "review", "old cart"]),
        ("t.csv", "Made by,me\n\nid,text\n1,red plums\n", {}, ["red plums"]),
        (
            "t.csv",
            "Star rating,Guest remarks\nhigh,the plums were ripe\nlow,the cart was late\n",
            {},
            ["the plums were ripe", "the cart was late"],
        ),
        ("t.csv", "ripe red plums,\n" * 30, {}, ["ripe red plums"] * 30),
        ("t.csv", "Export,\n,\nNr,Beitrag\n1,red plums\n2,old cart\n", {}, ["red plums", "old cart"]),
        ("t.csv", "buy|cheap, red plums\nsell|old, old cart\n", {}, ["cheap red plums", "old old cart"]),
        ("t.txt", "id,text\n1,a b\n", {"format": "csv"}, ["a b"]),
        ("t.csv", "id,text\n1,a b\n", {"format": "text"}, ["id text", "1 a b"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_layouts(tmp_path, name, content, options, expected):
    assert read(tmp_path, name, content, **options) == expected


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        ("t.jsonl", '{"q": "a b c", "r": "d e f"}', {}, "'q', 'r' could each be the text.*--text-field"),
        ("t.jsonl", '{"q": "a b c"}', {"text_field": "body"}, "no record has the field 'body'; it has 'q'"),
        ("t.jsonl", '{"text": "a"}\n{"text": "b\n{"text": "c"}\n', {}, "line [23]: not valid JSON"),
        ("t.jsonl", '{"text": "a"}\n{"text": "b', {}, "line 2: not valid JSON"),
        ("t.json", '[{"text": "a"},', {}, "truncated"),
        ("t.json", "[" * 10_000, {}, "too deep"),
        ("t.csv", 'id,text\n1,a\n2,"b\n3,c\n', {}, "line 3: a quotation mark"),
        ("t.csv", "text,id\na b,1\nc, d,2\n", {}, "line 3: 3 fields under 2"),
        ("t.csv", "red plums\nreview\nold cart\n", {}, "line 2: this looks like a header, but line 1"),
        ("t.parquet", "PAR1 and no more", {}, "Parquet"),
        ("t.txt", "plain", {"text_field": "text"}, "--text-field is for"),
        ("t.txt.lz4", "x", {}, "cannot unpack"),
        ("t.txt.zst", "not zstd", {}, "corrupt"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults_name_their_cause(tmp_path, name, content, options, cause):
    with pytest.raises(WordspaceError, match=cause):
        read(tmp_path, name, content, **options)


@pytest.mark.parametrize(
    ("name", "start", "filler"),
    [("t.jsonl", '{"text": "', "a "), ("t.jsonl", "{}", "\n"), ("t.csv", 'id,text\n1,"', "a " * 99 + "\n")],
    ids=["string", "blank", "quote"],
)
def test_an_endless_record_meets_a_limit(tmp_path, monkeypatch, name, start, filler):
    monkeypatch.setattr("wordspace.data.pieces.MAX_UNBROKEN_CHARACTERS", 1000)
    with pytest.raises(WordspaceError, match="limit of 1,000"):
        read(tmp_path, name, start + filler * 2000)


def test_parquet_leaves_other_columns_unread(tmp_path):
    never = pyarrow.array([2**62] * 3, pyarrow.timestamp("ms"))
    for columns in (
        {"day": never, "post": TEXTS},
        {"post": pyarrow.StructArray.from_arrays([never, TEXTS], ["day", "body"])},
    ):
        pyarrow.parquet.write_table(pyarrow.table(columns), tmp_path / "t.parquet")
        assert lines(wordspace.prepare(tmp_path / "t.parquet", tmp_path / "corpus", min_count=1)) == WORDS


def test_a_damaged_parquet_page_is_refused(tmp_path):
    data = TABLE.to_parquet(compression=None, write_page_checksum=True, write_statistics=False)
    (tmp_path / "t.parquet").write_bytes(data.replace(b"plums", b"slums"))
    with pytest.raises(WordspaceError, match="checksum"):
        wordspace.prepare(tmp_path / "t.parquet", tmp_path / "corpus", min_count=1)


def test_memory_does_not_grow_with_the_sentences(tmp_path, monkeypatch):
    monkeypatch.setattr("wordspace.corpus.encoder.BLOCK", 2**14)
    monkeypatch.setattr("wordspace.corpus.documents.BATCH_CHARACTERS", 2**14)
    peaks = []
    for count in (1, 100, 1000):
        tracemalloc.start()
        corpus = Corpus.from_texts(("a. " * 1000 for _ in range(count)), tmp_path / "corpus", tokenizer="az")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert corpus.sentences.tolist() == list(range(1_000_001))
    assert peaks[2] < peaks[1] + 2e6  # the offsets alone take 8 MB


def test_tokens_pass_unchanged(tmp_path, cli):
    tokens = [["New_York", "C++", "!", "#", "ﬁ"], [], ["我们", "喜欢", "ice cream"]]
    expected = ["New_York C++ ! # ﬁ", "我们 喜欢 ice_cream"]
    assert lines(Corpus.from_texts(map(np.array, tokens), tmp_path / "a", min_count=1)) == expected
    (text := tmp_path / "t.txt").write_text("\n".join(expected), encoding="utf-8")
    cli("prepare", text, "-o", tmp_path / "b", "--tokenizer", "whitespace", "--keep-case", "--min-count", 1)
    assert lines(Corpus.load(tmp_path / "b")) == expected
    assert read(tmp_path, "t.txt", "C++ Räv.", tokenizer="whitespace") == ["c++ räv."]
    assert read(tmp_path, "t.txt", "C++ Räv.", keep_case=True) == ["C Räv"]
    assert read(tmp_path, "t.txt", "C++ Räv.", keep_case=True, tokenizer="az") == ["C R v"]


def test_a_word_has_one_spelling_in_lower_case(tmp_path):
    assert read(tmp_path, "t.txt", "İZMİR izmir I\u0307zmir J\u030cam \u01f0am") == ["izmir izmir izmir ǰam ǰam"]


def test_missing_values_of_a_column_are_skipped(tmp_path, capsys):
    column = pd.Series(["a b", None, np.nan, pd.NA, "c"], dtype=object)
    assert lines(Corpus.from_texts(column, tmp_path / "corpus", min_count=1)) == ["a b", "c"]
    assert "3 are missing" in capsys.readouterr().err


@pytest.mark.parametrize("texts", ["one string", ["a", ["b"]], [["a"], "b"], [b"a"], [[1]], {"a": 1}, 3, []])
def test_other_objects_are_refused(tmp_path, texts):
    with pytest.raises(WordspaceError, match=r"strings|empty"):
        Corpus.from_texts(texts, tmp_path / "corpus", min_count=1)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("texts", [TEXTS, ["word " * 2000], [["a", "b"]], TABLE["post"]])
def test_texts_given_to_prepare_point_the_way(tmp_path, texts):
    with pytest.raises(WordspaceError, match=r"\A.{,200}Corpus.from_texts\Z"):
        wordspace.prepare(texts, tmp_path / "corpus")


def test_phrases_are_gensims(tmp_path):
    from gensim.models.phrases import Phrases

    rng = np.random.default_rng(0)
    sentences = [[f"w{n}" for n in rng.integers(300, size=8)] + ["new", "york"] * (at % 9 == 0) for at in range(200)]
    texts = [" ".join(words) for words in sentences] + ["new. York"]
    corpus = Corpus.from_texts(texts, tmp_path / "corpus", phrases=True, phrase_threshold=5)
    model = Phrases([*sentences, ["new"], ["york"]], threshold=5)
    assert lines(corpus) == [*(" ".join(model[words]) for words in sentences), "new york"]
    vectors = wordspace.train("random", corpus, dim=3)
    assert vectors.lookup.words("In New York today") == ["in", "new_york", "today"]
