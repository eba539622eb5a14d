"""The spaces and combinations that go past the papers, against plain NumPy and gensim."""

from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest
from conftest import prepared, snapshot, topic_gap, topical_text
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st
from workflows import loaded

import wordspace
from wordspace.kernels.rows import centred, unit
from wordspace.models.common.registry import model_module
from wordspace.models.ri import RandomIndexing, index_vectors
from wordspace.spaces import affixes, recipe
from wordspace.spaces.blending import COMMON_WORDS, Blend, blend
from wordspace.spaces.spelling import RIDGE, predicted_by_spelling
from wordspace.tasks.search import search, solved


def plain_ppmi(corpus, window, smoothing):
    text, counts = corpus.text(), np.zeros((corpus.size, corpus.size))
    for start, end in pairwise(text.paragraphs):
        for i in range(start, end):
            for j in range(max(start, i - window), min(end, i + window + 1)):
                counts[text.tokens[i], text.tokens[j]] += (i != j) * (window + 1 - abs(i - j)) / window
    contexts = counts.sum(axis=0) ** smoothing
    return np.log(np.maximum(counts / counts.sum(axis=1)[:, None] / (contexts / contexts.sum()), 1))


@pytest.mark.parametrize("dim", [4, 60])  # fewer and more than the words
def test_ppmi_svd_is_the_svd_of_the_plain_matrix(corpus, dim):
    left, values, _ = np.linalg.svd(plain_ppmi(corpus, 3, 0.75))
    expected = (left * np.sqrt(values))[:, :dim]
    found = wordspace.train("ppmi", corpus, dim=dim, window=3).matrix
    assert found.shape == (corpus.size, dim)
    np.testing.assert_allclose(found @ found.T, expected @ expected.T, atol=0.02)


def test_ppmi_ri_is_the_plain_matrix_times_the_index_vectors(corpus):
    index, dense = index_vectors(corpus.size, RandomIndexing(dim=30)), np.zeros((corpus.size, 30))
    np.put_along_axis(dense, index.columns, index.signs, axis=1)
    found = wordspace.train("ppmi", corpus, reduction="ri", dim=30, smoothing=1).matrix
    np.testing.assert_allclose(found, plain_ppmi(corpus, 5, 1) @ dense, atol=1e-4)


@pytest.mark.parametrize("engine", ["batched", "gensim"])
def test_both_tables_of_word2vec_are_centred_and_added(larger_corpus, engine):
    word, context, both = (
        wordspace.train("word2vec", larger_corpus, engine=engine, dim=20, epochs=1, sample=0, keep=keep, threads=1)
        for keep in ("word", "context", "both")
    )
    assert not np.allclose(word.matrix, context.matrix)
    np.testing.assert_allclose(both.matrix, centred(word.matrix) + centred(context.matrix), atol=1e-6)


def test_fasttext_learns_the_topics(larger_corpus):
    settings = {"dim": 20, "epochs": 2, "sample": 0, "negatives": 5, "buckets": 1000}
    assert topic_gap(wordspace.train("fasttext", larger_corpus, threads=1, **settings)) > 0.5


def test_spelling_is_a_ridge_regression_on_shared_ngrams():
    words = ["walk", "walks", "walking", "talk", "talks", "talking", "x", "größe", "größer", "w" * 60, "w" * 61]
    sets = [{f"<{w}>"[i:j] for i in range(len(w)) for j in range(i + 4, min(i + 10, len(w) + 3))} for w in words[:-2]]
    present = np.array([[ngram in own for ngram in set().union(*sets)] for own in [*sets, (), ()]], float)
    present = present[:, present.sum(axis=0) > 1]
    rows = unit(present * np.log(len(words) / present.sum(axis=0)))
    vectors = np.random.default_rng(0).standard_normal((len(words), 5), np.float32)
    by_ngram = np.linalg.solve(rows.T @ rows + RIDGE * np.eye(rows.shape[1]), rows.T @ vectors)
    np.testing.assert_allclose(predicted_by_spelling(words, vectors), rows @ by_ngram, atol=0.02)
    assert not predicted_by_spelling(["a", "b"], vectors[:2]).any()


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


def test_affix_ties_are_the_least_squares_fit_to_the_stretched_offsets():
    rng = np.random.default_rng(0)
    stems = ["".join(rng.choice(list("bcfhjklmpqrtvwxyz"), 7)) for _ in range(25)]
    words = [form.format(stem) for stem in stems for form in ("{}", "{}s", "{}ing", "un{}")] + ["x", "alone"]
    vectors = unit(rng.standard_normal((len(words), 5), np.float32))
    rules = [rule for step in (1, -1) for rule in plain_suffix_rules([word[::step] for word in words], 20)]
    assert len(rules) == 4
    equations, sides = [np.eye(len(words))], [vectors]
    for first, second in (np.array(rule).T for rule in rules):
        weights = 0.7 * np.maximum((vectors[first] * vectors[second]).sum(axis=1), 0)
        offset = affixes.STRETCH * np.average(vectors[second] - vectors[first], 0, weights)
        equations.append(np.sqrt(weights)[:, None] * (equations[0][second] - equations[0][first]))
        sides.append(np.outer(np.sqrt(weights), offset))
    expected = np.linalg.lstsq(np.vstack(equations), np.vstack(sides))[0]
    np.testing.assert_allclose(affixes.tied_by_affixes(words, vectors, 0.7), expected, atol=0.005)
    np.testing.assert_array_equal(affixes.tied_by_affixes(["a", "b"], vectors[:2], 0.7), vectors[:2])


def random_parts(dims, words=700):
    rng = np.random.default_rng(0)
    return [unit(rng.standard_normal((words, dim), np.float32)) for dim in dims]


def test_a_blend_is_the_weighted_pca_of_the_concatenation():
    words, parts = [f"w{number}" for number in range(700)], random_parts((6, 9))
    whole = np.hstack([centred(parts[0]), 0.5 * centred(parts[1])])
    directions = np.linalg.svd(whole / np.sqrt(1 + np.arange(700) / COMMON_WORDS)[:, None]).Vh[:6]
    expected = unit(whole @ directions.T)
    spaces = [wordspace.Vectors(words, parts[0]), wordspace.Vectors(words[::-1], parts[1][::-1])]
    found = blend(spaces, [1, 0.5], Blend(dim=6)).matrix
    np.testing.assert_allclose(found @ found.T, expected @ expected.T, atol=1e-3)


@pytest.mark.filterwarnings("ignore:Call to deprecated")  # by gensim itself
@pytest.mark.parametrize(("rule", "method"), [("3CosAdd", "most_similar"), ("3CosMul", "most_similar_cosmul")])
def test_weighted_answers_are_gensims_on_the_concatenation(rule, method):
    parts, lengths = random_parts((8, 12, 5)), np.array([[1, 0.5, 0.7], [0, 1, 0]])
    keyed = KeyedVectors(25)
    keyed.add_vectors(
        list(map(str, range(700))), np.hstack([w * part for w, part in zip(lengths[0], parts, strict=True)])
    )
    given = np.random.default_rng(1).permutation(700)[:150].reshape(-1, 3)
    answers = [getattr(keyed, method)([str(b), str(c)], [str(a)], topn=1)[0][0] for a, b, c in given]
    right = solved(parts, lengths, np.column_stack([given, list(map(int, answers))]), 2, rule)
    assert right[0].all()
    assert right[1].mean() < 0.5


def test_the_search_joins_noisy_views_and_leaves_out_pure_noise():
    rng = np.random.default_rng(0)
    truth = (rng.standard_normal((40, 1, 30)) + rng.standard_normal((1, 10, 30))).reshape(400, 30)
    parts = [unit(seen * truth + 0.9 * rng.standard_normal(truth.shape)).astype(np.float32) for seen in (1, 0, 1, 1)]
    stems, forms = np.array([(rng.permutation(40)[:2], rng.permutation(10)[:2]) for _ in range(400)]).swapaxes(0, 1)
    found = search(parts, (10 * stems[:, :, None] + forms[:, None, :]).reshape(-1, 4), 1)
    assert [length > 0 for length in found["choices"]["The best weights"]] == [True, False, True, True]
    assert max(pair["right"] for pair in found["pairs"]) > max(found["singles"])


def test_the_tracked_recipe_is_the_one_that_build_uses():
    tracked = loaded().studies["wiki2015"].tables["beyond-ablation"].rows[0].space
    assert [part.settings for part in tracked.parts] == [
        model_module(part.model).SETTINGS.of(part.settings) for part in recipe.PARTS
    ]
    assert list(tracked.weights) == [part.weight for part in recipe.PARTS]
    assert tracked.settings == replace(recipe.FINISH, dim=300)


def test_build_makes_vectors_from_text_that_no_test_set_covers(tmp_path, cli):
    (tmp_path / "text.txt").write_text(topical_text(2500), encoding="utf-8")
    printed = cli("build", tmp_path / "text.txt", "-o", tmp_path / "out", "--dim", 8)
    assert "41 words x 8 dimensions" in printed
    assert printed.count("not scored") == 3
    assert topic_gap(wordspace.load(tmp_path / "out")) > 0.5
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out", "text.txt"]


def test_an_interrupted_build_trains_no_part_twice(tmp_path, monkeypatch):
    (text := tmp_path / "text.txt").write_text(topical_text(300), encoding="utf-8")
    expected = wordspace.build(text, tmp_path / "whole", dim=8, threads=1).matrix
    with monkeypatch.context() as patch:
        patch.setattr(recipe, "blend", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            wordspace.build(text, tmp_path / "out", dim=8, threads=1)
    monkeypatch.setattr(recipe, "train", None)
    np.testing.assert_array_equal(wordspace.build(text, tmp_path / "out", dim=8, threads=1).matrix, expected)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt", "-o", "out"], "missing.txt"),
        (["empty.txt", "-o", "out"], "empty"),
        (["text.txt", "-o", "out", "--dim", "0"], "dim must be"),
        (["text.txt", "-o", "text.txt"], "overlaps"),
        (["text.txt", "-o", "corpus"], "something other"),
    ],
)
def test_build_refuses_bad_input_and_leaves_nothing(tmp_path, monkeypatch, cli, arguments, cause):
    prepared(tmp_path, topical_text(20))
    (tmp_path / "empty.txt").touch()
    monkeypatch.chdir(tmp_path)
    before = snapshot(tmp_path), sorted(tmp_path.iterdir())
    assert cause in cli("build", *arguments, fails=True)
    assert (snapshot(tmp_path), sorted(tmp_path.iterdir())) == before
