import csv
import io
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordspace import WordspaceError
from wordspace.data.analogies import read_questions
from wordspace.data.bundled import bundled_file
from wordspace.data.sentences import read_sentences
from wordspace.data.similarity import read_pairs

words = st.sampled_from(["cat", "null", "nan", "räv", "ёж", "x-ray", "it's", "true"])
styles = st.fixed_dictionaries(
    {
        "separator": st.sampled_from("\t,;| "),
        "newline": st.sampled_from(["\n", "\r\n", "\r"]),
        **dict.fromkeys(["bom", "title", "header", "comment", "gaps", "upper", "extra"], st.booleans()),
    }
)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("readers") / "data.txt"


def save(file, header, rows, style):
    """Write rows as a person or a spreadsheet might."""
    if style["header"] and style["extra"]:
        header, rows = [*header, "note"], [[*row, "checked"] for row in rows]
    rows = [*[["Ratings"]] * style["title"], *[["# draft"]] * style["comment"], *[header] * style["header"], *rows]
    text = io.StringIO()
    for row in rows:
        if style["separator"] == " ":
            text.write(" ".join(row) + "\n")
        else:
            csv.writer(text, delimiter=style["separator"], lineterminator="\n").writerow(row)
        text.write(f"\n{style['separator'] * 2}\n" * style["gaps"])
    content = text.getvalue().upper() if style["upper"] else text.getvalue()
    file.write_text(content, "utf-8-sig" if style["bom"] else "utf-8", newline=style["newline"])
    return file


@given(st.lists(st.tuples(words, words, st.integers(-100, 100)), min_size=1, max_size=6), styles)
def test_pairs_read_alike_however_they_are_saved(file, rows, style):
    point = "," if style["separator"] == ";" else "."
    cells = [[a, b, str(score / 4).replace(".", point)] for a, b, score in rows]
    pairs = read_pairs(save(file, ["word1", "word2", "score"], cells, style))
    assert (pairs.words, pairs.scores.tolist()) == ([row[:2] for row in rows], [row[2] / 4 for row in rows])


@given(st.lists(st.tuples(words, words, words, words), min_size=1, max_size=6), st.booleans(), styles)
def test_questions_read_alike_however_they_are_saved(file, rows, sections, style):
    style["extra"] &= not sections
    questions = read_questions(save(file, list("abcd"), [*[[": gram-x"]] * sections, *rows], style))
    assert (questions.words, questions.syntactic.tolist()) == (rows, [sections] * len(rows))


@given(st.lists(st.sampled_from(["fine", "dull,", "a; b", '"so"', "ёж"]), min_size=2, max_size=5), styles)
def test_sentences_read_alike_however_they_are_saved(file, phrase, style):
    style["extra"] &= style["separator"] != " "
    rows = [[label, f"{' '.join(phrase)} {number}"] for number, label in enumerate(["pos", "neg"] * 3)]
    data = read_sentences(save(file, ["label", "text"], rows, style))
    assert [[label, text.lower()] for label, text in zip(data.labels, data.texts, strict=True)] == rows


@pytest.mark.parametrize("reader", [read_pairs, read_questions, read_sentences])
@given(st.text('ab1.,;\t \n":#', max_size=60))
def test_any_text_is_read_or_refused_by_name(file, reader, text):
    file.write_text(text)
    try:
        assert reader(file).label == str(file)
    except WordspaceError as error:
        assert str(error).startswith(str(file))


@pytest.mark.parametrize(
    "text",
    [
        ",word1,word2,score\n0,old,new,1.5\n1,big,huge,9\n",
        "Score\tWord 2\tWord 1\n1.5\tnew\told\n9\thuge\tbig\n",
        "word1\tword2\tPOS\tSimLex999\tconc\nold\tnew\tA\t1.5\t2\nbig\thuge\tA\t9\t3\n",
        "Word 1 Word 2 Human (mean)\nold new 1.5\nbig huge 9\n",
        "old-j new-j 1.5\nbig-j huge-j 9\n",
        "sep=;\nfirst;second;value\nold;new;1,5\nbig;huge;9\n",
    ],
)
def test_pair_layouts(file, text):
    file.write_text(text)
    pairs = read_pairs(file)
    assert (pairs.words, pairs.scores.tolist()) == ([("old", "new"), ("big", "huge")], [1.5, 9])


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (read_pairs, "a b 1\nc d high\ne f 2\n", "line 2: expected two words and a score"),
        (read_pairs, "a,b,1,5\nc,d,2,5\n", "line 1: cannot tell which columns"),
        (read_pairs, "a,b,1\nc,d,2,5\ne,f,3\n", "line 2: .*decimal"),
        (read_questions, ": s\nw x y z\nw x y\n", "line 3: expected four words"),
        (read_questions, "My own test set\n: s\nw x y z\n", "line 1: .*title"),
        (read_sentences, "label,text\npos,ok\nneg,no\npos,yes\nneg,bad\nmeh,hm\n", "line 6: .*two labels"),
        (read_sentences, "text,label\nfine, really,pos\nbad,neg\n", "line 2: .*quotation marks"),
    ],
)
def test_ambiguous_files_name_the_line_and_cause(file, reader, text, message):
    file.write_text(text)
    with pytest.raises(WordspaceError, match=message):
        reader(file)


def test_quotation_marks_in_a_tab_separated_file_swallow_no_row(file):
    file.write_text('pos\t"Great film\nneg\tdull, he said"\npos\t#1 of the year\nneg\tbad\n')
    assert read_sentences(file).texts == ['"Great film', 'dull, he said"', "#1 of the year", "bad"]


def test_the_bundled_files_have_their_published_counts():
    assert Counter(read_questions(bundled_file("questions-words.txt")).syntactic.tolist()) == {
        False: 8869,
        True: 10_675,
    }
    assert len(read_pairs(bundled_file("wordsim353.tsv")).words) == 353
    assert Counter(read_sentences(bundled_file("pang_lee_polarity.cor"), "cp1252").labels) == {"neg": 100, "pos": 100}


def test_the_original_files_have_their_published_counts(mirror):
    simlex, copy = read_pairs(mirror / "SimLex-999.zip"), read_pairs(bundled_file("simlex999.txt"))
    assert (len(simlex.words), simlex.words, simlex.scores.tolist()) == (999, copy.words, copy.scores.tolist())
    assert [len(read_pairs(mirror / name).words) for name in ("wordsim353.zip", "MEN.zip")] == [353, 3000]
    assert Counter(read_sentences(mirror / "rt-polaritydata.tar.gz").labels) == {"negative": 5331, "positive": 5331}
    sst = read_sentences(mirror / "trainDevTestTrees_PTB.zip")
    assert Counter(sst.splits) == {"train": 6920, "validation": 872, "test": 1821}
    assert not any("-LRB-" in text for text in sst.texts)


@pytest.mark.parametrize("tag", ["-n", "_NOUN", "/NN"])
def test_tags_stay_on_the_words_if_the_vocabulary_has_them(file, tag):
    bare = [("old", "new"), ("top", "hat"), ("cup", "mug")]
    tagged = [(a + tag.lower(), b + tag.lower()) for a, b in bare]
    file.write_text("".join(f"{a}{tag} {b}{tag} {score}\n" for score, (a, b) in enumerate(bare)))
    for vocabulary, expected in [(bare, bare), (tagged, tagged), (bare + tagged, tagged), ([*bare, ["top-n"]], bare)]:
        known = {word for pair in vocabulary for word in pair}
        assert read_pairs(file).for_vocabulary(known.__contains__).words == expected
