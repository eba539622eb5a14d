"""Find typed words and the words of new sentences in a vocabulary, splitting them as its corpus was split."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

import regex

from wordspace.corpus.tokenizers import FUNCTION, TOKENIZERS, words_of
from wordspace.corpus.unicode_words import EMOJI, UNSPACED, spelling
from wordspace.corpus.web_text import without_addresses, without_escapes, without_tags
from wordspace.data.folding import fold, lower, normalise, undecorated
from wordspace.errors import WordspaceError

TOKENISING_KEYS = ("tokenizer", "keep_case", "phrase_threshold")
# Other programs' words are put together from these parts.
PART = regex.compile(
    rf"(?P<unspaced>[{UNSPACED}]+)|(?P<word>[\p{{L}}\p{{N}}][[\p{{L}}\p{{M}}\p{{N}}\u200c\u200d]--[{UNSPACED}]]*)|\X",
    regex.V1,
)
IS_WORD = regex.compile(rf"[\p{{L}}\p{{N}}{EMOJI}]", regex.V1)
MOST_PARTS = 12  # in one word
AROUND_WORDS = ".,;:!?\"'()[]{}«»“”‘’…。，"


class FoldedRows(dict[str, int]):
    """This maps a folded word to its row.

    A word that is missing is also sought with any apostrophe and without decorating marks.
    """

    def get(self, word: str, default: Any = None) -> Any:  # type: ignore[override]
        if (row := super().get(word)) is not None:
            return row
        plain = undecorated(word)
        return super().get(plain, self._by_plain_spelling.get(plain, default))

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.get(word) is not None

    @cached_property
    def _by_plain_spelling(self) -> dict[str, int]:
        return {plain: row for word, row in reversed(self.items()) if (plain := undecorated(word)) and plain != word}


def folded_rows(words: Iterable[str], left_out: Container[int] = ()) -> dict[str, int]:
    """Map each folded word to its row. Of spellings that fold alike the first wins, which is the commonest."""
    rows = FoldedRows()
    for row, word in enumerate(words):
        if row not in left_out:
            rows.setdefault(fold(word), row)
    return rows


def tokenising_of(info: Mapping[str, Any]) -> dict[str, Any]:
    """Return the options with which the vectors' corpus was split, or an empty dict if they are unknown.

    A combination has the options of its parts, if those all agree.
    """
    corpus, parts = info.get("corpus"), info.get("parts")
    if isinstance(corpus, Mapping):
        return {key: corpus[key] for key in TOKENISING_KEYS if key in corpus}
    ways = [tokenising_of(part) for part in parts if isinstance(part, Mapping)] if isinstance(parts, list) else []
    return ways[0] if ways and ways.count(ways[0]) == len(ways) else {}


def corpus_spelling(word: str, tokenising: Mapping[str, Any]) -> str:
    """Return the word in the letter case and normal form of a corpus, or as it is if those are unknown."""
    keep_case = bool(tokenising.get("keep_case"))
    if "tokenizer" not in tokenising:
        return word
    if tokenising["tokenizer"] == "icu":
        return spelling(word, keep_case)
    if tokenising["tokenizer"] == "unicode":
        return normalise(word) if keep_case else fold(word)
    return word if keep_case else lower(word)


class Lookup:
    """This finds words in a vocabulary. If the tokenizer is unknown, the vocabulary itself says what a word is."""

    def __init__(self, words: list[str], folded: dict[str, int], tokenising: Mapping[str, Any], label: str) -> None:
        self.tokenizer = name = tokenising.get("tokenizer")
        if name not in [*TOKENIZERS, FUNCTION, None]:
            raise WordspaceError(f"{label}: its manifest names the tokenizer {name!r}, which this wordspace lacks")
        self.keep_case, self.phrases = bool(tokenising.get("keep_case")), "phrase_threshold" in tokenising
        self.vocabulary, self.folded = words, folded
        self.exact = self.spelled if self.keep_case or name in ("whitespace", FUNCTION) else {}

    @cached_property
    def spelled(self) -> dict[str, int]:
        return {word: row for row, word in reversed(list(enumerate(self.vocabulary)))}

    def row(self, word: str) -> int:
        """Find a word's row, or -1. If the corpus kept letter case, the exact spelling is preferred."""
        return self.exact[word] if word in self.exact else self.folded.get(fold(word), -1)

    def identity(self, word: str) -> int | str:
        """Identify a word by its row, which its spellings share, or by its spelling if it has no row."""
        return row if (row := self.row(word)) >= 0 else word

    def query(self, text: str) -> str:
        """Return the vocabulary's spelling of a typed word such as `Mr.`, or the text itself if it is not one word."""
        if (row := self.spelled.get(text, self.row(text))) >= 0:
            return self.vocabulary[row]
        words = self.words(text)
        if self.tokenizer == "whitespace":
            words = [word.strip(AROUND_WORDS) for word in words]
        # `az` would answer a question about café with caf, and any tokenizer one about c++ with c.
        if len(words) != 1 or _letters(words[0]) != _letters(text):
            return text
        return self.vocabulary[row] if (row := self.row(words[0])) >= 0 else words[0]

    def words(self, text: str) -> list[str]:
        """Split a text as the corpus was split.

        A pair that the vocabulary has as a phrase is joined, from the left as in gensim.
        """
        if self.tokenizer in TOKENIZERS:
            words = words_of(text, self.tokenizer, self.keep_case)
        else:
            words = self.known_words(without_tags(without_escapes(text))).split()
        if not self.phrases:
            return words
        joined, at = [], 0
        while at < len(words):
            length = 2 if self.row("_".join(words[at : at + 2])) >= 0 else 1
            joined.append("_".join(words[at : at + length]))
            at += length
        return joined

    def known_words(self, text: str) -> str:
        """Return the words of a text without markup, between spaces, as the vocabulary splits them."""
        return " ".join([word for stretch in text.split() for word in self._words_of_stretch(stretch)])

    def _words_of_stretch(self, stretch: str) -> Iterator[str]:
        """Yield the longest words that the vocabulary has, from the left, and the unknown words between them."""
        if (stretch.isascii() and stretch.isalpha()) or (self.tokenizer == FUNCTION and self.row(stretch) >= 0):
            yield stretch if self.keep_case else lower(stretch)
            return
        parts, at = _parts(normalise(without_addresses(undecorated(stretch)))), 0
        while at < len(parts):
            spans = ["".join(parts[at:end]) for end in range(min(at + MOST_PARTS, len(parts)), at, -1)]
            word = next(filter(self._is_known_word, spans), parts[at])
            at += len(spans) - spans.index(word)
            if word.lower().endswith("n") and parts[at : at + 2] == ["'", "t"] and self.row("n't") >= 0:
                word, parts[at : at + 2] = word[:-1], ["n't"]  # the treebank's rule, which GloVe follows
            if IS_WORD.search(word):
                yield word if self.keep_case else fold(word)

    def _is_known_word(self, span: str) -> bool:
        """Say whether a stretch of text is one word of the vocabulary.

        Junk such as `love,` in a large vocabulary must not hide `love`. But `u.s.` and `'s` are words.
        """
        bare = span.strip(AROUND_WORDS)
        if self.row(span) < 0 or not IS_WORD.search(span):
            return False
        is_abbreviation, is_clitic = "." in bare and span == f"{bare}.", span == f"'{bare}" and len(bare) <= 2
        return span == bare or is_abbreviation or is_clitic or self.row(bare) < 0


def _parts(stretch: str) -> list[str]:
    parts: list[str] = []
    for part in PART.finditer(stretch):
        parts += words_of(part[0], "icu") if part["unspaced"] else [part[0]]
    return parts


def _letters(text: str) -> str:
    """Return the text without the punctuation that can stand around a word."""
    return regex.sub(r"[[\p{P}\p{So}\s]--#]", "", fold(regex.sub("[™®©]", "", undecorated(text))), flags=regex.V1)
