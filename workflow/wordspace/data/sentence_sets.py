"""Sets of labelled sentences as they were published, in an archive or unpacked."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from wordspace.data.archives import members
from wordspace.data.small_files import check_evaluation_size, read_text
from wordspace.errors import WordspaceError
from wordspace.progress import note

TREE = re.compile(r"\([0-4] .*\)\s*")
TREE_LEAF = re.compile(r"\(\d ([^()]+)\)")
SST_MEMBERS = {"train.txt": "train", "dev.txt": "validation", "test.txt": "test"}
SST_CLASSES = {"0": "negative", "1": "negative", "3": "positive", "4": "positive"}
POLARITIES = {"neg": "negative", "pos": "positive"}
SUBJECTIVITY = {"plot.tok.gt9.5000": "objective", "quote.tok.gt9.5000": "subjective"}
WINDOWS_FILES = {"rt-polarity.neg", "rt-polarity.pos", *SUBJECTIVITY}


class Example(NamedTuple):
    text: str
    label: str
    split: str | None = None


def published(path: Path, encoding: str) -> list[Example]:
    """Read SST's trees, a file of lines for each label (PL05), or a folder of documents for each (IMDb)."""
    by_line: list[Example] = []
    by_file: list[Example] = []
    trees, length = {}, 0
    for member in members(path):
        name = PurePosixPath(member.label.replace(":", "/"))
        label = SUBJECTIVITY.get(name.name) or POLARITIES.get(name.suffix[1:])
        if label or name.name in SST_MEMBERS or name.parent.name in POLARITIES:
            text = read_text(member, "cp1252" if name.name in WINDOWS_FILES else encoding)
            check_evaluation_size(str(path), length := length + len(text), len(by_line) + len(by_file))
            lines = [line.strip() for line in text.split("\n") if line.strip()]
            if label:
                by_line += [Example(line, label) for line in lines]
            elif name.name in SST_MEMBERS:
                trees[name.name] = lines
            elif lines:
                by_file.append(Example(" ".join(lines).replace("<br />", " "), POLARITIES[name.parent.name]))
            else:
                note(f"{member.label}: skipped, since it is empty")
    if len(trees) == len(SST_MEMBERS) and all(TREE.fullmatch(tree) for lines in trees.values() for tree in lines):
        return [example for name, split in SST_MEMBERS.items() for example in polar_trees(trees[name], split)]
    if not (by_line or by_file):
        raise WordspaceError(f"{path}: holds no set that wordspace knows; name one file of labelled sentences")
    return by_line or by_file


def polar_trees(trees: list[str], split: str | None = None) -> Iterator[Example]:
    """Yield the sentences that are not neutral.

    The treebank's spellings are undone, or "lrb" and "n" would be words.
    """
    for tree in trees:
        if tree[1] in SST_CLASSES:
            text = " ".join(TREE_LEAF.findall(tree)).replace("-LRB-", "(").replace("-RRB-", ")")
            yield Example(text.replace(" n't", "n't"), SST_CLASSES[tree[1]], split)


def training_text(sst: Path) -> str:
    """Give SST's sentences as running text, without their labels and without any that its test split has."""

    def sentences(split: str) -> list[str]:
        trees = zipfile.Path(sst, f"trees/{split}.txt").read_text(encoding="utf-8").strip().split("\n")
        words = ([word for word in TREE_LEAF.findall(tree) if word not in ("-LRB-", "-RRB-")] for tree in trees)
        return [" ".join(own).replace(" n't", "n't").replace(" 's", "'s") for own in words]

    test = set(sentences("test"))
    return "".join(f"{sentence}\n" for sentence in sentences("train") + sentences("dev") if sentence not in test)
