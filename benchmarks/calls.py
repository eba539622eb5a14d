"""`python -m benchmarks.calls [CALL...]`, part of `make bench`: what users call besides training, beside its peer.

Each call runs on a small and a large input. The two sides take turns in one process, and each one's best try counts.
"""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from gensim.corpora import Dictionary
from gensim.models import KeyedVectors
from gensim.models.phrases import Phrases
from gensim.utils import simple_preprocess
from sklearn.neural_network import MLPClassifier

import wordspace
from benchmarks.shared import WORK, record_stages, source, timed, wiki_slice
from wordspace import Corpus, Vectors

SIZES = {"small": (5000, 100, 1000), "large": (120_000, 300, 50_000)}  # words, dimensions and sentences
SECONDS, TRIES = 2, 20  # a call is tried until it reaches either
Work = Callable[[], Any]


class Call(NamedTuple):
    name: str
    ours: Work
    peer: str
    theirs: Work


def command(*arguments: object) -> Work:
    return partial(subprocess.run, [sys.executable, *map(str, arguments)], check=True, capture_output=True)


def with_gensim(script: str) -> Work:
    return command("-c", f"from gensim.models import KeyedVectors as K; {script}")


def calls(size: str) -> Iterator[Call]:
    """The words and sentences are Wikipedia's. The numbers are random, since no time here depends on them."""
    (count, dim, lines), corpus, rng = SIZES[size], wiki_slice(), np.random.default_rng(0)
    (folder := WORK / "calls" / size).mkdir(parents=True, exist_ok=True)
    stored, pickled, text, binary = (str(folder / name) for name in ("vectors", "vectors.kv", "v.txt", "v.bin"))
    Vectors(corpus.types[:count], rng.standard_normal((count, dim), np.float32)).save(stored)
    ours = wordspace.load(stored)
    (peer := ours.to_gensim()).save(pickled)
    for path in (text, binary):
        ours.export(path)
    words = rng.choice(ours.words, 3000).tolist()
    pairs, triples, some = np.reshape(words, (-1, 2)).tolist(), np.reshape(words[:90], (-1, 3)).tolist(), words[:300]
    texts = [" ".join(line[:25]).capitalize() + "." for line in islice(corpus, lines)]
    tokens, labels = list(map(simple_preprocess, texts)), rng.integers(2, size=lines // 5)
    (folder / "texts.txt").write_text("\n".join(texts), encoding="utf-8")
    vectorizer, simlex = wordspace.SentenceVectorizer(ours).fit(texts), str(source("gensim-simlex"))
    other, mlp = Vectors(ours.words[::-1], ours.matrix), MLPClassifier(120, "logistic", max_iter=20)

    def means(sentences: list[str]) -> Any:
        return np.array([peer.get_mean_vector(simple_preprocess(own) or ["the"]) for own in sentences])

    def gensim_text() -> Any:
        with open(folder / "texts.txt", encoding="utf-8") as file:
            return Dictionary(map(simple_preprocess, file))

    yield Call(
        "vectors[word]", lambda: [ours[word] for word in words], "gensim", lambda: [peer[word] for word in words]
    )
    yield Call("vectors[words]", lambda: ours[words], "gensim", lambda: peer[words])
    yield Call(
        "word in vectors", lambda: [word in ours for word in words], "gensim", lambda: [word in peer for word in words]
    )
    yield Call(
        "similarity",
        lambda: [ours.similarity(*pair) for pair in pairs],
        "gensim",
        lambda: [peer.similarity(*pair) for pair in pairs],
    )
    yield Call(
        "neighbours of one word",
        lambda: list(map(ours.neighbours, some[:30])),
        "most_similar",
        lambda: list(map(peer.most_similar, some[:30])),
    )
    yield Call(
        "neighbours of 300 words",
        lambda: ours.neighbours(some),
        "most_similar",
        lambda: list(map(peer.most_similar, some)),
    )
    yield Call(
        "analogy",
        lambda: [ours.analogy(*own) for own in triples],
        "most_similar",
        lambda: [peer.most_similar(own[1:], own[:1]) for own in triples],
    )
    yield Call("load", lambda: wordspace.load(stored), "KeyedVectors.load", lambda: KeyedVectors.load(pickled))
    yield Call("save", lambda: ours.save(folder / "saved"), "KeyedVectors.save", lambda: peer.save(pickled))
    for kind, path in (("text", text), ("binary", binary)):
        options = {"binary": kind == "binary"}
        yield Call(
            f"load {kind}",
            partial(wordspace.load, path),
            "gensim",
            partial(KeyedVectors.load_word2vec_format, path, **options),
        )
        yield Call(
            f"export {kind}", partial(ours.export, path), "gensim", partial(peer.save_word2vec_format, path, **options)
        )
    yield Call(
        "evaluate similarity",
        lambda: wordspace.evaluate(ours, similarity=simlex),
        "evaluate_word_pairs",
        lambda: peer.evaluate_word_pairs(simlex),
    )
    yield Call(
        "combine",
        lambda: wordspace.combine([ours, other]),
        "gensim and NumPy",
        lambda: np.hstack([peer.get_normed_vectors(), [peer.get_vector(word, norm=True) for word in other.words]]),
    )
    yield Call(
        "SentenceVectorizer.transform",
        lambda: vectorizer.transform(texts),
        "get_mean_vector",
        lambda: [peer.get_mean_vector(own or ["the"]) for own in tokens],
    )
    yield Call(
        "score",
        lambda: wordspace.score(ours, texts, "war"),
        "get_mean_vector",
        lambda: peer.cosine_similarities(peer["war"], means(texts)),
    )
    yield Call(
        "SentimentClassifier.fit, 20 epochs",
        lambda: wordspace.SentimentClassifier(ours, settings={"epochs": 20}).fit(texts[: len(labels)], labels),
        "MLPClassifier",
        lambda: mlp.fit(means(texts[: len(labels)]), labels),
    )
    yield Call(
        "Corpus.from_texts",
        lambda: Corpus.from_texts(tokens, folder / "corpus"),
        "Dictionary",
        lambda: Dictionary(tokens),
    )
    yield Call("prepare", lambda: wordspace.prepare(folder / "texts.txt", folder / "corpus"), "Dictionary", gensim_text)
    yield Call(
        "Corpus.from_texts with phrases",
        lambda: Corpus.from_texts(tokens, folder / "corpus", phrases=True),
        "Phrases and Dictionary",
        lambda: Dictionary(Phrases(tokens).freeze()[tokens]),
    )
    for name, arguments, script in [
        ("neighbours", [stored, "war"], f"K.load({pickled!r}).most_similar('war')"),
        ("analogy", [stored, "man", "king", "woman"], f"K.load({pickled!r}).most_similar(['king', 'woman'], 'man')"),
        ("export", [stored, "-o", binary], f"K.load({pickled!r}).save_word2vec_format({binary!r}, binary=True)"),
        ("evaluate", [stored, "--similarity", simlex], f"K.load({pickled!r}).evaluate_word_pairs({simlex!r})"),
    ]:
        yield Call(
            f"wordspace {name}", command("-m", "wordspace", name, *arguments), "a gensim script", with_gensim(script)
        )


@cache
def by_name(size: str) -> dict[str, Call]:
    return {call.name: call for call in calls(size)}


def measure(name: str) -> dict[str, Any]:
    row: dict[str, Any] = {"stage": name}
    for size in SIZES:
        call, tries = by_name(size)[name], list[list[float]]()
        while len(tries) < 2 or (len(tries) < TRIES and np.sum(tries) < SECONDS):
            tries.append([timed(side)[1] for side in (call.ours, call.theirs)])
        ours, theirs = np.min(tries, axis=0)
        row |= {"peer": call.peer, f"{size}_ms": round(1000 * ours, 2), f"{size}_ratio": round(theirs / ours, 2)}
    return row


if __name__ == "__main__":
    record_stages("calls", {name: partial(measure, name) for name in by_name("small")})
