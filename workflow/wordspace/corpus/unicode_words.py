"""The default tokenizer: Unicode's word boundaries as ICU finds them, with its dictionaries for unspaced scripts."""

import re
from functools import lru_cache
from itertools import repeat
from unicodedata import is_normalized

import regex
from icu4py.breakers import WordBreaker

from wordspace.corpus.web_text import without_addresses, without_escapes, without_tags
from wordspace.data.folding import TATWEEL, fold, lower, normalise, one_apostrophe, undecorated

# The tokenizers write these between words. No word can be one of them, since Python counts them as white space.
SENTENCE_END, PARAGRAPH_END = "\x1f", "\x1e"
DOCUMENT_END = "\0"  # no reader lets it through, so it can pass the tokenizers on a line of its own
MARKERS = (SENTENCE_END, PARAGRAPH_END, DOCUMENT_END)
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"  # ICU has dictionaries for these
# Bullets, arrows, ™ and © can be drawn as emoji too, but in text they are punctuation.
EMOJI = r"\p{Emoji_Presentation}[\p{Emoji}&&[\u2600-\u27bf\U0001f000-\U0001faff]]"
# NFKC would turn these into letters or digits: ™, ℃, ², ½, ①. Unicode also joins words across a colon or semicolon,
# and takes the underscores of _emphasis_ for letters.
SEPARATOR = regex.compile(
    rf"[[\p{{So}}\p{{Sc}}\p{{Sk}}\p{{No}}\s\x1c-\x1f:;\uff1a\uff1b\u2139]--[{EMOJI}]]|^_+|__+|_$", regex.V1
)
WORD = regex.compile(rf"[\p{{L}}\p{{N}}{EMOJI}]\S*(?<![\u200c\u200d_])", regex.V1)
SUBSCRIPT = re.compile("[₀-₉]")  # the 2 of H₂O is part of its word
STOP = regex.compile(
    r"""\p{Sentence_Terminal} (?:
        (?<= [\u3002\uff61\uff01\uff1f] )  # Chinese and Japanese put no space after these
        | (?= [\p{Pe}\p{Pf}\p{Pi}"'_*]{0,4} (?: \s | \Z ) )
          (?<! (?<![\w'\u2019]) (?: \p{Lu} | \p{L}\.\p{L} | Mrs? | Ms | Dr | St | Prof | vs ) \. )
        | (?= \p{Lu}\p{Ll} ) (?<= \p{Ll}{2} . )  # the space is missing
    )""",
    regex.VERBOSE,
)
THAI_AND_LAO_AM = {"\u0e4d\u0e32": "\u0e33", "\u0ecd\u0eb2": "\u0eb3"}  # NFKC splits these letters in two


def unicode_words(text: str, keep_case: bool = False) -> bytes:
    return words_by_line(without_markup(text), keep_case).replace("\n", PARAGRAPH_END).encode()


def without_markup(text: str) -> str:
    """Remove escapes and tags. No other step of the tokenizer looks across white space."""
    return without_tags(without_escapes(text)).replace(SENTENCE_END, " ").replace(PARAGRAPH_END, " ")


def words_by_line(text: str, keep_case: bool) -> str:
    """Return the words and the ends of sentences, between spaces. The line breaks stay."""
    text = one_apostrophe(without_addresses(text.replace("\r", " ")))
    text = STOP.sub(f" {SENTENCE_END} ", SUBSCRIPT.sub(lambda digit: normalise(digit[0]), text))
    return " ".join(map(_words_of_segment, WordBreaker(text, "en"), repeat(keep_case)))


def spelling(text: str, keep_case: bool) -> str:
    """Return the one form in which this tokenizer writes a word."""
    text = (normalise if keep_case else fold)(undecorated(text))
    for parts, whole in THAI_AND_LAO_AM.items():
        text = text.replace(parts, whole)
    return text


@lru_cache(2**17)
def _words_of_segment(segment: str, keep_case: bool) -> str:
    if segment[0] in ("\n", SENTENCE_END):
        return segment[0]
    if (segment.isalpha() or segment.isdecimal()) and is_normalized("NFKC", segment) and TATWEEL not in segment:
        return segment if keep_case else lower(segment)  # the same as below, but quicker
    return " ".join(WORD.findall(spelling(SEPARATOR.sub(" ", segment), keep_case)))
