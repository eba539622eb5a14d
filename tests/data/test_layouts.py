"""Evaluation files with extra columns, uneven rows and gaps, and the layouts of published sets."""

import gzip
import zipfile

import pandas as pd
import pytest
from helpers import pack

from wordspace import WordspaceError
from wordspace.data.analogies import read_questions
from wordspace.data.sentences import read_classes, read_sentences
from wordspace.data.similarity import read_pairs

PAIRS = [("old", "new", 1.5), ("big", "huge", 9.25), ("cup", "mug", 8.5), ("sun", "hat", 0.5)]
ROWS = [("good", "warm bread"), ("bad", "cold soup"), ("good", "ripe plums"), ("bad", "burnt rice")]
TABBED = "".join(f"{label}\t{text}\n" for label, text in ROWS)


def saved(folder, text, name="data.txt"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@pytest.mark.parametrize(
    "layout",
    [
        "{a}\t--\t{b}\t{s}",
        "{a}\t\t{b}\t{s}",
        "p{n},{a},{b},{s}",
        "{a}\tN\t{b}\tN\t{s}",
        "{a}\t{b}\tV\t{s}\tSYNONYMS{a}",
        "things;{a};{b};{s}",
        "{a}\t{b}\t{s}{ratings}",
        "{n}\t{a}\tn\t{b}\tv\tsee the {a} one\tand the {b} one\t{s}{ratings}",
        "{a}:{b}:{s}:n:n",
    ],
)
def test_pairs_among_other_columns(tmp_path, layout):
    rows = [layout.format(a=a, b=b, s=s, n=n, ratings="\t7" * (n + 2)) for n, (a, b, s) in enumerate(PAIRS)]
    pairs = read_pairs(saved(tmp_path, "\n".join(rows)))
    assert [(*pair, score) for pair, score in zip(pairs.words, pairs.scores, strict=True)] == PAIRS


@pytest.mark.parametrize("text", ["d,c,b,a\nz,y,x,w\n", "w\tx\t-\ty\tz\n", "7,w,x,y,z,0.5\n", "w\xa0x\xa0y\xa0z"])
def test_questions_among_other_columns(tmp_path, text):
    assert read_questions(saved(tmp_path, text)).words == [("w", "x", "y", "z")]


@pytest.mark.parametrize(
    "text",
    [
        TABBED + "good\t\nbad\n",
        TABBED.replace("\n", "\tchecked\n").replace("checked", "new", 1),
        "# by me, here\nMy meals\nlabel text\n" + TABBED.replace("\t", " "),
        "label\ttext\n" + TABBED.replace("soup", "soup\tchecked"),
        'label,text\ngood,warm bread\nbad,"cold soup",checked\nbad,\ngood,ripe plums\nbad,burnt rice',
        "".join(f"{text} __label__{label}\n__label__{label}\n" for label, text in ROWS),
        pd.DataFrame(ROWS, columns=["label", "text"]).to_json(orient="records", lines=True),
    ],
)
def test_sentences_with_gaps_and_extra_columns(tmp_path, text):
    data = read_sentences(saved(tmp_path, text))
    assert list(zip(data.labels, data.texts, strict=True)) == ROWS


def test_sentences_in_parquet_and_in_archives(tmp_path):
    pd.DataFrame(ROWS, columns=["label", "text"]).to_parquet(tmp_path / "s.parquet")
    for path in (tmp_path / "s.parquet", pack(tmp_path / "one.zip", {"s.tsv": TABBED.encode()})):
        assert read_sentences(path).texts == [text for _, text in ROWS]
    for files in ({"x.pos": b"fine\n\n", "x.neg": b"dull\n"}, {"t/pos/1.txt": b"fine", "t/neg/1.txt": b"dull"}):
        data = read_sentences(pack(tmp_path / "set.tar.gz", files | {"README": b"\xff"}))
        assert (data.labels, data.texts) == (["negative", "positive"], ["dull", "fine"])


def test_the_workflow_needs_two_labels_and_the_estimator_takes_more(tmp_path):
    path = saved(tmp_path, TABBED + "very good\tfresh tea\nvery good\thot pie\n")
    assert len(set(read_classes(path).labels)) == 3
    with pytest.raises(WordspaceError, match="exactly two labels"):
        read_sentences(path)


@pytest.mark.parametrize(
    ("reader", "text", "cause"),
    [
        (read_pairs, "a\tb\tn/a\nc\td\t1\ne\tf\t2\n", "line 1: expected two words and a score"),
        (read_pairs, "a\tb\t\nc\td\t1\ne\tf\t2\n", "line 1: expected two words and a score"),
        (read_pairs, "old new big 1\ncup mug sun 2\n", "cannot tell which columns"),
        (read_questions, "b,c,d,section\nx,y,z,s\n", "line 1: .*three columns"),
        (read_sentences, "__label__a x\n__label__b y __label__c\n", "line 2: .*several labels"),
        (read_classes, TABBED + "good,cheap\ttea\n" * 2, "line 5: .*several labels"),
        (read_classes, '{"labels": ["a", "b"], "text": "x"}', "line 1: .*several labels"),
        (read_classes, TABBED * 2 + "godo\ttea\n", "line 9: no other sentence"),
        (read_sentences, '// mine\n{"label": "a", "text": "x"}\n{"label": "b", "text": "y"}', "line 1: not valid JSON"),
        (read_sentences, TABBED + "good tea\n", "line 5: expected a label"),
    ],
)
def test_faults_name_the_line_and_cause(tmp_path, reader, text, cause):
    with pytest.raises(WordspaceError, match=cause):
        reader(saved(tmp_path, text))


@pytest.mark.parametrize("reader", [read_pairs, read_questions, read_sentences])
@pytest.mark.parametrize("filler", [b"a", b"\n"])
def test_endless_input_meets_a_limit(tmp_path, reader, filler):
    (path := tmp_path / "data.gz").write_bytes(gzip.compress(filler * 2**20) * 200)
    with pytest.raises(WordspaceError, match="limit of"):
        reader(path)


def test_each_file_of_the_published_archives_loads_alone(mirror, tmp_path):
    for name in ("wordsim353.zip", "MEN.zip", "trainDevTestTrees_PTB.zip"):
        with zipfile.ZipFile(mirror / name) as archive:
            archive.extractall(tmp_path)
    counts = {"combined.csv": 353, "set1.csv": 153, "set2.tab": 200, "MEN/MEN_dataset_lemma_form.dev": 2000}
    assert {name: len(read_pairs(tmp_path / name).words) for name in counts} == counts
    assert len(read_sentences(tmp_path / "trees/dev.txt").texts) == 872
