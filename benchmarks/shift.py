"""`python -m benchmarks.shift [CASE...]`: whether `shift` finds swapped words, and how many it marks by chance.

Each case deals a text's documents out to two sides, and runs `shift` twice for each draw: on the sides as they are, and
with ten pairs of words swapped on the second. Two simpler rankings stand beside it.
"""

import time
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import wordspace
from benchmarks.shared import CONFIG, record_stages, source
from wordspace import Corpus
from wordspace.corpus.stored import spell
from wordspace.data.sentences import read_sentences

SWAPPED, LEAST_USES, TOP = 20, 200, 40
SEED = 36_000  # the method was developed on other draws
SLICE_BYTES = CONFIG["studies"]["wiki2015"]["corpora"]["small"]["first_bytes"]


def table_of(corpus: Corpus) -> pd.DataFrame:
    """Give each document's columns, and its words with a paragraph on each line."""
    lines = [" ".join(words) for words in spell(corpus.types, corpus.tokens, corpus.paragraphs)]
    firsts = np.searchsorted(corpus.paragraphs, corpus.documents)
    texts = ["\n".join(lines[first:last]) for first, last in pairwise(firsts)]
    return pd.DataFrame({"text": texts}).join(pd.DataFrame(corpus.columns()))


@cache
def documents(name: str, first_bytes: int | None = None, tokenizer: str | None = None) -> pd.DataFrame:
    with TemporaryDirectory() as folder:
        if name == "pl05":
            return table_of(Corpus.from_texts(read_sentences(source(name)).texts, Path(folder, "corpus")))
        return table_of(
            wordspace.prepare(source(name), Path(folder, "corpus"), first_bytes=first_bytes, tokenizer=tokenizer)
        )


def english(share: int = 1) -> pd.DataFrame:
    return documents("wiki2015", SLICE_BYTES // share, "az")


def addresses() -> pd.DataFrame:
    table = documents("state-of-the-union")
    return table[table.year.astype(int) > 1945]


def shuffled_lines(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(text=table.text.str.split("\n")).explode("text").sample(frac=1, random_state=SEED)


def two_files(table: pd.DataFrame) -> pd.DataFrame:
    return table.groupby("side", as_index=False).text.agg("\n".join)


class Case(NamedTuple):
    read: Callable[[], pd.DataFrame]
    dealt: str | None = None  # the column whose values go to the sides; by default each document does
    share: float = 0.5  # that goes to the second side
    changed: Callable[[pd.DataFrame], pd.DataFrame] = pd.DataFrame.copy
    unit: str | None = None
    draws: int = 1


def shifts(table: pd.DataFrame, case: Case) -> tuple[list[dict[str, Any]], float]:
    with TemporaryDirectory() as folder:
        corpus = Corpus.from_texts(case.changed(table), Path(folder, "corpus"), tokenizer="whitespace")
        start = time.process_time()
        return wordspace.shift(corpus, by="side", unit=case.unit, threads=1), time.process_time() - start


def change_of_frequency(share: float, row: dict[str, Any]) -> float:
    """Pearson's chi-squared for a word's two counts, if `share` of the text is on the second side."""
    total = row["count_a"] + row["count_b"]
    return (row["count_b"] - share * total) ** 2 / (total * share * (1 - share))


def draw(case: Case, rng: np.random.Generator) -> dict[str, Any]:
    table = case.read()
    owners = pd.factorize(table[case.dealt] if case.dealt else table.index)[0]
    in_b = (rng.permutation(owners.max() + 1) < case.share * (owners.max() + 1))[owners]
    table = table.assign(side=np.where(in_b, "b", "a"))
    counts = Counter(word for text in table.text for word in text.split())
    chosen = rng.choice([word for word in counts if counts[word] >= LEAST_USES], SWAPPED, replace=False).tolist()
    partner = {word: chosen[number ^ 1] for number, word in enumerate(chosen)}

    def with_swaps(text: str) -> str:
        return "\n".join(" ".join(partner.get(word, word) for word in line.split()) for line in text.split("\n"))

    unchanged, _ = shifts(table, case)
    swapped, seconds = shifts(table.assign(text=table.text.mask(in_b, table.text.map(with_swaps))), case)
    share = sum(row["count_b"] for row in swapped) / sum(row["count_a"] + row["count_b"] for row in swapped)

    def found(key: Callable[[dict[str, Any]], float]) -> int:
        return sum(row["word"] in partner for row in sorted(swapped, key=key, reverse=True)[:TOP])

    return {
        "words": counts.total(),
        "swapped_in_top_40": found(itemgetter("shift")),
        "by_distance_alone": found(itemgetter("distance")),
        "by_frequency_alone": found(partial(change_of_frequency, share)),
        "swapped_beyond_noise": sum(row["word"] in partner and row["beyond_noise"] for row in swapped),
        "marked_with_no_swap": np.mean([row["beyond_noise"] for row in unchanged]),
        "cpu_seconds": seconds,
    }


def measure(name: str) -> dict[str, Any]:
    case, rng = CASES[name], np.random.default_rng([SEED, *name.encode()])
    draws = pd.DataFrame([draw(case, rng) for _ in range(case.draws)])
    marking = {"draws": case.draws, "draws_that_mark_with_no_swap": int((draws.marked_with_no_swap > 0).sum())}
    return {
        "stage": name,
        **draws.mean().to_dict(),
        **marking,
        "fewest_swapped_marked": int(draws.swapped_beyond_noise.min()),
    }


CASES = {
    "presidents": Case(addresses, "president", unit="president", draws=20),
    "presidents-no-unit": Case(addresses, "president", draws=5),
    "presidents-shuffled": Case(addresses, "president", changed=shuffled_lines, draws=5),
    "presidents-twice": Case(addresses, "president", changed=lambda table: pd.concat([table, table]), draws=5),
    "articles": Case(english),
    "articles-shuffled": Case(english, changed=shuffled_lines),
    "articles-shuffled-files": Case(
        partial(english, 4), changed=lambda table: two_files(shuffled_lines(table)), unit="passage"
    ),
    "articles-twice": Case(partial(english, 4), changed=lambda table: pd.concat([table, table])),
    "unequal": Case(partial(english, 4), share=0.1),
    "german": Case(partial(documents, "dewiki", SLICE_BYTES // 4)),
    "reviews": Case(partial(documents, "pl05")),
}

if __name__ == "__main__":
    record_stages("shift", {name: partial(measure, name) for name in CASES})
