"""The stages in the authors' fastText. Without n-grams, it is word2vec."""

from typing import Any

from benchmarks.shared import THREADS, WORK, analogy_accuracy, peak_mb, settings_of, timed, wiki_slice
from wordspace.models.fasttext.authors import trained_model, word_vectors, write_text


def word2vec(name: str, epochs: int, share: int) -> dict[str, Any]:
    corpus, settings, text = wiki_slice(share), settings_of(name, epochs), WORK / "slice-common.txt"
    write_text(corpus, settings.unit, text)
    model, seconds = timed(lambda: trained_model(text, settings, THREADS))
    measurement = {"peer": "fastText (the authors' package)", "seconds": seconds, "peak_mb": peak_mb()}
    return measurement | {"score": analogy_accuracy(corpus.vocabulary, word_vectors(model, corpus.vocabulary))}
