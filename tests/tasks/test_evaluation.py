import json

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import spearmanr

import wordspace
from wordspace import Vectors
from wordspace.data.analogies import is_development_pair, read_questions
from wordspace.data.bundled import bundled_file
from wordspace.data.similarity import read_pairs
from wordspace.models.dvrs.equations import three_cos_add
from wordspace.storage.packing import unpack_flags, unpack_numbers
from wordspace.tasks.analogies import BLOCK, predict
from wordspace.tasks.evaluate import evaluate_in_detail

QUESTIONS, SIMLEX = bundled_file("questions-words.txt"), bundled_file("simlex999.txt")


@pytest.fixture(scope="module")
def planted():
    """A noisy space in which many analogies hold. It lacks most of their words, and has some in two letter cases."""
    rng, questions, vectors = np.random.default_rng(0), read_questions(QUESTIONS), {}
    offsets = {section: rng.normal(size=16) for section in dict.fromkeys(questions.sections)}
    for (a, b, _, _), section in zip(questions.words, questions.sections, strict=True):
        vectors.setdefault(b, vectors.setdefault(a, rng.normal(size=16)) + offsets[section] + rng.normal(0, 0.4, 16))
    vectors = {word: row for word, row in vectors.items() if rng.random() < 0.55}
    vectors |= {word.title(): row + rng.normal(0, 0.1, 16) for word, row in list(vectors.items())[::5]}
    vectors = {word: rng.normal(size=16) for pair in read_pairs(SIMLEX).words[:800] for word in pair} | vectors
    return Vectors(list(vectors), np.array(list(vectors.values())))


def test_the_analogy_scorer_follows_3cosadd():
    rng, size = np.random.default_rng(0), 2 * BLOCK + 7
    matrix, given = rng.normal(size=(size, 12)).astype(np.float32), rng.integers(size, size=(60, 3))
    expected = [three_cos_add(matrix, *question) for question in given]
    assert predict(matrix, given, np.arange(size), threads=2).tolist() == expected


@pytest.mark.parametrize("threads", [1, 5])
def test_analogies_agree_with_gensim(planted, threads):
    accuracy, sections = planted.to_gensim().evaluate_word_analogies(QUESTIONS)
    ours = wordspace.evaluate(planted, analogies=QUESTIONS, threads=threads)["analogies"]
    right = {section["section"]: len(section["correct"]) for section in sections}
    assert 0.2 < accuracy < 0.9
    assert ours["accuracy_covered"] == accuracy
    assert ours["overall"] == right["Total accuracy"] / 19_544
    assert ours["syntactic"] == sum(count for name, count in right.items() if name.startswith("gram")) / 10_675
    assert ours["coverage"] == (right["Total accuracy"] + len(sections[-1]["incorrect"])) / 19_544


def test_similarity_agrees_with_gensim(planted):
    _, spearman, unknown_percent = planted.to_gensim().evaluate_word_pairs(SIMLEX)
    ours = wordspace.evaluate(planted, similarity=SIMLEX)["similarity"]
    assert_allclose([ours["spearman"], ours["coverage"]], [spearman.statistic, 1 - unknown_percent / 100], atol=1e-5)


def test_the_details_give_the_correlation_on_any_subset_of_pairs(planted, tmp_path):
    stored, pairs = evaluate_in_detail(planted, None, SIMLEX, "utf-8", 1)[1]["pairs"], read_pairs(SIMLEX)
    covered, held_out = (unpack_flags(stored[key], stored["count"]) for key in ("covered", "held_out"))
    ratings, cosines = unpack_numbers(stored["ratings"]), unpack_numbers(stored["cosines"])
    lines = [f"{a}\t{b}\t{score}\n" for (a, b), score in zip(pairs.words, pairs.scores, strict=True)]
    (tmp_path / "half.tsv").write_text("".join(line for line in lines if not is_development_pair(*line.split()[:2])))
    expected = planted.to_gensim().evaluate_word_pairs(tmp_path / "half.tsv")[1].statistic
    asked = covered & held_out
    assert spearmanr(cosines[asked], ratings[asked]).statistic == pytest.approx(expected, abs=1e-5)
    assert stored["count"] == 999 > covered.sum() and not cosines[~covered].any()


def test_the_command_prints_one_object(planted, tmp_path, cli):
    planted.save(tmp_path / "v")
    scores = json.loads(cli("evaluate", tmp_path / "v", "--analogies", QUESTIONS, "--similarity", SIMLEX, "--json"))
    assert scores["analogies"].keys() >= {"overall", "semantic", "syntactic", "coverage", "questions"}
    assert (scores["analogies"]["questions"], scores["similarity"]["pairs"]) == (19_544, 999)
    assert cli("evaluate", tmp_path / "v").count("coverage") == 2


@pytest.mark.parametrize("option", [("--analogies", QUESTIONS), ("--similarity", SIMLEX)])
def test_a_file_with_nothing_covered_is_an_error(tmp_path, cli, option):
    Vectors(["zzz"], np.ones((1, 2))).save(tmp_path / "v")
    assert option[1].name in cli("evaluate", tmp_path / "v", *option, fails=True)


def test_neighbours_agree_with_gensim(planted):
    ours, theirs = planted.neighbours("old", 5), planted.to_gensim().most_similar("old", topn=5)
    assert [word for word, _ in ours] == [word for word, _ in theirs]
    assert_allclose([cosine for _, cosine in ours], [cosine for _, cosine in theirs], atol=1e-6)


def test_a_repeated_option_scores_every_file(planted, tmp_path, cli):
    planted.save(tmp_path / "v")
    files = [("analogies", QUESTIONS), ("similarity", SIMLEX), ("similarity", bundled_file("wordsim353.tsv"))]
    options = [part for task, file in files for part in (f"--{task}", file)]
    alone = [{"file": str(file), **wordspace.evaluate(planted, **{task: file})} for task, file in files]
    scores = json.loads(cli("evaluate", tmp_path / "v", *options, "--json"))
    assert scores == {"files": alone}
    assert cli("evaluate", tmp_path / "v", *options).count("coverage") == 3


def test_a_handful_of_a_large_file_is_not_scored(tmp_path, cli):
    words = ["old", "new", "smart", "intelligent", "boy", "girl", "brother", "sister"]
    Vectors(words, np.random.default_rng(0).normal(size=(8, 3))).save(tmp_path / "v")
    assert [line.split()[1:3] for line in cli("evaluate", tmp_path / "v").splitlines()] == [["not", "scored:"]] * 2


@pytest.mark.parametrize("exponents", [[100], [-100], [-120, -70, 0, 62, 120]])
def test_no_result_depends_on_the_lengths_of_the_vectors(planted, exponents):
    def results(space):
        scores = wordspace.evaluate(space, analogies=QUESTIONS, similarity=SIMLEX)
        nearest = space.neighbours("old") + space.analogy(*space.words[-3:])
        numbers = [scores["analogies"]["overall"], scores["similarity"]["spearman"], space.similarity("old", "new")]
        return (
            [*numbers, *(cosine for _, cosine in nearest)],
            wordspace.combine([space, planted]).matrix,
            wordspace.combine([space, Vectors(planted.words[9:], planted.matrix[9:])], vocabulary="union").matrix,
            wordspace.SentenceVectorizer(space).fit_transform(["old and new"]),
        )

    factors = 2.0 ** np.random.default_rng(0).choice(exponents, (len(planted), 1))
    for found, expected in zip(
        results(Vectors(planted.words, factors * planted.matrix)), results(planted), strict=True
    ):
        assert_allclose(found, expected, atol=1e-4)


def test_tagged_pairs_meet_a_tagged_vocabulary(tmp_path):
    (tmp_path / "pairs.txt").write_text("sun-n moon-n 9\nsun-n run-v 2\nmoon-n run-v 1\n")
    for words in (["sun-n", "moon-n", "run-v"], ["sun", "moon", "run"]):
        space = Vectors(words, np.array([[1, 0.2], [1, 0], [0, 1]]))
        assert wordspace.evaluate(space, similarity=tmp_path / "pairs.txt")["similarity"]["spearman"] == 1
