"""The two ways in which a blend uses spelling, against plain NumPy and made-up languages."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordspace.kernels.rows import unit
from wordspace.spaces import affixes
from wordspace.spaces.spelling import NGRAMS, RIDGE, fit_ngrams


def plain_ngrams(word):
    lengths, marked = (
        range(NGRAMS.shortest, NGRAMS.longest + 1),
        f"<{word}>" if len(word) <= NGRAMS.longest_word else "",
    )
    return Counter(marked[at : at + length] for length in lengths for at in range(len(marked) - length + 1))


def test_spelling_is_a_ridge_regression_on_shared_ngrams():
    words = ["walk", "walks", "walking", "talk", "talks", "talking", "x", "größe", "größer", "w" * 160, "w" * 161]
    unseen = ["stalking", "größere"]
    shared = [ngram for ngram, holders in Counter(n for w in words for n in plain_ngrams(w)).items() if holders > 1]
    counts = np.array([[plain_ngrams(word)[ngram] for ngram in shared] for word in words + unseen], float)
    rows, new = np.split(unit(counts * np.log(len(words) / np.sign(counts[:-2]).sum(axis=0))), [len(words)])
    vectors = np.random.default_rng(0).standard_normal((len(words), 5), np.float32)
    by_ngram = np.linalg.solve(rows.T @ rows + RIDGE * np.eye(rows.shape[1]), rows.T @ vectors)
    predicted, subwords = fit_ngrams(words, vectors)
    np.testing.assert_allclose(predicted, rows @ by_ngram, atol=0.02)
    np.testing.assert_allclose(unit(subwords.vectors(unseen)), unit(new @ by_ngram), atol=0.02)


def test_any_number_of_threads_fits_the_same_ngrams():
    words, vectors = made_up_language(("{}", "{}s"), "{}t")
    np.testing.assert_array_equal(fit_ngrams(words, vectors, 3)[0], fit_ngrams(words, vectors)[0])


def test_words_that_share_no_ngram_predict_nothing():
    predicted, subwords = fit_ngrams(["a", "b"], np.ones((2, 3), np.float32))
    assert not predicted.any()
    assert subwords is None


def plain_suffix_rules(words, fewest):
    rules = {}
    for pair in combinations(range(len(words)), 2):
        stem = max(cut for cut in range(len(words[pair[0]]) + 1) if words[pair[1]].startswith(words[pair[0]][:cut]))
        endings, rows = zip(*sorted((words[row][stem:], row) for row in pair), strict=True)
        if stem >= affixes.SHORTEST_STEM and max(map(len, endings)) <= affixes.LONGEST_AFFIX:
            rules.setdefault(endings, []).append(rows)
    return [pairs for pairs in rules.values() if len(pairs) >= fewest]


@given(st.lists(st.text("aß", min_size=1, max_size=11), unique=True, max_size=22))
def test_suffix_rules_are_those_of_comparing_every_two_words(words):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(affixes, "FEWEST_PAIRS", 2)
        found = [list(zip(*rule, strict=True)) for rule in affixes.suffix_rules(words)]
        assert sum(len(first) for first, _ in affixes.suffix_rules(words * 2)) == sum(map(len, found))
        assert all(first.max() < 2 * len(words) for first, _ in affixes.suffix_rules(words * 2))
    found, expected = (
        sorted(sorted(map(sorted, rule)) for rule in rules) for rules in (found, plain_suffix_rules(words, 2))
    )
    assert found == expected


def test_a_word_with_an_apostrophe_is_in_no_rule():
    words = [stem + ending for ending in ("", "s", "'s") for stem in (f"w{number:03}" for number in range(30))]
    assert [max(map(max, rule)) for rule in affixes.suffix_rules(words)] == [59]


def test_a_word_with_an_apostrophe_moves_away_from_its_stem_which_stays():
    stems, rng = [f"w{number:03}" for number in range(30)], np.random.default_rng(0)
    words, offset = [*stems, *(f"{stem}'s" for stem in stems), "w000'd"], rng.standard_normal(8, np.float32)
    vectors = rng.standard_normal((61, 8), np.float32)
    vectors[30:60] = vectors[:30] + offset
    moved = affixes.tied_by_affixes(words, vectors, 0.1, 0.8, 3) - vectors
    assert moved[30:60] == pytest.approx(np.tile(3 * offset, (30, 1)), abs=1e-5)
    assert not moved[60].any() and moved[:30] == pytest.approx(0, abs=1e-5)


def made_up_pairs(count, related, rng):
    """Unit vectors of which the first `related` pairs share half of their variance."""
    firsts, seconds = rng.standard_normal((2, count, 100), np.float32)
    seconds[:related] += firsts[:related]
    return unit(firsts), unit(seconds)


@given(st.integers(0, 100))
def test_a_rule_keeps_its_relatives_and_few_accidents(seed):
    accepted = affixes.relatedness(*made_up_pairs(1000, 700, np.random.default_rng(seed))) > 0.95
    assert accepted[:700].all()
    assert accepted[700:].sum() < 0.1 * accepted.sum()


@given(st.integers(0, 100))
def test_a_rule_of_accidents_links_nothing(seed):
    assert not affixes.relatedness(*made_up_pairs(300, 30, np.random.default_rng(seed))).any()


def made_up_language(forms, look_alike):
    """Words whose forms share their stem's vector, and a look-alike of each stem that does not."""
    rng = np.random.default_rng(0)
    stems = ["".join(rng.choice(list("bcfhjklmpqrvwxyz"), 7)) for _ in range(40)]
    vectors = rng.standard_normal((len(stems), len(forms) + 1, 30), np.float32)
    vectors[:, :-1] += 2 * rng.standard_normal((len(stems), 1, 30), np.float32)
    return [form.format(stem) for stem in stems for form in (*forms, look_alike)], unit(vectors.reshape(-1, 30))


@pytest.mark.parametrize("forms", [("{}", "{}s", "{}ing", "un{}"), ("{}", "{}ами", "{}ой", "не{}")])
def test_affix_ties_are_the_least_squares_fit_to_the_stretched_offsets(forms):
    words, vectors = made_up_language(forms, "{}t")
    rules = [rule for step in (1, -1) for rule in plain_suffix_rules([word[::step] for word in words], 20)]
    equations, sides, commonest = [np.eye(len(words))], [np.zeros_like(vectors)], np.arange(len(words))
    for first, second in (np.array(rule).T for rule in rules):
        weights = 0.7 * np.maximum(affixes.relatedness(vectors[first], vectors[second]) - 0.8, 0) / 0.2
        if weights.any():
            offset = 2 * np.average(vectors[second] - vectors[first], 0, weights)
            equations.append(np.sqrt(weights)[:, None] * (equations[0][second] - equations[0][first]))
            sides.append(np.outer(np.sqrt(weights), offset))
            for pair in np.c_[first, second][weights > 0]:
                commonest[pair] = np.minimum(commonest[pair], pair.min())
    assert (len(rules), len(equations) - 1) == (7, 4)
    found = affixes.tied_by_affixes(words, vectors, 0.7, 0.8, 2)
    fit = np.linalg.pinv(np.vstack(equations))
    moves = fit @ np.vstack(sides)
    np.testing.assert_allclose(found, fit[:, : len(words)] @ vectors + moves - moves[commonest], atol=0.01)
    unstretched = affixes.tied_by_affixes(words, vectors, 0.7, 0.8, 0, threads=2)
    np.testing.assert_array_equal(found[::5], unstretched[::5])  # no offset moves the commonest form
    np.testing.assert_allclose(found[4::5], vectors[4::5], atol=0.005)  # cart is left where it was


def test_words_with_no_rule_are_left_alone():
    vectors = np.eye(2, dtype=np.float32)
    np.testing.assert_array_equal(affixes.tied_by_affixes(["a", "b"], vectors, 0.7, 0.8, 2), vectors)
