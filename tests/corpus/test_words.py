"""What a word is, in a corpus and in what is later asked of its vectors."""

import numpy as np
import pytest
from conftest import prepared
from helpers import lines
from hypothesis import given
from hypothesis import strategies as st

import wordspace
from wordspace import Corpus, Vectors, WordspaceError
from wordspace.corpus import remembered, storing
from wordspace.corpus.tokenizers import words_of
from wordspace.corpus.unicode_words import unicode_words

WORDS = [
    ("We won't, 'they' can\u2019t, don\u00b4t or don`t", "we won't they can't don't or don't"),
    ("п'ять п\u2019ять п\u02bcять o\u02bbzbek o\u2018zbek", "п'ять п'ять п'ять o'zbek o'zbek"),
    ("col·legi co\u0140legi", "col·legi col·legi"),
    (
        "3.5 1,000 U.S. well-known _very_ snake_case a:b the end.Next",
        "3.5 1,000 u.s well known very snake_case a b the end next",
    ),
    ("Brand™ 20℃ note² 1½ ①a Ⓐb №5 ©x ▶y H₂O", "brand 20 note 1 a b 5 x y h2o"),
    ("ok👍👍🏽 ❤\ufe0f❤ 👩\u200d🔬 🇸🇪🇫🇮 1\ufe0f\u20e3", "ok 👍 👍🏽 ❤ ❤ 👩\u200d🔬 🇸🇪 🇫🇮 1"),
    ("see (https://a.example/x_y?z=1&amp;w), www.a.example or é.b@ö.example", "see or"),
    ("pic.a.example.com/x1 b.ly/Zz example.org. and/or #tag @name", "and or tag name"),
    ("\x1b[1;32mgreen\x1b[0m", "green"),
    ("看https://a.example/x学生", "看 学生"),
    ("a &amp;amp; b&nbsp;c &lt;3 it&#39;s caf&eacute; R&D; &amp", "a b c 3 it's café r d"),
    ('good.<br /><br />b<i>a</i>d <a href="x y">link</a> <unk> a <b or c> d', "good bad link unk a b or c d"),
    ("за\u0301мок замок й и\u0306 ѓ", "замок замок й й ѓ"),
    ("قلـــم قَلَم \u200fقلم", "قلم قلم قلم"),
    ('שָׁלוֹם שלום צה״ל צה"ל', 'שלום שלום צה"ל צה"ל'),
    ("می\u200cروم کتاب\u200c", "می\u200cروم کتاب"),
    ("मैं हिन्दी पढ़ता हूँ।", "मैं हिन्दी पढ़ता हूँ"),
    ("나는 학교에 간다.", "나는 학교에 간다"),
    ("老师喜欢电影，我们学习历史。", "老师 喜欢 电影 我们 学习 历史"),
    ("東京で新しいｶﾒﾗを買う", "東京 で 新しい カメラ を 買う"),
    ("ฉันทำงานทุกวัน", "ฉัน ทำงาน ทุก วัน"),
    ("ＡＢＣ 𝐛𝐨𝐥𝐝 a\u00adb c\u200bd e\x1ff\x1eg\u2028h", "abc bold ab c d e f g h"),
]


@pytest.mark.parametrize(("text", "expected"), WORDS)
def test_the_default_words(tmp_path, text, expected):
    corpus = Corpus.from_texts([text], tmp_path / "corpus", min_count=1)
    assert lines(corpus) == [expected]
    assert wordspace.train("random", corpus, dim=2).lookup.words(text) == expected.split()


def test_sentences_end_after_quotation_marks_and_not_after_titles(tmp_path):
    corpus = prepared(tmp_path, 'Mr. J. Roe said "No." I won\'t. Is 3.5 e.g. less? 好！是', min_count=1)
    assert lines(corpus, corpus.sentences) == ["mr j roe said no", "i won't", "is 3.5 e.g less", "好", "是"]


PARTS = [*"aB1é学生ก😂.,'’_:/@!&;#<>½™ \n\n\t\r\x1f\u0301\u200d\u00a0", "www.", "amp", "Mr", "<br>", ".com", "&#10;"]


@given(st.lists(st.lists(st.sampled_from(PARTS), max_size=20).map("".join), max_size=6), st.booleans())
def test_a_corpus_is_split_as_a_sentence_is(texts, keep_case):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(remembered, "REMEMBERED_CHARACTERS", 30)
        splitting = storing.Storing("unicode", keep_case, 1, False, 10)
        for text in texts:
            assert splitting._words(text).split() == unicode_words(text, keep_case).split()


@given(st.text())
def test_no_word_holds_white_space_or_is_only_punctuation(text):
    for word in unicode_words(text).decode().split(" "):
        assert word in ("", "\x1e", "\x1f") or (word.split() == [word] and word.strip("!\"#$%&'()*+,-./:;<=>?@_"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.txt", "salt &amp; egg"),
        ("t.csv", "text\nsalt &amp;amp; egg"),
        ("t.html", "<p>salt &amp;amp; egg"),
        ("t", '<doc id="1" url="http://en.wikipedia.org/wiki?curid=1">\nsalt &amp; egg\n</doc>'),
        ("t.xml", "<page><text >salt &amp;amp; egg</text></page>"),
    ],
)
def test_az_makes_no_word_of_an_escape(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert lines(wordspace.prepare(tmp_path / name, tmp_path / "c", tokenizer="az", min_count=1)) == ["salt egg"]


def space(words, **corpus):
    words = words.split()
    return Vectors(words, np.eye(len(words)), {"corpus": corpus} if corpus else {})


def test_older_stores_split_text_as_they_were_made():
    assert space("don t 3 5", tokenizer="unicode").lookup.words("Don't 3.5 学生喜欢 😂") == [
        "don",
        "t",
        "3",
        "5",
        "学生喜欢",
    ]


@pytest.mark.parametrize(
    ("tokenizer", "typed", "found"),
    [
        *(("icu", typed, found) for typed, found in [("Mr.", "mr"), ("love,", "love"), ("Don\u2019t", "don't")]),
        *(("icu", typed, found) for typed, found in [("Rare!", "rare"), ("mr love", "mr love"), ("c++", "c++")]),
        ("az", '"Love"', "love"),
        ("az", "café", "café"),
        ("whitespace", "love,", "love"),
        (None, "(Love)", "love"),
    ],
)
def test_a_query_is_split_as_the_corpus_was(tokenizer, typed, found):
    vectors = space("mr love don't c caf", **({"tokenizer": tokenizer} if tokenizer else {}))
    assert vectors.lookup.query(typed) == found


@pytest.mark.parametrize(
    ("vocabulary", "text", "expected"),
    [
        ("don't don t c c++ covid covid-19 .", "Don\u2019t (C++), COVID-19.", "don't c++ covid-19"),
        ("do n't don t dog 's s", "don't dog's", "do n't dog 's"),
        ("love love, u.s. u s well known 😂", "love, U.S. well-known😂 rare", "love u.s. well known 😂 rare"),
        ("it\u2019s #tag a", "it's #tag https://a.example &amp;", "it's #tag"),
        ("北京大学 北京 大学 学生", "北京大学学生", "北京大学 学生"),
    ],
)
def test_sentences_reach_the_words_of_imported_vectors(vocabulary, text, expected):
    lookup = space(vocabulary).lookup
    assert lookup.words(text) == expected.split()
    assert [word for word in expected.split() if lookup.row(word) < 0] in ([], ["rare"])


def test_evaluation_matches_any_apostrophe_and_prefers_the_same_marks():
    vectors = space("don't замок за\u0301мок it\u2019s")
    assert vectors.rows(["don\u2019t", "замо\u0301к", "за\u0301мок", "it's"]).tolist() == [0, 1, 2, 3]
    assert words_of("Don\u2019t за\u0301мок", "icu") == ["don't", "замок"]  # as a stop list is read


def test_the_tokenizer_can_be_a_function(tmp_path):
    def split(paragraph):
        return paragraph.split("/")

    corpus = prepared(tmp_path, "C++/New York/!\n\nx", tokenizer=split, min_count=1)
    assert lines(corpus) == ["c++ new_york !", "x"]
    assert lines(Corpus.from_texts(["A/b"], tmp_path / "b", tokenizer=split, keep_case=True, min_count=1)) == ["A b"]
    wordspace.train("random", corpus, tmp_path / "vectors", dim=2)
    assert wordspace.load(tmp_path / "vectors").lookup.words("C++, new_york !") == ["c++", "new_york", "!"]
    for wrong in (str.lower, len, lambda text: [1]):
        with pytest.raises(WordspaceError, match="list of strings"):
            prepared(tmp_path, "a b", tokenizer=wrong)
