"""Join the pairs of words that gensim's `Phrases` finds, as in `new_york`."""

from collections.abc import Callable, Iterable, Iterator

from wordspace.corpus.unicode_words import MARKERS

LONGEST_SENTENCE = 100_000  # text without sentences is cut, so that memory does not grow with it


def with_phrases(blocks: Callable[[], Iterable[list[str]]], threshold: float) -> Iterator[bytes]:
    """Yield the text again, with its phrases joined.

    `blocks` gives the words and markers, and is called twice. No phrase crosses a marker.
    """
    from gensim.models.phrases import Phrases

    model = Phrases((words for words, _ in _sentences(blocks())), threshold=threshold).freeze()
    joined: list[str] = []
    for words, marker in _sentences(blocks()):
        joined += [*(word for word, _ in model.analyze_sentence(words)), marker]
        if len(joined) > LONGEST_SENTENCE:
            yield " ".join(joined).encode()
            joined = []
    yield " ".join(joined).encode()


def _sentences(blocks: Iterable[list[str]]) -> Iterator[tuple[list[str], str]]:
    words: list[str] = []
    for block in blocks:
        for token in block:
            if token in MARKERS:
                yield words, token
                words = []
            elif len(words) < LONGEST_SENTENCE:
                words.append(token)
            else:
                yield words, ""
                words = [token]
