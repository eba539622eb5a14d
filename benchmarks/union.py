"""`python -m benchmarks.union`: what aligning adds to `combine --vocabulary union`.

A general space is joined with one from a small corpus. No test set has the small corpus's own words, so a random third
of the MEN words that both spaces have is taken out of the general one. The baseline fills each gap with zeros.
"""

from typing import Any

import numpy as np

import wordspace
from benchmarks.shared import WORK, record, source, train_as_in_papers, wiki_slice
from wordspace import Corpus, Vectors
from wordspace.data.sentences import read_sentences
from wordspace.data.similarity import Pairs, read_pairs
from wordspace.kernels.rows import unit
from wordspace.tasks.similarity import spearman

DRAWS = 3


def unaligned(parts: list[Vectors], words: list[str], method: str) -> Vectors:
    padded = [np.array([unit(part[word]) if word in part else np.zeros(part.dim) for word in words]) for part in parts]
    return Vectors(words, np.sum(padded, axis=0) if method == "add" else np.hstack(padded))


def correlation(space: Vectors, men: Pairs, chosen: list[int]) -> float:
    cosines = [space.similarity(*men.words[pair]) for pair in chosen]
    return spearman(cosines, men.scores[chosen]) if np.ptp(cosines) else 0.0


def one_draw(whole: Vectors, domain: Vectors, men: Pairs, seed: int) -> dict[str, dict[str, float]]:
    words = sorted({word for pair in men.words for word in pair if word in whole})
    rng = np.random.default_rng(seed)
    hidden = {word for word in words if word in domain and rng.random() < 1 / 3}
    kept = [word for word in whole if word not in hidden]
    parts = [Vectors(kept, whole[kept]), domain]
    covered = {number: {*pair} for number, pair in enumerate(men.words) if all(word in whole for word in pair)}
    groups = {
        "all": list(covered),
        "across": [n for n, pair in covered.items() if pair & hidden and not all(word in domain for word in pair)],
        "general has both": [n for n, pair in covered.items() if not pair & hidden],
    }
    spaces = {}
    for method in ("add", "concat"):
        spaces[method] = wordspace.combine(parts, method=method, vocabulary="union")
        spaces[f"{method}_unaligned"] = unaligned(parts, words, method)
    spaces["concat_weighted"] = wordspace.combine(parts, weights=[1, 0.5], vocabulary="union")
    return {
        group: {
            "count": len(chosen),
            **{name: correlation(space, men, chosen) for name, space in spaces.items()},
            "general_with_no_word_taken_out": correlation(whole, men, chosen),
        }
        for group, chosen in groups.items()
    }


def main() -> None:
    if not (WORK / "sg-300").exists():
        train_as_in_papers("word2vec", wiki_slice(), WORK / "sg-300")
    whole, men = wordspace.load(WORK / "sg-300"), read_pairs(source("men"))
    reviews = Corpus.from_texts(read_sentences(source("pl05")).texts, WORK / "reviews")
    domain = wordspace.build(reviews, WORK / "reviews-vectors", threads=1)
    print(f"{len(whole):,} general words, and {len(domain):,} from {len(reviews.tokens):,} words of reviews")
    draws = [one_draw(whole, domain, men, seed) for seed in range(DRAWS)]
    rows: list[dict[str, Any]] = []
    for group, scores in draws[0].items():
        means = {name: round(float(np.mean([draw[group][name] for draw in draws])), 3) for name in scores}
        rows.append({"pairs": group, **means, "count": round(means["count"])})
        record("union", rows)


if __name__ == "__main__":
    main()
