"""What `wordspace build` makes of some texts, kept in build/bench/ for the benchmarks that use vectors."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

import pandas as pd

import wordspace
from benchmarks.shared import WORK, source, wiki_slice
from wordspace import Corpus, Vectors


@cache
def requests(split: str) -> tuple[list[str], list[str]]:
    """Read the texts and the labels of one split of CLINC150."""
    texts, labels = zip(*json.loads(source("clinc150").read_bytes())[split], strict=True)
    return list(texts), list(labels)


TEXTS: dict[str, Callable[[], Any]] = {
    "requests": lambda: requests("train")[0],
    "half the requests": lambda: requests("train")[0][::2],
    "addresses": lambda: pd.read_csv(source("state-of-the-union")).query("year < 1900").text,
    "reviews": lambda: source("sst-reviews").read_text(encoding="utf-8").splitlines(),
}


def corpus_of(name: str) -> Corpus:
    if name == "Wikipedia":
        return wiki_slice()
    path = WORK / "corpora" / name
    return Corpus.load(path) if path.exists() else Corpus.from_texts(TEXTS[name](), path, min_count=2)


def vectors_of(name: str) -> Vectors:
    """Give spaCy's vectors, or those that are built from a text."""
    if not (path := WORK / "built" / name).exists():
        if name == "spaCy":
            wordspace.load(source("spacy-en-lg")).save(path)
        else:
            wordspace.build(corpus_of(name), path)
    return wordspace.load(path)
