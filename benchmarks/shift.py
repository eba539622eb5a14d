"""`python -m benchmarks.shift [CASE...]`: whether `shift` finds swapped words, and how many it marks by chance.

Each case deals a text's articles or paragraphs out to two sides, and runs `shift` twice: on the sides as they are, and
with ten pairs of words swapped on the second. Two simpler rankings stand beside it.
"""

import time
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

import wordspace
from benchmarks.shared import CONFIG, record_stages, source
from wordspace import Corpus
from wordspace.corpus.stored import spell
from wordspace.data.sentences import read_sentences

SWAPPED, LEAST_USES, TOP = 20, 200, 40
SEED = 26_000
SLICE_BYTES = CONFIG["studies"]["wiki2015"]["corpora"]["small"]["first_bytes"]
END = "endofarticle"
Document = list[list[str]]


def paragraphs_of(corpus: Corpus) -> Document:
    return list(spell(corpus.types, corpus.tokens, corpus.paragraphs))


@cache
def articles(name: str, first_bytes: int | None, tokenizer: str) -> list[Document]:
    with TemporaryDirectory() as folder, open(source(name), "rb") as file:
        text = file.read(first_bytes).replace(b"</doc>", f"{END}\n</doc>".encode())
        Path(folder, "text").write_bytes(text[: text.rindex(b"</doc>")])
        lines = paragraphs_of(wordspace.prepare(Path(folder, "text"), Path(folder, "corpus"), tokenizer=tokenizer))
    return [list(group) for is_end, group in groupby(lines, [END].__eq__) if not is_end]


def english(share: int = 1) -> list[Document]:
    return articles("wiki2015", SLICE_BYTES // share, "az")


def reviews() -> list[Document]:
    with TemporaryDirectory() as folder:
        corpus = Corpus.from_texts(read_sentences(source("pl05")).texts, Path(folder, "corpus"))
        return [[line] for line in paragraphs_of(corpus)]


def shifts(sides: list[Document]) -> tuple[list[dict[str, Any]], float]:
    with TemporaryDirectory() as folder:
        corpora = [Corpus.from_texts(side, Path(folder, name)) for side, name in zip(sides, "ab", strict=True)]
        start = time.process_time()
        return wordspace.shift(*corpora, threads=1), time.process_time() - start


def change_of_frequency(share: float, row: dict[str, Any]) -> float:
    """Pearson's chi-squared for a word's two counts, if `share` of the text is on the second side."""
    total = row["count_a"] + row["count_b"]
    return (row["count_b"] - share * total) ** 2 / (total * share * (1 - share))


def measure(case: str) -> dict[str, Any]:
    read, share = CASES[case]
    documents, rng = read(), np.random.default_rng([SEED, *case.encode()])
    in_b = rng.random(len(documents)) < share if share else np.arange(len(documents)) >= len(documents) / 2
    a, b = ([line for one, side in zip(documents, in_b, strict=True) if side == own for line in one] for own in (0, 1))
    counts = Counter(chain(*a, *b))
    chosen = rng.choice([word for word in counts if counts[word] >= LEAST_USES], SWAPPED, replace=False).tolist()
    partner = {word: chosen[number ^ 1] for number, word in enumerate(chosen)}
    unchanged, _ = shifts([a, b])
    swapped, seconds = shifts([a, [[partner.get(word, word) for word in line] for line in b]])
    words_a, words_b = (sum(map(len, side)) for side in (a, b))

    def found(key: Callable[[dict[str, Any]], float]) -> int:
        return sum(row["word"] in partner for row in sorted(swapped, key=key, reverse=True)[:TOP])

    return {
        "stage": case,
        "words_a": words_a,
        "words_b": words_b,
        "swapped_in_top_40": found(itemgetter("shift")),
        "by_distance_alone": found(itemgetter("distance")),
        "by_frequency_alone": found(partial(change_of_frequency, words_b / (words_a + words_b))),
        "swapped_beyond_noise": sum(row["word"] in partner and row["beyond_noise"] for row in swapped),
        "compared": len(unchanged),
        "marked_with_no_swap": np.mean([row["beyond_noise"] for row in unchanged]),
        "cpu_seconds": round(seconds),
    }


# Each has its documents, and the share of them that go to the second side at random. With None, the later half does.
CASES: dict[str, tuple[Callable[[], list[Document]], float | None]] = {
    "articles": (english, 0.5),
    "paragraphs": (lambda: [[line] for article in english() for line in article], 0.5),
    "in-order": (english, None),
    "unequal": (english, 0.1),
    "few-articles": (partial(english, 12), 0.5),
    "german": (partial(articles, "dewiki", None, "unicode"), 0.5),
    "reviews": (reviews, 0.5),
}

if __name__ == "__main__":
    record_stages("shift", {case: partial(measure, case) for case in CASES})
