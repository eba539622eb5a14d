"""Split much text quickly: most stretches between spaces recur, and each is split only once."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from wordspace.corpus.lexicon import Lexicon
from wordspace.corpus.lookup import Lookup
from wordspace.corpus.tokenizers import TOKENIZERS
from wordspace.corpus.unicode_words import DOCUMENT_END, PARAGRAPH_END, SENTENCE_END, without_markup, words_by_line
from wordspace.kernels.compiled import Ids, Offsets

REMEMBERED_CHARACTERS = 2**23


class RememberedWords:
    """This is a tokenizer with a cache. `split` takes a stretch on each line, and gives its words on each line."""

    def __init__(self, split: Callable[[str], str]) -> None:
        self.split = split
        self._forget()

    def _forget(self) -> None:
        self.stretches, self.characters = Lexicon(), 0
        markers = [PARAGRAPH_END.encode(), DOCUMENT_END.encode()]
        self.stretches.number(b" ".join(markers))
        self.known = np.array(markers, object)  # the words of each stretch, and room for more

    def words(self, text: str) -> bytes:
        if self.characters > REMEMBERED_CHARACTERS:
            self._forget()
        known = len(self.stretches)
        ids = self.stretches.number(without_markup(text).replace("\n", f" {PARAGRAPH_END} ").encode(errors="replace"))
        if new := "\n".join(self.stretches.words(known)):
            if len(self.stretches) > len(self.known):
                self.known = np.resize(self.known, 2 * len(self.stretches))
            self.known[known : len(self.stretches)] = self.split(new).encode().split(b"\n")
            self.characters += len(new)
        return b" ".join(self.known[ids].tolist())


def remembered_unicode(keep_case: bool) -> RememberedWords:
    return RememberedWords(partial(words_by_line, keep_case=keep_case))


def numbered_words(texts: Sequence[str], lookup: Lookup) -> tuple[list[str], Ids, Offsets]:
    """Split texts as `lookup.words` does. Return the distinct words, their numbers in order, and each text's offset."""
    lines = "".join([f"{text.replace(chr(10), ' ')}\n" for text in texts]).replace(DOCUMENT_END, " ")
    if lookup.phrases:
        tokens = "".join(f"{' '.join(lookup.words(line))} {PARAGRAPH_END} " for line in lines.split("\n")[:-1]).encode()
    elif lookup.tokenizer == "icu":
        tokens = remembered_unicode(lookup.keep_case).words(lines)
    elif lookup.tokenizer in TOKENIZERS:
        tokens = TOKENIZERS[lookup.tokenizer](lines, lookup.keep_case)
    else:
        tokens = RememberedWords(lambda new: "\n".join(map(lookup.known_words, new.split("\n")))).words(lines)
    lexicon = Lexicon()
    lexicon.number(f"{PARAGRAPH_END} {SENTENCE_END}".encode())
    ids = lexicon.number(tokens)
    is_word = ids > 1
    return lexicon.words(2), ids[is_word] - 2, np.append(0, np.cumsum(is_word)[ids == 0])
