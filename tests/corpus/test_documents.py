"""Pages, books and folders give their prose, and nothing else."""

import json
import os
import textwrap

import numpy as np
import pytest
from conftest import prepared
from helpers import lines, pack
from hypothesis import given, settings
from hypothesis import strategies as st

import wordspace
from wordspace import Corpus, WordspaceError
from wordspace.corpus.formats import plain
from wordspace.data.archives import zstd

VOCABULARY = "a an the of to in and she fox barn hedge orchard carried wondered afterwards neighbourhood".split()  # noqa: SIM905


def read(folder, name, content, **options):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return lines(wordspace.prepare(folder / name, folder / "corpus", min_count=1, **options))


def sentence(rng, least=4, most=25):
    return " ".join(rng.choice(VOCABULARY, rng.integers(least, most))).capitalize()


def novel(seed, paragraphs=30):
    rng = np.random.default_rng(seed)
    return [" ".join(f"{sentence(rng)}." for _ in range(rng.integers(1, 9))) for _ in range(paragraphs)]


def paragraphs_of(text, chunk=10**9):
    chunks = [text[at : at + chunk] for at in range(0, len(text), chunk)]
    return [" ".join(line.split()) for line in "".join(plain.paragraphs(chunks, "")).split("\n") if line.strip()]


@settings(max_examples=40)
@given(
    st.integers(0, 10**6), st.integers(45, 120), st.sampled_from([("\n\n", ""), ("\n", "   ")]), st.integers(50, 5000)
)
def test_wrapped_text_gives_its_paragraphs(seed, width, layout, chunk):
    between, indent = layout
    wrapped = between.join(textwrap.fill(text, width, initial_indent=indent) for text in novel(seed))
    assert paragraphs_of(wrapped, chunk) == novel(seed)


def test_joined_books_may_differ_in_width_and_be_long():
    books = novel(1, 900), novel(2, 900)
    text = "\n\n".join(textwrap.fill(text, width) for book, width in zip(books, (62, 78), strict=True) for text in book)
    assert paragraphs_of(text, 2**16) == [*books[0], *books[1]]


def test_hyphenated_and_unspaced_lines_are_joined_without_a_space():
    typeset = "The fox had crossed the orchard and had won-\n" + "dered at the hedge, and afterwards he won-\n" * 4
    assert paragraphs_of(typeset + "dered no more.")[0].count(" wondered ") == 5
    chinese = ["我们今天在学校学习历史和音乐。老师喜欢看电影，" * 4 + "学生也喜欢。"] * 3
    assert paragraphs_of("\n\n".join(textwrap.fill(text, 31) for text in chinese)) == chinese


LINES = {
    "sentences": lambda rng: f"{sentence(rng)}.",
    "sentences of one length": lambda rng: f"{sentence(rng, 30, 31)[:70]}x.",
    "no punctuation": lambda rng: sentence(rng, 11, 13).lower(),
    "tokenised": lambda rng: f"{sentence(rng, 9, 14).lower()} .",
    "posts": lambda rng: f"{sentence(rng)}. {sentence(rng)}".lower()[:140].strip() + rng.choice(["", "", "!"]),
    "verse": lambda rng: sentence(rng, 30, 31)[:44].strip() + rng.choice(["", "", ",", "."]),
    "log": lambda rng: f"2020-01-02 10:{rng.integers(10, 60)} {sentence(rng, 7, 8)}{rng.choice(['', '.'])}",
}


@pytest.mark.parametrize("kind", LINES)
@pytest.mark.parametrize("count", [20, 3000])
def test_a_line_that_is_whole_stays_a_paragraph(kind, count):
    rng = np.random.default_rng(count)
    whole = [LINES[kind](rng) for _ in range(count)]
    assert paragraphs_of("\n".join(whole)) == whole


def test_wrapped_values_are_joined_too_unless_lines_are_asked_for(tmp_path):
    wrapped = "\n\n".join(map(textwrap.fill, novel(0)))
    expected = read(tmp_path, "t.txt", "\n".join(novel(0)))
    assert read(tmp_path, "t.jsonl", json.dumps({"text": wrapped})) == expected
    assert lines(Corpus.from_texts([wrapped], tmp_path / "texts", min_count=1)) == expected
    for options in ({"format": "lines"}, {"tokenizer": "whitespace"}):
        assert len(read(tmp_path, "t.txt", wrapped, **options)) == len(wrapped.replace("\n\n", "\n").split("\n"))


BOOKS = [
    "The Project Gutenberg eBook of X\n\nTerms.\n\n*** START OF THE PROJECT GUTENBERG EBOOK A LONG\nTITLE ***\n\n{}\n\n"
    "*** END OF THE PROJECT GUTENBERG EBOOK X ***\n\nRefunds of Project Gutenberg.\n",
    "Project Gutenberg's X\nTerms\n***START OF THIS PROJECT GUTENBERG EBOOK X***\n\n\n"
    "Produced by Some One and\nOthers\n\n{}\n\n"
    "End of Project Gutenberg's X\n\n*** END OF THIS PROJECT GUTENBERG EBOOK X ***\nRefunds.\n",
    "Project Gutenberg Etext of X\n*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*\n{}\n"
    "End of the Project Gutenberg Etext of X\n",
]


@pytest.mark.parametrize("paragraphs", [1, 400])
def test_gutenbergs_header_and_licence_are_cut(paragraphs):
    story = novel(3, paragraphs)
    books = [book.format("\n".join(story)) for book in BOOKS]
    assert [paragraphs_of(book) for book in books] == [story] * 3
    assert paragraphs_of("".join(books), 1000) == story * 3
    assert paragraphs_of("\n".join([books[0], *novel(4, 400)])) == story + novel(4, 400)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("p.htm", "<title>No</title><h1>One</h1><ul><li>t<b>w</b>o<li>three\nfour</ul>", ["one", "two", "three four"]),
        ("p", "<!doctype html><script>if (a<b) c()</script><!-- no --><p>caf&eacute;<br>a<br><br>b", ["café a", "b"]),
        ("p.html", '<nav>no</nav><p hidden>no<p style="display: none">no<p>a<sup>1</sup><svg><text>no</svg>', ["a 1"]),
        ("p.html", '<div class="highlight"><pre>no</pre></div><pre><code>no</code></pre><pre>a\nb</pre>', ["a", "b"]),
        ("p.html", "<table><tr><td>a<td>b</table><ruby>東<rt>とう</rt>京</ruby>", ["a", "b", "東京"]),
        ("p.html", "<html><body>a</body></html><html><head><title>no</title></head><body>b</body></html>", ["a", "b"]),
        ("p.xhtml", '<html><head><title/><script src="no"/></head><body><p>a<a id="b"/></p></body></html>', ["a"]),
        ("p.html", "<div>" * 5000 + "deep", ["deep"]),
        ("p.html", '<meta charset="iso-8859-1"><p>café won\u2019t'.encode("cp1252"), ["café won't"]),
        ("p.html", '<meta charset="iso-8859-1"><p>café', ["café"]),
        ("p.xml", '<?xml version="1.0"?><text><s>a b</s><note><![CDATA[c]]></note></text>', ["a b", "c"]),
        (
            "p.md",
            "--- \nlayout: no\n--- \n# One\n\n*Two* [three](no.html)\nfour ![no](no.png)",
            ["one", "two three four"],
        ),
        ("p.md", "a[^1] [b][r]\n\n```no\nno\n```\n\n    no\n\n[r]: no.html\n\n|c|\n|-|\n|`d`|", ["a b", "c", "d"]),
        ("p.jsonl", '{"text": "<p>a</p><pre><code>no</code></pre><p>b</p>"}', ["a", "b"]),
        (
            "p.txt",
            "id\tday\ttext\r\n1\t2020-01-02\tone long day\r2\t2020-01-03\tand a night\n",
            ["one long day", "and a night"],
        ),
        ("p.txt", "\tOne day.\n\tAnother day.\n", ["one day", "another day"]),
    ],
    ids=lambda value: str(value)[:24],
)
def test_markup_gives_its_visible_prose(tmp_path, name, content, expected):
    assert read(tmp_path, name, content) == expected


def test_long_markdown_is_not_cut_inside_code(tmp_path):
    assert set(read(tmp_path, "p.md", f"{'prose ' * 99}\n\n```\n{'code' * 99}\n\ncode\n```\n\n" * 2500)) == {
        "prose " * 98 + "prose"
    }


PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1"
NO_TEXT = [
    ("a.txt", b"{\\rtf1\\ansi word}", "RTF"),
    ("a.pdf", b"%PDF-1.4\n1 0 obj", "PDF"),
    ("a.docx", b"PK\3\4\x14\0\0\0\x08\0\xff\xfe", "Word"),
    ("a.txt", PNG, "PNG image"),
    ("a", b"\x1f\x8b\x08\0\0\0\0\0\0\3\xcb", "GZ"),
    ("a.dat", b"\0\0\0\2\0\0\0\x33" * 9, "binary data"),
]


@pytest.mark.parametrize(("name", "content", "kind"), NO_TEXT)
def test_a_file_that_is_no_text_is_named_as_what_it_is(tmp_path, capsys, name, content, kind):
    with pytest.raises(WordspaceError, match=f"is no text, but .*{kind}"):
        read(tmp_path, name, content)
    archive = pack(tmp_path / "t.zip", {name: content, "b.txt": b"kept"})
    assert lines(wordspace.prepare(archive, tmp_path / "corpus", min_count=1)) == ["kept"]
    assert kind in capsys.readouterr().err
    with pytest.raises(WordspaceError, match=f"holds no text.*{kind}"):
        wordspace.prepare(pack(tmp_path / "t.zip", {name: content}), tmp_path / "corpus")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32-le", "cp1251"])
def test_text_in_another_encoding_is_never_skipped(tmp_path, encoding):
    archive = pack(tmp_path / "t.zip", {"a.txt": b"one", "b.txt": "BMW ёж спит\r\n".encode(encoding)})
    with pytest.raises(WordspaceError, match="--encoding"):
        wordspace.prepare(archive, tmp_path / "corpus", min_count=1)


def folder(path, names):
    """Each file holds the stem of its name."""
    for name in names:
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text((path / name).stem)
    return path


def test_each_file_is_read_once_through_any_link(tmp_path):
    texts = folder(tmp_path / "texts", ["b.txt", "deep/c.txt", "../outside/d.txt", "../sibling.txt"])
    for link, target in {
        "a": "b.txt",
        "again": "deep",
        "deep/up": "..",
        "top": "..",
        "far": "../outside",
        "x": "y",
    }.items():
        (texts / link).symlink_to(target)
    os.link(texts / "b.txt", texts / "b2.txt")
    corpus = wordspace.prepare([texts, texts / "b.txt"], tmp_path / "corpus", min_count=1)
    assert lines(corpus) == ["b", "c", "d"]
    assert corpus.skipped["a broken link or a device"] == ["x"]


def test_bookkeeping_is_skipped_and_the_summary_says_so(tmp_path, cli):
    others = ["Desktop.ini", "_started_7", "~$one.txt", "one.txt~", ".git/HEAD", "README.md", "LICENSE", "site.css"]
    texts = folder(tmp_path / "texts", ["one.txt", "two.html", *others])
    prepared(texts, "gone", min_count=1)
    printed = cli("prepare", texts, "-o", tmp_path / "corpus", "--min-count", 1, "--exclude", "text.txt")
    corpus = Corpus.load(tmp_path / "corpus")
    assert lines(corpus) == ["one", "two"]
    assert all(part in printed for part in ("html", "unicode", "Desktop.ini", "site.css", "text.txt", "one two"))
    assert str(tmp_path) not in json.dumps(corpus.info)
    manual = folder(tmp_path / "manual", ["README.md", "use.md"])
    assert lines(wordspace.prepare(manual, tmp_path / "corpus", min_count=1)) == ["readme", "use"]


@pytest.mark.parametrize(
    ("pattern", "kept"),
    [("*.log", "a c"), ("old", "a b"), ("old/", "a b"), ("old/*.txt", "a b d"), ("**/a.txt", "b c d"), ("t*", "a c")],
)
def test_exclude_takes_names_and_paths_at_any_depth(tmp_path, pattern, kept):
    files = {"a.txt": b"a", "b/tb.log": b"b", "b/old/c.txt": b"c", "b/old/td.log": b"d"}
    for name, data in files.items():
        (folder(tmp_path / "texts", [name]) / name).write_bytes(data)
    for source in (tmp_path / "texts", pack(tmp_path / "t.tar", files)):
        patterns = pattern if source.is_dir() or pattern != "t*" else "t?.log"
        assert (
            sorted(wordspace.prepare(source, tmp_path / "corpus", min_count=1, exclude=patterns).types) == kept.split()
        )


def test_zstd_with_a_long_window(tmp_path):
    compressor = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 30})
    assert read(tmp_path, "t.txt.zst", compressor.compress(b"far back") + compressor.flush()) == ["far back"]
