"""No reader loses text in silence, and none takes its format's markup for words."""

import base64
import csv
import io
import json
import textwrap
import zipfile
from email.message import EmailMessage
from xml.sax.saxutils import escape

import numpy as np
import pyarrow.feather
import pyarrow.ipc
import pytest
from helpers import lines, pack
from hypothesis import given, settings
from hypothesis import strategies as st

import wordspace
from wordspace import Corpus, WordspaceError
from wordspace.corpus.formats import html

KILN, GLAZE, POTTER = "The kiln cools over two nights.", "A blue glaze runs at the rim.", "Each potter signs the foot."
WORDS = [sentence.lower().removesuffix(".") for sentence in (KILN, GLAZE, POTTER)]


def read(folder, name, content, **options):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return lines(wordspace.prepare(folder / name, folder / "corpus", min_count=1, **options))


def as_csv(texts, separator=","):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("text", "stars"), *((text, 3) for text in texts)])
    return file.getvalue()


def as_mail(texts):
    message = EmailMessage()
    message["From"], message["Subject"] = "one@example.org", "Firing"
    message.set_content("\n\n".join(texts), cte="quoted-printable")
    return message.as_string()


# Each format has a way to write paragraphs, and scraps that may stand between them. Many scraps start a cut.
ANYWHERE = ["$$", "<!--", "<script>", "<style>", "<title>", "# 1", "#tag", "---", "a < b & c", '"', "{{", "\\"]
BOOK = ["*** END OF THE PROJECT GUTENBERG EBOOK CLAY ***", "The Project Gutenberg licence."]
DOCUMENTS = {
    "t.txt": ("\n\n".join, [*ANYWHERE, *BOOK]),
    "t.md": (
        "\n\n".join,
        [*ANYWHERE[:7], "Run <script> now", "<nav>", "<div hidden>", "<pre>", "<?", "> " * 70, "- x"],
    ),
    "t.html": (lambda texts: "".join(f"<p>{text}</p>" for text in texts), [*ANYWHERE, "<textarea>", "<nav>", "<svg>"]),
    "t.xml": (lambda texts: f"<r>{''.join(f'<e>{text}</e>' for text in texts)}</r>", ["<x>", "</y>", "&", "<", "<!--"]),
    "feed.xml": (lambda texts: "".join(f"<item><title>{escape(text)}</title></item>" for text in texts), ANYWHERE),
    "t.srt": (lambda texts: "".join(f"1\n00:00:01,000 --> 00:00:02,000\n{text}\n\n" for text in texts), ANYWHERE),
    "t.eml": (as_mail, [*ANYWHERE, "From here", "Subject: x"]),
    "t.jsonl": (lambda texts: "\n".join(json.dumps({"text": text}) for text in texts), [*ANYWHERE, *BOOK]),
    "t.csv": (as_csv, ANYWHERE),
    "t.tsv": (lambda texts: as_csv(texts, "\t"), ANYWHERE),
    "wiki_00": (lambda texts: '<doc id="1" url="u" title="T">\nT\n' + "\n".join(texts) + "\n</doc>\n", ANYWHERE),
}


@pytest.mark.parametrize("name", DOCUMENTS)
@settings(max_examples=25)
@given(st.data())
def test_planted_sentences_come_out_again(tmp_path_factory, name, data):
    write, scraps = DOCUMENTS[name]
    between = data.draw(st.lists(st.lists(st.sampled_from(scraps), max_size=2), min_size=1, max_size=6))
    planted = [f"pot number {number} stands on the shelf" for number in range(len(between))]
    texts = [text for own, sentence in zip(between, planted, strict=True) for text in (*own, f"{sentence.title()}.")]
    if BOOK[0] in texts:  # what stands between two lines of a licence is part of it
        texts = [text + " filler" * 130 if text.startswith("Pot") else text for text in texts]
    found = " ".join(read(tmp_path_factory.mktemp("planted"), name, write([KILN, *texts])))
    assert [sentence for sentence in planted if sentence not in found] == []


def test_a_file_that_gives_nothing_or_little_is_named(tmp_path, capsys):
    files = {
        "whole.md": KILN,
        "code.md": "Hi\n\n```\n" + "x = 1\n" * 50 + "```\n",
        "tree.xml": '<r><leaf form="kiln"/></r>',
        **{f"empty{number}.txt": "" for number in range(5)},
    }
    archive = pack(tmp_path / "t.zip", {name: text.encode() for name, text in files.items()})
    assert wordspace.prepare(archive, tmp_path / "corpus", min_count=1).formats == {"markdown": 2, "xml": 1}
    named = [line.split(":")[1] for line in capsys.readouterr().err.splitlines()]
    assert named == sorted(files.keys() - {"whole.md"})


XML = [
    (f"<r><say>The <x>kiln</x> cools <y/>over <z><a>two</a><b>nights</b></z>.</say><say>{GLAZE}</say></r>", WORDS[:2]),
    ("<p>The <hi>k</hi>iln of <name>Ann</name>'s <ref>shop</ref>cools</p>", ["the kiln of ann's shop cools"]),
    (f"<p>The kiln<note><p>{GLAZE}</p></note> cools over two nights.</p><p>{POTTER}</p>", WORDS),
    ("<p>a <choice><sic>klin</sic><corr>kiln</corr></choice> <fw>7</fw>cools</p>", ["a kiln cools"]),
    ('<p>a pot-\n <lb break="no"/>\n ter and<lb/>clay</p>', ["a potter and clay"]),
    ("<t:text><t:w>a</t:w><t:w>kiln</t:w>\n<t:pc>.</t:pc></t:text>", ["a kiln"]),
    ("<text><s><token>a</token><token>kiln</token></s><s><token>clay</token></s></text>", ["a kiln", "clay"]),
    ("<r><say>The kiln cools\n   over two nights.</say></r>", WORDS[:1]),
    (f'<doc id="1">\n<text>\n{KILN}\n{GLAZE}\n</text>\n</doc>', WORDS[:2]),
    ('<!DOCTYPE r [<!ENTITY e "no">]><r><e>caf&eacute; R&D &lt;3 &e; 1 < 2</e></r>', ["café r d 3 1 2"]),
    (f'<?xml version="1.0"?><a>{KILN}</a>\n<?xml version="1.0"?><a>{GLAZE}</a>', WORDS[:2]),
    (
        f"<rss><item><title>{KILN}</title><link>x</link><pubDate>Mon, 1 Jan</pubDate>"
        f"<description><![CDATA[<p>{GLAZE}</p><script>no</script><p>{POTTER}</p>]]></description></item></rss>",
        WORDS,
    ),
    (f'<posts><row Id="7" Title="{KILN}" Body="&lt;p&gt;{GLAZE}&lt;/p&gt;" Tags="clay"/></posts>', WORDS[:2]),
    (f"<page><line>{KILN}</line></page>", WORDS[:1]),
    ('<?xml version="1.0" encoding="ISO-8859-1"?><a>café</a>'.encode("latin-1"), ["café"]),
]
MARKDOWN = [
    ("".join(f"{'  ' * depth}- level{depth}\n" for depth in range(30)), [f"level{depth}" for depth in range(30)]),
    ("Put <script> first and `</script>` last.", ["put first and script last"]),
    ("a <script>no()</script> b <!-- no --> c", ["a b c"]),
    ("$$ cheap and $$ dear\n\n$$\nx^2\n$$", ["cheap and dear"]),
    (f"```\n{KILN}\n\n{GLAZE}", WORDS[:2]),
    (f"!!! note\n\n    {KILN}\n\nNow\n\n    x = fire(kiln, 2, 3)", ["note", WORDS[0], "now"]),
    (f"---\nNote: this\n\n{KILN}\n\n---\n", ["note this", WORDS[0]]),
]
CUES = "00:00:01.000 --> 00:00:02.000"
OTHERS = [
    ("t.html", f'<p>Loading</p><div style="display:none"><p>{KILN}</p></div>', ["loading", WORDS[0]]),
    ("t.html", f"<p>{KILN}</p><script>\nvar cut = off(", WORDS[:1]),
    (
        "t.vtt",
        f"WEBVTT\nKind: x\n\nNOTE no\nno\n\nfirst\n{CUES} align:start\n<v Ann>{KILN}\n\n{CUES}\n{GLAZE}",
        WORDS[:2],
    ),
    ("t.vtt", f"WEBVTT\n\n{CUES}\n \na<00:00:01.500><c> kiln</c>\n\n{CUES}\na kiln\ncools\n", ["a kiln cools"]),
    ("t.txt", f"1\r\n{CUES}\r\n1200\r\ndegrees.\r\n\r\n2\r\n{CUES}\r\n{KILN}", ["1200 degrees", WORDS[0]]),
    (
        "t.ass",
        "[Script Info]\nTitle: no\n[Events]\nDialogue: 0,1,2,No,,0,0,0,,{\\i1}Yes, the\\Nkiln.",
        ["yes the kiln"],
    ),
    ("t.txt", f'u1\t"Hot," she said.\nu2\t{KILN}\nu3\t{GLAZE}\n', ["hot she said", *WORDS[:2]]),
    ("t.csv", "text,n\n" + f"{KILN},1\n" * 5 + f"#clay {GLAZE}\n", [*WORDS[:1] * 5, f"clay {WORDS[1]}"]),
    (
        "t.txt",
        "b'caf\\xc3\\xa9 one\\ntwo'\nb\"it's hot\"\ncafÃ© \\ud83d\\ude02\n",
        ["café one", "two", "it's hot", "café 😂"],
    ),
    ("t.txt", "C:\\new\\table\n\\newline \\alpha\nhot\\the\n", ["c new table", "newline alpha", "hot the"]),
    ("t.txt", "NÃO É “SÓ” ISSO\n", ["não é só isso"]),
    ("t.md", "cafÃ© au lait", ["café au lait"]),
    (
        "t.jsonl",
        json.dumps({"body": [{"text": "A "}, {"text": "blue"}, {"text": " glaze runs."}]}),
        ["a blue glaze runs"],
    ),
    ("t.jsonl", json.dumps({"turns": [{"text": KILN}, {"text": GLAZE}]}), WORDS[:2]),
    (
        "t.json",
        json.dumps(
            {"m": [{"text": [{"type": "b", "text": KILN}], "text_entities": [{"text": KILN}]}, {"text": GLAZE}]}
        ),
        WORDS[:2],
    ),
]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [*(("t.xml", *case) for case in XML), *(("t.md", *case) for case in MARKDOWN), *OTHERS],
    ids=lambda value: str(value)[:24],
)
def test_each_format_gives_its_paragraphs(tmp_path, name, content, expected):
    assert read(tmp_path, name, content) == expected


def test_large_pages_and_xml_are_read_as_small_ones(tmp_path, monkeypatch):
    monkeypatch.setattr(html, "LOOK_AHEAD", 2**19)
    page = f"<p>{KILN}</p><script>{'no ' * 99}</script><!-- no --><nav>no</nav>" * 9000
    assert read(tmp_path, "t.html", page) == WORDS[:1] * 9000
    assert read(tmp_path, "t.xml", "<p>The <a>kiln</a> cools over&#32;two nights.</p>" * 50_000) == WORDS[:1] * 50_000


@pytest.mark.parametrize(
    ("label", "codec", "word"),
    [
        ("Shift_JIS", "cp932", "髙"),
        ("EUC-KR", "cp949", "똠"),
        ("Big5", "big5hkscs", "嘅"),
        ("windows-874", "cp874", "ไฟ"),
    ],
)
def test_a_pages_label_means_what_it_does_to_a_browser(tmp_path, label, codec, word):
    assert read(tmp_path, "t.html", f'<meta charset="{label}"><p>{word}</p>'.encode(codec)) == [word]


def test_a_mailbox_gives_each_body_once_and_no_attachment(tmp_path):
    both = EmailMessage()
    both.set_content(KILN)
    both.add_alternative(f"<p>{KILN}</p>", subtype="html")
    both.add_attachment("no words of this", filename="a.txt")
    page = "Content-Type: text/html; charset=iso-8859-1\nContent-Transfer-Encoding: base64\n\n"
    page += base64.b64encode("<style>no</style><p>café".encode("latin-1")).decode()
    messages = [both.as_string(), page, f"To: x\n\nFrom here on.\n{GLAZE}"] * 2000
    mailbox = "".join(f"From a@example.org Mon Jan  1 09:00:00 2001\n{message}\n\n" for message in messages)
    assert read(tmp_path, "Inbox", mailbox) == [WORDS[0], "café", "from here on", WORDS[1]] * 2000


def test_hugging_faces_saved_folders_and_feather(tmp_path):
    table, stream = pyarrow.table({"label": [0, 1], "text": [KILN, GLAZE]}), io.BytesIO()
    with pyarrow.ipc.new_stream(stream, table.schema) as writer:
        writer.write_table(table)
    files = {"train/data-0.arrow": stream.getvalue(), "train/cache-1a.arrow": stream.getvalue()}
    files |= {"train/state.json": b'{"_split": "a b c"}', "dataset_dict.json": b"{}"}
    assert lines(wordspace.prepare(pack(tmp_path / "t.zip", files), tmp_path / "corpus", min_count=1)) == WORDS[:2]
    pyarrow.feather.write_feather(table, tmp_path / "t.feather")
    assert lines(wordspace.prepare(tmp_path / "t.feather", tmp_path / "corpus", min_count=1)) == WORDS[:2]


@pytest.mark.parametrize("early", ["", "[removed]"])
def test_a_field_that_fills_late_is_read_too(tmp_path, early):
    records = [{"title": KILN, "body": early}] * 2000 + [{"title": KILN, "body": GLAZE}] * 3
    assert read(tmp_path, "t.jsonl", "\n".join(map(json.dumps, records))).count(WORDS[1]) == 3


def test_text_around_a_book_stays(tmp_path):
    header = "The Project Gutenberg eBook of Clay\n\nTerms.\n\n*** START OF THE PROJECT GUTENBERG EBOOK CLAY ***\n"
    licence = f"{BOOK[0]}\n\nIt is not under copyright.\n\nNo refund is due.\n\n"
    for before in (1, 9000):
        text = f"{KILN}\n\n" * before + f"{header}{GLAZE}\n{licence}{POTTER}\n"
        assert read(tmp_path, "t.txt", text) == [WORDS[0]] * before + WORDS[1:]


def phrases(rng, count):
    """Make text in which each word has only a few followers, as in a language."""
    word = rng.integers(300)
    return " ".join(
        f"w{'aeiou'[(word := (7 * word + rng.integers(3)) % 300) % 5] * (word % 4)}{word}" for _ in range(count)
    )


def test_typeset_pages_are_joined_among_headings_and_tables(tmp_path):
    rng, page, expected = np.random.default_rng(0), [], []
    for number in range(12):
        paragraph = f"Then {phrases(rng, 45)}."
        wrapped, rest = [], paragraph
        while rest:  # a proportional font fits more letters on some lines than on others
            wrapped.append(textwrap.wrap(rest, rng.integers(62, 75))[0])
            rest = rest[len(wrapped[-1]) + 1 :]
        page += [f"Section {number}", *wrapped, "", "cone", "", "1200", ""]
        expected += [f"section {number}", paragraph.lower().removesuffix("."), "cone", "1200"]
    assert read(tmp_path, "t.txt", "\n".join(page) + "\n\f") == expected


@pytest.mark.parametrize("cut", [lambda text: text[:100], lambda text: textwrap.wrap(text, 100)[0]])
def test_records_that_were_cut_to_one_width_stay_apart(tmp_path, cut):
    rng = np.random.default_rng(1)
    records = [cut(f"{phrases(rng, rng.integers(5, 40))}.") for _ in range(3000)]
    assert len(read(tmp_path, "t.txt", "\n".join(records))) == 3000


def test_a_log_keeps_its_lines(tmp_path):
    log = [
        f"oven {number % 60:02}: the door of bay{number} was left open{'.' * (number % 7 == 3)}"
        for number in range(3000)
    ]
    assert len(read(tmp_path, "t.log", "\n".join(log))) == 3000


POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"
REFUSED = [
    ("t.txt", f"[02.01.20, 09:00:01] Ann: {KILN}\nand more\n" * 3, "chat export"),
    ("t.txt", f"02/01/2020, 09:00 - Ann Lee: {KILN}\n" * 3, "chat export"),
    ("t.log", f"[09:00] <ann> {KILN}\n" * 3, "chat export"),
    ("t.txt", f"Ann, [02.01.20 09:00]\n{KILN}\n\n" * 3, "chat export"),
    ("t.txt", f"Kilns\r\n\r\nBody\r\n{KILN}\r\n\r\nLoad-Date: May 1, 2020\r\n", "news database"),
    ("t.ipynb", json.dumps({"cells": [{"source": KILN}]}), "notebook"),
]


@pytest.mark.parametrize(("name", "content", "kind"), REFUSED)
def test_what_has_no_reader_is_refused_by_name_or_skipped_with_a_note(tmp_path, capsys, name, content, kind):
    with pytest.raises(WordspaceError, match=kind):
        read(tmp_path, name, content)
    assert WORDS[0] in " ".join(read(tmp_path, name, content, format="lines"))
    files = {name: content.encode(), "z.txt": GLAZE.encode(), "wiki-multistream-index1.txt-p1p9": b"5:1:No"}
    assert lines(wordspace.prepare(pack(tmp_path / "t.zip", files), tmp_path / "corpus", min_count=1)) == WORDS[1:2]
    assert kind in capsys.readouterr().err


def test_a_log_is_no_chat(tmp_path):
    assert len(read(tmp_path, "t.log", f"02/01/2020 09:00:01 - INFO: {KILN}\n" * 5)) == 5


@pytest.mark.parametrize("name", ["t.txt", "t.parquet", "t.zip", "t.txt.gz"])
def test_a_git_lfs_pointer_is_named_by_every_reader(tmp_path, name):
    (tmp_path / name).write_text(POINTER)
    vectors = wordspace.Vectors(["a"], [[1.0]])
    for use in (wordspace.load, lambda path: wordspace.prepare(path, tmp_path / "corpus")):
        with pytest.raises(WordspaceError, match="git lfs pull"):
            use(tmp_path / name)
    with pytest.raises(WordspaceError, match="git lfs pull"):
        wordspace.evaluate(vectors, similarity=tmp_path / name)


def test_a_file_of_another_encoding_is_named_with_a_remedy_that_spares_the_others(tmp_path):
    files = {"a.txt": "café".encode(), "b.txt": "café".encode("cp1252")}
    with pytest.raises(WordspaceError, match=r"b\.txt.*convert.*--exclude") as raised:
        wordspace.prepare(pack(tmp_path / "t.zip", files), tmp_path / "corpus")
    assert "--encoding" not in str(raised.value)


def test_a_zip_that_python_cannot_unpack_is_not_called_corrupt(tmp_path):
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as archive:
        archive.writestr("a.txt", KILN)
        archive.filelist[0].compress_type = 9
    with pytest.raises(WordspaceError, match="Deflate64; unpack it"):
        wordspace.prepare(tmp_path / "t.zip", tmp_path / "corpus")


def test_sentences_are_not_taken_for_tokens(tmp_path):
    with pytest.raises(WordspaceError, match="whole sentences"):
        Corpus.from_texts([[KILN, GLAZE], [POTTER]], tmp_path / "corpus")
    assert "New_York" in Corpus.from_texts([["in", "New York"]], tmp_path / "corpus", min_count=1).types


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n"])
def test_a_message_is_decoded_with_any_line_end(tmp_path, line_end):
    lines = ["From: a@example.org", "Content-Transfer-Encoding: quoted-printable", "", "The fer=", "ry is late."]
    (tmp_path / "note.eml").write_bytes(line_end.join(lines).encode())
    corpus = wordspace.prepare(tmp_path / "note.eml", tmp_path / "corpus", min_count=1)
    assert list(corpus) == [["the", "ferry", "is", "late"]]


@pytest.mark.parametrize("row", ["t{0}\t{1}", "t{0},{1}", "t{0};{1}", "{1}\tt{0}"])
@pytest.mark.parametrize("title", ["", "Ferries\n\n"])
def test_ids_beside_texts_are_no_words(tmp_path, row, title):
    rows = "".join(row.format(number, "The ferry is late again today.") + "\n" for number in range(12))
    (tmp_path / "rows.txt").write_text(title + rows)
    corpus = wordspace.prepare(tmp_path / "rows.txt", tmp_path / "corpus", min_count=1)
    assert list(corpus)[-12:] == [["the", "ferry", "is", "late", "again", "today"]] * 12
