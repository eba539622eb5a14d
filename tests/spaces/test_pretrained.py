"""Joining a corpus's vectors to pretrained ones, against spaces whose relation is known."""

import pkgutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import orthogonal_procrustes
from scipy.stats import ortho_group
from workflows import loaded

from wordspace import Vectors, WordspaceError, load
from wordspace.kernels.rows import unit
from wordspace.spaces import pretrained
from wordspace.spaces.pretrained import check_joining

WORDS = [f"w{number}" for number in range(400)]


def random_rows(count, dim, seed=0):
    return unit(np.random.default_rng(seed).standard_normal((count, dim)))


def trained(words, matrix, size=10**8, **settings):
    return Vectors(words, matrix, {"corpus": {"words": size, "tokenizer": "icu"}, "settings": settings})


def joined(own, old):
    """Join with all of the corpus's words equally common."""
    return pretrained.joined(
        own, np.full(len(own), own.info["corpus"]["words"] / len(own)).round() + np.eye(len(own))[0], old
    )


def cosines(rows):
    return unit(rows) @ unit(rows).T


@pytest.mark.parametrize(("size", "weight"), [(10**4, 0.1), (6_250_000, 0.5), (10**9, 1)])
def test_the_turned_vectors_are_added_by_the_size_of_the_corpus(size, weight):
    own, old = random_rows(400, 6), random_rows(400, 6, 1)
    expected = old + weight * own @ orthogonal_procrustes(own, old)[0]
    found = joined(trained(WORDS[::-1], own[::-1], size), Vectors(WORDS, 7 * old))
    np.testing.assert_allclose(found[WORDS], unit(expected), atol=1e-4)  # in the coordinates of the old ones


def test_a_word_that_is_far_commoner_than_its_rank_implies_keeps_its_own_sense():
    words, old = [f"w{number}" for number in range(3000)], random_rows(3000, 20)
    own, counts = old.copy(), 30_000 // np.arange(1, 3001)
    own[[2000, 2001]], counts[2000] = old[[10, 11]], 3000
    found = pretrained.joined(trained(words, own), counts, Vectors(words, old))
    assert found.similarity("w2000", "w10") > 0.9 > 0.6 > found.similarity("w2001", "w11")
    assert np.median(np.einsum("ij,ij->i", found.matrix, old)) > 0.999
    unranked = Vectors(words[::-1], old[::-1])
    assert pretrained.joined(trained(words, own), counts, unranked).similarity("w2000", "w10") < 0.6


@pytest.mark.parametrize("width", [8, 20])
def test_words_of_only_one_side_meet_in_their_true_places(width):
    truth = random_rows(400, 8)
    old = Vectors(WORDS[:300], truth[:300] @ ortho_group.rvs(width, random_state=0)[:8])
    found = joined(trained(WORDS[100:], truth[100:] @ ortho_group.rvs(8, random_state=1)), old)
    assert (found.words, found.dim) == (WORDS, 8)
    np.testing.assert_allclose(cosines(found.matrix), cosines(truth), atol=1e-3)


def test_narrow_pretrained_vectors_take_nothing_from_the_new_words():
    own = random_rows(400, 8)
    found = joined(trained(WORDS, own), Vectors(WORDS[:200], random_rows(200, 2, 1)))
    np.testing.assert_allclose(cosines(found.matrix[200:]), cosines(own[200:]), atol=1e-4)


def test_a_direction_that_all_pretrained_vectors_share_is_shortened():
    old = random_rows(400, 50) + np.eye(50)[0]
    found = joined(trained(["w0"], random_rows(1, 50)), Vectors(WORDS, old))
    assert cosines(found.matrix).mean() < 0.5 * cosines(old).mean()


SPELLINGS = st.lists(st.text("aAbB", min_size=1, max_size=2), min_size=1, max_size=12, unique=True)


@given(SPELLINGS, SPELLINGS)
def test_every_word_of_both_is_kept_in_any_letter_case(ours, theirs):
    old = Vectors(theirs, np.eye(len(theirs)))
    found = joined(trained(ours, random_rows(len(ours), 12), size=1), old)
    assert set(ours) <= set(found.words) and len(set(found.words)) == len(found)
    assert [word.lower() for word in found.words[: len(theirs)]] == [word.lower() for word in theirs]
    assert set(found.words[len(theirs) :]) <= set(ours)
    for word in ours:
        if word in old:
            assert found[word] @ found.matrix[old.row_of(word)] > 0.99


def test_unseen_words_learn_from_the_pretrained_words_too_unless_spelling_is_off():
    old = Vectors(["the", "Walking", "Walked", "cat"], np.array([[1, 0, 0], [0, 1, 0], [0, 1, 0], [0, 0, 1]]))
    found = joined(trained(["the"], np.ones((1, 3)), spelling=0.1), old)
    assert found.similarity("walks", "walking") > 0.99
    assert joined(trained(["the"], np.ones((1, 3)), spelling=0), old).subwords is None


@pytest.mark.parametrize(("value", "cause"), [(0, "its vectors are zero"), (np.nan, "not finite")])
def test_pretrained_vectors_that_say_nothing_are_refused_before_training(value, cause):
    with pytest.raises(WordspaceError, match=cause):
        check_joining(["a"], 3, Vectors(["a"], np.full((1, 3), value)))


def test_a_row_of_a_study_is_joined_as_build_joins(tmp_path, corpus):
    own, old = trained(corpus.vocabulary, random_rows(41, 6)), Vectors(corpus.vocabulary[:30], random_rows(30, 4, 1))
    own.save(tmp_path / "own")
    old.save(tmp_path / "old")
    row = loaded().studies["recipe"].tables["beyond-pretrained"].rows[3]
    assert (row.id, row.is_pretrained) == ("joined+recipe+spacy", True)
    pkgutil.resolve_name(row.space.code[0])(tmp_path / "out", [tmp_path / "own", tmp_path / "old"], corpus.path, 1)
    np.testing.assert_array_equal(load(tmp_path / "out").matrix, pretrained.joined(own, corpus.counts, old).matrix)
