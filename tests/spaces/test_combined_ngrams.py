"""A combination gives an unseen word what it would give the word if the parts knew it."""

import json
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import orthogonal_procrustes
from scipy.stats import ortho_group

import wordspace
from wordspace import Vectors
from wordspace.data.subwords import Ngrams, Subwords
from wordspace.kernels.rows import unit

WORDS = list(dict.fromkeys("".join(letters) for letters in np.random.default_rng(0).choice(list("abcdef"), (400, 7))))
KNOWN, UNSEEN = WORDS[:-20], WORDS[-20:]


def spelled(seed, scale=1, longest=3):
    """A space whose words are the means of their n-grams."""
    ngrams, rng = Ngrams(3, longest, 2**32), np.random.default_rng(seed)
    used = np.unique(ngrams.of(KNOWN[seed::2])[0])
    subwords = Subwords(ngrams, used, scale * rng.normal(size=(len(used), 40)).astype(np.float32))
    return Vectors(KNOWN, subwords.vectors(KNOWN), subwords=subwords)


@pytest.mark.parametrize("vocabulary", ["shared", "union"])
@pytest.mark.parametrize("method", ["concat", "add"])
def test_each_part_gives_its_own_ngrams_whatever_their_scale(method, vocabulary):
    parts, options = [spelled(0), spelled(1, scale=1000)], {"method": method, "vocabulary": vocabulary}
    found = wordspace.combine(parts, weights=[1, 2], **options)
    first, second = (unit(part[UNSEEN]) for part in parts)
    if (method, vocabulary) == ("add", "union"):
        second = second @ orthogonal_procrustes(unit(parts[1].matrix), unit(parts[0].matrix))[0]
    expected = unit(first + 2 * second if method == "add" else np.hstack([first, 2 * second]))
    assert np.sum(found[UNSEEN] * expected, axis=1).min() > 0.95
    assert_allclose(np.linalg.norm(found[UNSEEN], axis=1), 1, atol=1e-6)


@pytest.mark.parametrize("vocabulary", ["shared", "union"])
@pytest.mark.parametrize("method", ["concat", "add"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_part_without_ngrams_gets_the_others_turned_into_its_space(method, vocabulary, order):
    part, options = spelled(0), {"weights": [3, 1], "method": method, "vocabulary": vocabulary}
    turned = Vectors(WORDS, part[WORDS] @ ortho_group.rvs(40, random_state=0))
    found = wordspace.combine([part, Vectors(KNOWN[50:], turned[KNOWN[50:]])][::order], **options)
    expected = wordspace.combine([Vectors(WORDS, part[WORDS]), turned][::order], **options)
    assert_allclose(found[UNSEEN], expected[UNSEEN], atol=1e-5)


def test_of_unlike_ngrams_the_heavier_parts_are_kept(capsys):
    parts = [spelled(0), spelled(1, longest=4)]
    found = wordspace.combine(parts, weights=[1, 2])
    assert_allclose(unit(found[UNSEEN][:, 40:]), unit(parts[1][UNSEEN]), atol=1e-6)
    assert "cut or hashed unlike" in capsys.readouterr().err


def test_stored_ngrams_keep_the_letter_case_of_their_own_corpus(tmp_path, cli):
    replace(spelled(0), info={"corpus": {"tokenizer": "icu"}}).save(tmp_path / "own")
    Vectors(KNOWN, np.random.default_rng(0).normal(size=(len(KNOWN), 7))).export(tmp_path / "other.txt")
    parts = [tmp_path / "other.txt", tmp_path / "own"]
    kept = json.loads(cli("combine", *parts, "-o", tmp_path / "both", "--json"))
    assert kept == {"output": str(tmp_path / "both"), "words": len(KNOWN), "dim": 47, "ngrams": True}
    assert_allclose(wordspace.load(tmp_path / "both")[UNSEEN[0].upper()], wordspace.combine(parts)[UNSEEN[0]])
    again = wordspace.combine([tmp_path / "both", parts[0]])
    assert_allclose(again[UNSEEN[0].upper()], again[UNSEEN[0]])
