"""Dumps and WikiExtractor's output, in any language."""

import json
from unittest.mock import ANY
from xml.sax.saxutils import escape

import pytest
from conftest import prepared
from helpers import lines, worked_out

import wordspace
from wordspace import WordspaceError
from wordspace.corpus.formats.dumps import articles

NAMESPACES = '<namespace key="0" /><namespace key="6">Fil</namespace><namespace key="14">Kategori</namespace>'


def page(*texts, namespace=0, more=""):
    revisions = "".join(f'<revision><id>5</id><text bytes="1">{escape(text)}</text></revision>' for text in texts)
    return f"<page><title>Titel</title><ns>{namespace}</ns>{more}{revisions}</page>\n"


def dump(*pages, language="sv", schema="0.11"):
    site = f"<siteinfo><namespaces>{NAMESPACES}</namespaces></siteinfo>"
    return f'<mediawiki version="{schema}" xml:lang="{language}">{site}\n{"".join(pages)}</mediawiki>'


MIXED = (
    page("Äldre text", "Räven åt 2 ägg."),
    page("#OMDIRIGERING [[Räv]]", more='<redirect title="Räv" />'),
    page("Prat", namespace=1),
    '<page><ns>0</ns><revision><text bytes="0" /></revision></page>',
    page("Slut"),
)


@pytest.mark.parametrize(("language", "schema"), [("sv", "0.11"), ("sv", "0.10"), ("en", "0.10")])
def test_a_dump_gives_the_newest_text_of_its_articles(tmp_path, language, schema):
    corpus = prepared(tmp_path, dump(*MIXED, language=language, schema=schema), min_count=1)
    assert lines(corpus) == ["räven åt 2 ägg", "slut"]


def test_the_papers_filter_reads_every_namespace(tmp_path):
    expected = ["r ven t two gg", "prat"]
    pages = page("Räven åt 2 ägg."), page("Prat", namespace=1)
    assert lines(prepared(tmp_path, dump(*pages), min_count=1, tokenizer="az")) == expected


@pytest.mark.parametrize(
    ("markup", "visible"),
    [
        ("a {{x|b={{y|c}}|d}} e", "a e"),
        ("[[Räv]]en [[Hund|valp]] [[Film: del två]]", "räven valp film del två"),
        ("a [[Fil:x.png|mini|en [[b]]]] [[Bild:y.JPG|c]] [[Kategori:Djur|d]] [[en:Fox]] e", "a e"),
        ("a<ref name=x>b</ref><ref name=y/> <math>c</math><!-- d --> e<br>f", "a e f"),
        ("[https://x.example/p a] https://y.example/q [//z.example] b", "a b"),
        ("== A ==\n* '''b'''c&nbsp;d __NOTOC__", "a bc d"),
        ('a\n{| class="wikitable"\n| b\n|}\nc', "a c"),
        ("a\n::{| x\n| b\n\nmore\n{|\n| inner\n|}\n| b\n |} c", "a c"),
        ("a\n{| x\n| b\nmore\n{{s-end}}\nc\n{{start}}\n|-\n! b\nmore\n|}\nd", "a c d"),
        ("a\n{| x\n| b\n{{any name}}\nc\n{{top}}\n| b\n{{bottom}}\n== D ==", "a c d"),
        ("a <TABLE><tr><td>b<td>b</table> c\n{{top}}<tr><td>b</td></tr>\n{{bottom}}\nd", "a c d"),
        ("a {{box\n|x=\n{|\n| b\n|}\n|}} c <nowiki>{{d}}</nowiki>", "a c d"),
        ("a -{zh-hans:b; zh-hant:x;}- -{c}- -{H|zh-cn:x;zh-tw:x}- -{A|zh-cn:[[d]];zh-tw:x}- -{R|e}-", "a b c d e"),
    ],
)
def test_markup_gives_its_running_text(tmp_path, markup, visible):
    assert " ".join(lines(prepared(tmp_path, dump(page(markup)), min_count=1))) == visible


def test_chunk_borders_change_no_article():
    text = dump(*MIXED)
    assert (
        worked_out(articles(text, ""))
        == worked_out(articles([text], ""))
        == ["Räven åt 2 ägg.", ANY, "Slut", {"title": "Titel"}]
    )


def test_a_dump_that_stops_short_says_so_and_a_broken_one_is_refused(tmp_path, capsys):
    text = dump(*MIXED)
    assert lines(prepared(tmp_path, text[: text.index("Slut")], min_count=1)) == ["räven åt 2 ägg"]
    assert "incomplete" in capsys.readouterr().err
    cut = dump(page("Hel"), page("Räven åt {{mall|dold}} ägg {{mall|dold|"))
    assert lines(prepared(tmp_path, cut[: cut.rindex("</text>")], min_count=1)) == ["hel", "räven åt ägg"]
    (source := tmp_path / "cut.xml").write_bytes(cut.encode().partition("ä".encode() + b"gg")[0] + b"\xc3")
    assert lines(wordspace.prepare(source, tmp_path / "corpus", min_count=1)) == ["hel", "räven åt"]
    assert "'Titel'" in capsys.readouterr().err
    with pytest.raises(WordspaceError, match="line 2: not valid XML"):
        prepared(tmp_path, text.replace("Räven", "<Räven"))


@pytest.mark.parametrize("opener", ["{{a|", "<b>", "[http://a ", "<b></i>", "{{a|<!--}}-->", "{{a|[[b|{}}]]"])
def test_an_article_of_unclosed_openers_is_skipped_with_a_note(tmp_path, capsys, opener):
    assert lines(prepared(tmp_path, dump(page("}} ]] </b>" * 5000 + opener * 5000), page("Slut")), min_count=1)) == [
        "slut"
    ]
    assert "the article 'Titel' is skipped" in capsys.readouterr().err


LINKED = 'Se &lt;a href="R%C3%A4v%20art"&gt;räv&lt;/a&gt;en &amp; <a href="Hund">valp</a>&amp;nbsp;R&D'


def test_wikiextractors_forms_give_the_visible_words(tmp_path):
    url = "https://sv.wikipedia.org/wiki?curid=3"
    for text in (
        f'<doc id="3" url="{url}" title="T">\n{LINKED}\n</doc>\n',
        json.dumps({"id": "3", "revid": "4", "url": url, "title": "T", "text": LINKED}),
    ):
        assert lines(prepared(tmp_path, text, min_count=1)) == ["se räven valp r d"]
        assert lines(prepared(tmp_path, text, min_count=1, format="wikiextractor")) == ["se räven valp r d"]


def test_wikiextractors_leftovers_are_no_words(tmp_path):
    text = "Section::::A.\nb formula_12 codice_3 __INGENTOC__ [[x|c]] [[Fil:x.png|x]]\n!colspan=2\n-{d}- <ref>x</ref>"
    assert lines(prepared(tmp_path, f'<doc id="3" url="?curid=3">\n{text}\n</doc>', min_count=1)) == ["a", "b c", "d"]
