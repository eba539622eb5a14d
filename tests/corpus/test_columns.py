"""A corpus's documents and their columns, as each format gives them and as they are stored."""

import json
from pathlib import Path

import pandas as pd
import pytest
from helpers import lines
from hypothesis import given
from hypothesis import strategies as st

import wordspace
from wordspace import Corpus, WordspaceError

TESTS = Path(__file__).parents[1]
TABLE = pd.DataFrame({"year": ["1990", "1991", "1992"], "text": ["one two\nthree", "", "four"]})


def test_the_samples_of_each_format_open():
    old, new = Corpus.load(TESTS / "format1/corpus"), Corpus.load(TESTS / "format3/corpus")
    assert (old.documents.tolist(), old.columns()) == ([0, len(old.tokens)], [{}])
    assert (lines(new, new.documents), new.columns()) == (["en räv en", "räv"], [{"år": "1990"}, {"år": "2020"}])


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("t.csv", lambda path: TABLE.to_csv(path, index=False)),
        ("t.jsonl", lambda path: TABLE.to_json(path, orient="records", lines=True)),
        ("t.parquet", TABLE.to_parquet),
    ],
)
def test_each_row_is_a_document_with_its_other_columns(tmp_path, name, write):
    write(tmp_path / name)
    corpus = wordspace.prepare(tmp_path / name, tmp_path / "corpus", min_count=1)
    assert lines(corpus, corpus.documents) == ["one two three", "", "four"]
    assert corpus.columns() == [{"year": year} for year in TABLE.year]


def test_files_and_articles_are_documents(tmp_path):
    (texts := tmp_path / "texts").mkdir()
    (texts / "a.txt").write_text("one\n\ntwo")
    (texts / "wiki").write_text("".join(f'<doc id="1" title="{name}">\nof {name}\n</doc>\n' for name in "XY"))
    corpus = wordspace.prepare(texts, tmp_path / "corpus", min_count=1, phrases=True)
    assert lines(corpus, corpus.documents) == ["one two", "of x", "of y"]
    assert corpus.columns() == [{"file": "a.txt"}, *({"file": "wiki", "title": name} for name in "XY")]


@given(
    st.lists(st.text("ab \n\0.", max_size=9), max_size=6), st.sampled_from(["unicode", "az", "whitespace", str.split])
)
def test_no_text_moves_the_border_of_a_document(tmp_path_factory, texts, tokenizer):
    texts = [*texts, "end"]
    corpus = Corpus.from_texts(texts, tmp_path_factory.mktemp("c") / "corpus", tokenizer=tokenizer, min_count=1)
    assert [[*filter(str.isalpha, text)] for text in lines(corpus, corpus.documents)] == [
        [*filter(str.isalpha, text)] for text in texts
    ]


def test_changed_columns_are_noticed(tmp_path):
    Corpus.from_texts(TABLE, tmp_path / "corpus", min_count=1)
    (tmp_path / "corpus/columns.jsonl").write_text((json.dumps({"year": "2000"}) + "\n") * 3)
    with pytest.raises(WordspaceError, match=r"columns\.jsonl"):
        Corpus.load(tmp_path / "corpus")
