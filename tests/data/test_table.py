"""What all readers of delimited text share: quoting, and a word about every line that is skipped."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordspace import WordspaceError
from wordspace.data.analogies import read_questions
from wordspace.data.records.delimited import delimited_records, is_table
from wordspace.data.sentences import read_sentences
from wordspace.data.similarity import read_pairs
from wordspace.data.stop_words import stop_list

PAIRS = "old,new,1.5\nbig,huge,9\n"
QUESTIONS = "old,older,big,bigger\nhot,hotter,wet,wetter\n"
SENTENCES = "good,warm bread\nbad,cold soup\ngood,ripe plums\nbad,burnt rice\n"


def saved(folder, text):
    (folder / "data.txt").write_text(text, encoding="utf-8")
    return folder / "data.txt"


def texts(table):
    return [record["text"] for record in delimited_records([table], "t.csv")]


@given(st.lists(st.text('a ,"\\\n', min_size=1).map(lambda text: f"a{text}a"), min_size=1, max_size=4))
def test_backslashes_in_standard_csv_are_text(written):
    written = ['the "first" row', *written]
    csv.writer(table := io.StringIO(), lineterminator="\n").writerows([["text", "id"], *([t, 1] for t in written)])
    assert texts(table.getvalue()) == written


@pytest.mark.parametrize("text", ['say "hi"', '"so", then', '5" disk', 'a, "b"\nc "d"', 'in C:\\ "x"', '"', 'a\n"b"'])
@pytest.mark.parametrize("plain_rows", [0, 1500])
def test_sparks_quoting_is_read_wherever_it_first_shows(text, plain_rows):
    cell = text.replace("\\", "\\\\").replace('"', '\\"')
    table = "id,text,day\n" + "1,plain words here,2\n" * plain_rows + f'1,"{cell}",2\n1,the last row,2\n'
    assert texts(table)[-2:] == [text, "the last row"]


def test_a_standard_cell_may_end_in_a_backslash():
    assert texts('id,text,day\n1,"see C:\\",2\n2,"and, D:\\","3"\n') == ["see C:\\", "and, D:\\"]


@pytest.mark.parametrize(
    ("reader", "text", "line"),
    [
        (read_pairs, "Study 2 ratings\n" + PAIRS.replace(",", " "), 1),
        (read_pairs, PAIRS + "#love,#hate,3\n", 3),
        (read_pairs, ",word1,word2,score\n0,old,new,1.5\n1,,,\n2,big,huge,9\n", 3),
        (read_pairs, '"","a","b","c"\n"1","old","new",1.5\n"2","big","huge",9\n"3",NA,NA,NA\n', 4),
        (read_questions, "three,short,words\n" + QUESTIONS, 1),
        (read_questions, ",a,b,c,d\n0,old,older,big,bigger\n1,,,,\n2,hot,hotter,wet,wetter\n", 3),
        (read_questions, "0,old,older,big,bigger\n1,,,,\n2,hot,hotter,wet,wetter\n", 2),
    ],
)
def test_a_skipped_line_is_named(tmp_path, capsys, reader, text, line):
    assert len(reader(saved(tmp_path, text)).words) == 2
    assert f"line {line}," in capsys.readouterr().err


@pytest.mark.parametrize(
    ("reader", "text"),
    [
        (read_pairs, PAIRS + "word1,word2,score\n" + PAIRS),
        (read_questions, QUESTIONS + "a,b,c,d\n" + QUESTIONS),
        (read_sentences, SENTENCES + "label,text\n" + SENTENCES),
    ],
)
def test_rows_above_a_header_are_never_taken_for_titles(tmp_path, reader, text):
    with pytest.raises(WordspaceError, match=r"looks like a header, but line [24] above"):
        reader(saved(tmp_path, text))


def test_a_pair_of_words_that_name_columns_is_a_pair(tmp_path):
    assert len(read_pairs(saved(tmp_path, "1,old,new,1.5\n2,goal,score,7.5\n3,mean,average,9.5\n")).words) == 3


def test_a_table_copied_from_markdown(tmp_path):
    pairs = read_pairs(saved(tmp_path, "| word1 | word2 | score |\n|---|---|--:|\n| old | new | 1.5 |\n"))
    assert (pairs.words, pairs.scores.tolist()) == ([("old", "new")], [1.5])


@pytest.mark.parametrize("text", ["the|of|and", "# mine\nthe  | article\n | more\nof\nand", '"the","of";and'])
def test_stop_lists(tmp_path, text):
    assert stop_list(str(saved(tmp_path, text))).split() == ["the", "of", "and"]


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        ("id\tday\ttext\n1\t2020-01-02\tripe plums\n2\t2020-01-03\tan old ca", True),
        ("Nr\tBeitrag\n1\treife rote Pflaumen\n2\tein alter Karren\n", True),
        ('id,text\n1,"plums, ripe"\n', True),
        ("Dear Ann, hello\nThe plums fell, all of them\nYours, Bo\n", False),
        ("Content\nThe plums fell, all of them\n", False),
        ("\tChapter one\n\tThe plums fell early that year.\n\tNobody swept the yard.\n", False),
        ("", False),
    ],
)
def test_a_table_is_told_from_prose(head, expected):
    assert is_table(head) == expected
