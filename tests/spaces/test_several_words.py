"""The neighbours of several words at once."""

import json

import numpy as np
import pytest

from wordspace import Vectors

SPACE = Vectors([f"w{number}" for number in range(5000)], np.random.default_rng(0).normal(size=(5000, 8)))


def test_each_word_gets_gensims_neighbours():
    asked, theirs = SPACE.words[::70], SPACE.to_gensim()
    found = SPACE.neighbours(iter(asked), 4)
    assert list(found) == asked and SPACE.neighbours([]) == {}
    for word in asked:
        assert dict(found[word]) == pytest.approx(dict(theirs.most_similar(word, topn=4)), abs=1e-6)


def test_the_command_names_the_word_only_if_there_are_several(tmp_path, cli):
    SPACE.save(tmp_path / "v")
    alone = {word: cli("neighbours", tmp_path / "v", word, "-n", 2).splitlines() for word in ("w7", "W3")}
    assert alone["w7"] == [f"{other}\t{cosine:.3f}" for other, cosine in SPACE.neighbours("w7", 2)]
    expected = [f"{word}\t{line}" for word, lines in alone.items() for line in lines]
    assert cli("neighbours", tmp_path / "v", *alone, "-n", 2).splitlines() == expected
    objects = json.loads(cli("neighbours", tmp_path / "v", *alone, "-n", 2, "--json"))
    assert ["{word}\t{neighbour}\t{cosine:.3f}".format(**found) for found in objects] == expected
    assert "'nothing'" in cli("neighbours", tmp_path / "v", "w7", "nothing", fails=True)
