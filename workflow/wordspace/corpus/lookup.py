"""Find the words of a new sentence in a vocabulary, splitting it as the vocabulary's corpus was split."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from wordspace.corpus.tokenizers import TOKENIZERS
from wordspace.data.folding import fold, lower, normalise
from wordspace.errors import WordspaceError

TOKENISING_KEYS = ("tokenizer", "keep_case", "phrase_threshold")


def folded_rows(words: Iterable[str]) -> dict[str, int]:
    """Folded word to row. Of spellings that fold alike the first wins, which is the commonest."""
    rows: dict[str, int] = {}
    for row, word in enumerate(words):
        rows.setdefault(fold(word), row)
    return rows


def tokenising_of(info: Mapping[str, Any]) -> dict[str, Any]:
    """How the corpus of some vectors was split, or the corpora of their parts if all alike. Empty where unknown."""
    corpus, parts = info.get("corpus"), info.get("parts")
    if isinstance(corpus, Mapping):
        return {key: corpus[key] for key in TOKENISING_KEYS if key in corpus}
    ways = [tokenising_of(part) for part in parts if isinstance(part, Mapping)] if isinstance(parts, list) else []
    return ways[0] if ways and ways.count(ways[0]) == len(ways) else {}


def corpus_spelling(word: str, tokenising: Mapping[str, Any]) -> str:
    """The word in the letter case and normal form of a corpus, or as it is if those are unknown."""
    if "tokenizer" not in tokenising:
        return word
    if tokenising["tokenizer"] == "unicode":
        return normalise(word) if tokenising.get("keep_case") else fold(word)
    return word if tokenising.get("keep_case") else lower(word)


class Lookup:
    def __init__(self, words: list[str], folded: dict[str, int], tokenising: Mapping[str, Any], label: str) -> None:
        name = tokenising.get("tokenizer", "unicode")
        if name not in list(TOKENIZERS):
            raise WordspaceError(f"{label}: its manifest names the tokenizer {name!r}, which this wordspace lacks")
        self.tokenizer: Callable[..., bytes] = TOKENIZERS[name]
        self.keep_case, self.phrases = bool(tokenising.get("keep_case")), "phrase_threshold" in tokenising
        self.folded, self.is_folded = folded, name != "whitespace" and not self.keep_case
        self.vocabulary, self.spelled = words, {word: row for row, word in reversed(list(enumerate(words)))}
        self.exact = folded if self.is_folded else self.spelled

    def row(self, word: str) -> int:
        """That of the same spelling, else of the word in any case, else -1."""
        return self.exact[word] if word in self.exact else self.folded.get(fold(word), -1)

    def query(self, text: str) -> str:
        """The vocabulary's spelling of a typed word such as `Mr.`, or the text itself if it is not one word."""
        if (row := self.spelled.get(text, self.row(text))) >= 0:
            return self.vocabulary[row]
        words = self.words(text)
        if len(words) != 1:
            return text
        return self.vocabulary[row] if (row := self.row(words[0])) >= 0 else words[0]

    def words(self, text: str) -> list[str]:
        """A pair that the vocabulary has as a phrase is joined, from the left as in gensim."""
        words = self.tokenizer(text, self.keep_case).decode().split()
        if not self.phrases:
            return words
        joined, at = [], 0
        while at < len(words):
            length = 2 if self.row("_".join(words[at : at + 2])) >= 0 else 1
            joined.append("_".join(words[at : at + length]))
            at += length
        return joined
