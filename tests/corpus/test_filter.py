import hashlib
import re
from itertools import pairwise

import pytest
from conftest import prepared
from helpers import lines, worked_out
from hypothesis import given, settings
from hypothesis import strategies as st

import wordspace
from wordspace.corpus.formats import plain, wikiextractor
from wordspace.corpus.formats.mahoney import visible_text
from wordspace.corpus.tokenizers import DIGIT_NAMES, TOKENIZERS, words_of
from wordspace.data.pieces import cut_after

FRAGMENTS = [
    *[
        "<text >",
        "</text>",
        "<page>",
        "#ReDirect",
        "&lt;",
        "&gt;",
        "&amp;",
        "&lt;ref",
        "&lt;/ref&gt;",
        "[http:",
        "|Thumb",
    ],
    *[
        "|12px",
        "|left",
        "[[Image:",
        "[[Category:",
        "[[sv:",
        "[[",
        "]]",
        "{{",
        "}}",
        "word",
        "Åb",
        "Σ",
        "</doc>",
        "<doc ",
    ],
    *"[]{}|&;<>.!?#7 \n\t\u0301",
]
markup = st.lists(st.sampled_from(FRAGMENTS), max_size=40).map(lambda parts: "<text >" + "".join(parts))
PLAIN_RULES = [
    ("&amp;", "&"),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("<ref[^<]*</ref>", ""),
    ("<[^>]*>", ""),
    (r"\[http:[^\] ]*", "["),
    *((rf"(?i)\|{option}", "") for option in ("thumb", "left", "right", r"\d+px")),
    (r"(?i)\[\[image:[^\[\]]*\|", ""),
    (r"(?i)\[\[category:([^|\]]*)[^\]]*\]\]", r"[[\1]]"),
    (r"\[\[[a-z-]*:[^\]]*\]\]", ""),
    (r"\[\[[^|\]]*\|", "[["),
    (r"\{\{[^}]*\}\}", ""),
    (r"\{[^}]*\}", ""),
    (r"[\[\]]", ""),
    ("&[^;]*;", " "),
]


def as_text(visible):
    return [item if isinstance(item, str) else "\n" for item in worked_out(visible)]


def plain_filter(xml):
    """The filter's rules one by one, with no care for speed."""
    words, on = [], False
    for record in re.findall("[^>]*>?", xml):
        on = (on or "<text " in record) and "#redirect" not in record.lower()
        if on:
            on = "</text>" not in record
            record = re.sub("<.*>", "", record, count=1)
            for pattern, replacement in PLAIN_RULES:
                record = re.sub(pattern, replacement, record)
            words += [DIGIT_NAMES[int(w)] if w.isdigit() else w.lower() for w in re.findall("[A-Za-z]+|[0-9]", record)]
    return words


@settings(max_examples=400)
@given(markup)
def test_filter_matches_the_plain_rules(xml):
    assert words_of("".join(as_text(visible_text([xml], ""))), "az") == plain_filter(xml)


@pytest.mark.parametrize("tokenizer", TOKENIZERS)
@pytest.mark.parametrize("reader", [plain.paragraphs, visible_text, wikiextractor.documents])
@given(markup, st.lists(st.integers(0, 200)))
def test_chunk_borders_change_no_token(reader, tokenizer, text, cuts):
    def tokens(chunks):
        pieces = cut_after(as_text(reader(chunks, "")), "\n", "")
        return [token for piece in pieces for token in TOKENIZERS[tokenizer](piece, False).split()]

    assert tokens([text[a:b] for a, b in pairwise([0, *sorted(cuts), None])]) == tokens([text])


def test_a_corpus_keeps_the_filters_words_where_an_escape_is_broken(tmp_path):
    xml = "<page><text >a &amp;nbsp b &amp;amp c</text>"
    assert lines(prepared(tmp_path, xml, tokenizer="az", min_count=1)) == [" ".join(plain_filter(xml))]


def test_markup_gives_its_visible_words():
    page = (
        "<title>Skipped</title><text x>A [[cat|Kitten]] {{box}} &lt;ref&gt;gone&lt;/ref&gt; [http://x.example seen] "
        "[[Image:a.png|thumb|20px|caption]] [[Category:Pets|k]] [[sv:Katt]] in 19&amp;nbsp;x</text>"
        "<text x>#REDIRECT [[Elsewhere]]</text>"
    )
    assert (
        " ".join(words_of("".join(as_text(visible_text([page], ""))), "az"))
        == "a kitten seen caption pets in one nine x"
    )


@pytest.mark.parametrize("opener", ["{", "{{", "&lt;", "&", "[[", "[[category:", "[[sv:"])
def test_many_unclosed_openers_keep_the_text(opener):
    # With a pattern that rescans from each opener, this would not finish.
    assert words_of("".join(as_text(visible_text([f"<text >{opener * 300_000} end</text>"], ""))), "az")[-1] == "end"


def test_the_start_of_enwik8_gives_the_start_of_text8(mirror, tmp_path):
    corpus = wordspace.prepare(mirror / "enwik8-prefix.xml.xz", tmp_path / "corpus", tokenizer="az")
    text = "".join(" " + corpus.types[token] for token in corpus.tokens)
    assert len(corpus.tokens) == 507_956
    assert (
        hashlib.sha256(text.encode()).hexdigest() == "f3413b8d00bc41ef9dda3f92d1c7d028545d385ed476e518fdb0491f57e5a137"
    )
