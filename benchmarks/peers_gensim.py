"""The stages in gensim."""

import multiprocessing
from functools import partial
from itertools import islice
from typing import Any

from gensim.corpora import WikiCorpus
from gensim.models.word2vec import LineSentence
from threadpoolctl import threadpool_limits

from benchmarks.shared import (
    THREADS,
    WORK,
    analogy_accuracy,
    best_timed,
    peak_mb,
    settings_of,
    source,
    timed,
    wiki_slice,
)
from wordspace import load
from wordspace.models.fasttext import Fasttext
from wordspace.models.fasttext import reference as subword_reference
from wordspace.models.word2vec import reference

PROBE_LINES = 4000


def word2vec(name: str, epochs: int, share: int, threads: int = THREADS) -> dict[str, Any]:
    """Train in whichever of gensim's two input modes is faster on the start of the corpus."""
    corpus, text, start = wiki_slice(share), WORK / "slice.txt", WORK / "slice-start.txt"
    corpus.export(text)
    with open(text, "rb") as lines:
        start.write_bytes(b"".join(islice(lines, PROBE_LINES // share)))
    settings = settings_of(name, epochs)
    untrained = partial(
        (subword_reference if isinstance(settings, Fasttext) else reference).untrained, corpus, settings, threads
    )

    def train(model: Any, mode: str, path: Any, words: int, epochs: int = 1) -> float:
        data = {mode: str(path) if mode == "corpus_file" else LineSentence(str(path))}
        with threadpool_limits(1):
            return timed(lambda: model.train(**data, total_words=words, epochs=epochs))[1]

    probe_words = len(start.read_bytes().split())
    mode = min(("corpus_file", "corpus_iterable"), key=lambda mode: train(untrained(), mode, start, probe_words))
    model = untrained()
    seconds = train(model, mode, text, len(corpus.tokens), epochs)
    measurement = {"peer": f"gensim ({mode})", "seconds": seconds, "peak_mb": peak_mb()}
    return measurement | {"score": analogy_accuracy(corpus.vocabulary, model.wv.vectors)}


def analogies() -> dict[str, Any]:
    vectors, questions = load(WORK / "dvrs").to_gensim(), str(source("questions-words"))
    with threadpool_limits(THREADS):
        (accuracy, _), seconds = timed(
            lambda: vectors.evaluate_word_analogies(questions, len(vectors), dummy4unknown=True)
        )
    return {"peer": "gensim (evaluate_word_analogies)", "seconds": seconds, "peak_mb": peak_mb(), "score": accuracy}


def wikipedia() -> dict[str, Any]:
    multiprocessing.set_start_method("fork", force=True)  # it hands its workers a generator
    # Given a dictionary, it makes no second pass to build one.
    corpus = WikiCorpus(str(source("gensim-wikipedia")), processes=THREADS, dictionary={})
    words, seconds = best_timed(lambda: sum(map(len, corpus.get_texts())))
    return {"peer": "gensim (WikiCorpus)", "seconds": seconds, "peak_mb": peak_mb(), "score": words}
