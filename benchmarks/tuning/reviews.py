"""`python -m benchmarks.tuning.reviews`: write the film reviews that the study `recipe` and the tuning train on.

They are the sentences of SST's training and development splits, without their labels. PL05 has the same reviews, but
with SST's test sentences among them.
"""

import zipfile
from pathlib import Path

from benchmarks.shared import ROOT, source
from wordspace.data.sentence_sets import TREE_LEAF

REVIEWS = ROOT / "build" / "reviews.txt"


def sentences(split: str) -> list[str]:
    trees = zipfile.Path(source("sst"), f"trees/{split}.txt").read_text(encoding="utf-8").strip().split("\n")
    words = ([word for word in TREE_LEAF.findall(tree) if word not in ("-LRB-", "-RRB-")] for tree in trees)
    return [" ".join(own).replace(" n't", "n't").replace(" 's", "'s") for own in words]


def write_reviews() -> Path:
    test = set(sentences("test"))
    kept = [sentence for sentence in sentences("train") + sentences("dev") if sentence not in test]
    REVIEWS.write_text("\n".join(kept) + "\n", encoding="utf-8")
    return REVIEWS


if __name__ == "__main__":
    print(write_reviews())
