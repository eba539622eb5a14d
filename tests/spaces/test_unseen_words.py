"""Words outside the vocabulary of a space with n-grams, against gensim's FastText."""

import json
from dataclasses import replace
from unicodedata import normalize

import numpy as np
import pytest
from click.testing import CliRunner
from gensim.models import FastText
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import spearmanr

import wordspace
from wordspace import Vectors
from wordspace.cli.main import main
from wordspace.data.subwords import Ngrams, Subwords
from wordspace.tasks.evaluate import evaluate_in_detail
from wordspace.tasks.sentiment.inputs import encode

RNG = np.random.default_rng(0)
WORDS = list(dict.fromkeys("".join(RNG.choice(list("abcdé"), 5)) for _ in range(700)))
KNOWN, UNSEEN = WORDS[:-40], WORDS[-40:]


@pytest.fixture(scope="module")
def theirs():
    model = FastText(vector_size=8, min_count=1, bucket=2000, min_n=2, max_n=4)
    model.build_vocab([KNOWN])
    return model.wv


@pytest.fixture(scope="module")
def ours(theirs):
    return Vectors.from_gensim(theirs)


@pytest.fixture(scope="module")
def sparse_space():
    """As `build` makes it: rows of unit length, and vectors only for the n-grams of the vocabulary."""
    ngrams = Ngrams(2, 3, 2**32)
    used = np.unique(ngrams.of(["cat", "dog", ">"])[0])
    matrix = np.random.default_rng(0).normal(size=(len(used), 2)).astype(np.float32)
    return Vectors(["cat", "dog"], np.eye(2), subwords=Subwords(ngrams, used, matrix))


@given(st.text(min_size=6, max_size=12))
def test_any_word_gets_gensims_vector(ours, theirs, word):
    assert_allclose(ours[word], theirs[word], atol=1e-6)
    assert word not in ours and ours.rows([word]) == [-1] and list(ours) == theirs.index_to_key


def test_queries_agree_with_gensim(ours, theirs):
    a, b, c = UNSEEN[0], KNOWN[0], UNSEEN[1]
    assert ours.similarity(a, b) == pytest.approx(theirs.similarity(a, b), abs=1e-6)
    assert dict(ours.neighbours(a)) == pytest.approx(dict(theirs.most_similar(a)), abs=1e-6)
    assert dict(ours.analogy(a, b, c)) == pytest.approx(dict(theirs.most_similar([b, c], [a])), abs=1e-6)


@pytest.mark.parametrize(
    ("corpus", "spelled"),
    [
        ({"tokenizer": "unicode"}, "fiancé"),
        ({"tokenizer": "unicode", "keep_case": True}, "fiANCÉ"),
        ({"tokenizer": "whitespace"}, "ﬁance\u0301"),
        ({"tokenizer": "whitespace", "keep_case": True}, "ﬁANCE\u0301"),
        ({}, "ﬁANCE\u0301"),
    ],
)
def test_an_unseen_word_is_spelled_as_the_corpus_was(ours, theirs, corpus, spelled):
    assert_allclose(replace(ours, info={"corpus": corpus})["ﬁANCE\u0301"], theirs[spelled], atol=1e-6)


@pytest.mark.parametrize("word", ["", "xyz", "cat" * 40, "cat\udcff", 3, None], ids=repr)
def test_a_word_with_no_ngram_is_unknown(sparse_space, word):
    for ask in (sparse_space.__getitem__, sparse_space.neighbours, lambda c: sparse_space.analogy("cat", "dog", c)):
        with pytest.raises(KeyError, match="not in the vocabulary"):
            ask(word)


def test_beside_unit_rows_an_unseen_word_has_unit_length(sparse_space):
    mean = sparse_space.subwords.vectors(["cats"])[0]
    assert_allclose(sparse_space["cats"], mean / np.linalg.norm(mean), atol=1e-6)
    assert_array_equal(replace(sparse_space, matrix=2 * np.eye(2))["cats"], mean)


def test_the_commands_say_which_vectors_come_from_spelling(ours, theirs, tmp_path):
    ours.save(tmp_path / "v")
    for command, *words in (["neighbours", UNSEEN[0]], ["analogy", *KNOWN[:2], UNSEEN[0]], ["neighbours", KNOWN[0]]):
        result = CliRunner().invoke(main, [command, str(tmp_path / "v"), *words])
        assert result.stdout.split()[0] == theirs.most_similar(words[-2:], words[:-2])[0][0]
        assert [line.split("'")[1] for line in result.stderr.splitlines()] == [w for w in words if w in UNSEEN]


def test_whatever_drops_the_ngrams_says_so(ours, tmp_path, capsys):
    for space, notes in ((ours, 1), (replace(ours, subwords=None), 0)):
        for drop in (
            lambda space: space.export(tmp_path / "v.txt"),
            Vectors.to_gensim,
            lambda space: space.export(tmp_path / "projector", "projector"),
        ):
            drop(space)
            assert capsys.readouterr().err.count("n-grams are left out") == notes


def test_a_sentence_vector_uses_the_ngrams(ours, theirs, sparse_space):
    sentences = [[UNSEEN[0]], [KNOWN[0], UNSEEN[1], UNSEEN[0], UNSEEN[1]], [KNOWN[1]]]
    vectorizer = wordspace.SentenceVectorizer(ours, pooling="mean")
    expected = [theirs.get_mean_vector(words, ignore_missing=False) for words in sentences]
    assert_allclose(vectorizer.fit_transform(map(" ".join, sentences)), expected, atol=1e-6)
    assert vectorizer.coverage_ == pytest.approx(2 / 6)
    pooled = wordspace.SentenceVectorizer(sparse_space, pooling="mean").fit_transform(["xyz cats", "xyz dog", "xyz"])
    assert_allclose(pooled, [sparse_space["cats"], [0, 1], [0, 0]], atol=1e-6)


@pytest.mark.parametrize("update", ["none", "vectors"])
def test_the_classifier_tells_unseen_words_apart(ours, update):
    texts, labels = [f"{KNOWN[0]} {UNSEEN[number % 2]}" for number in range(100)], ["even", "odd"] * 50
    model = wordspace.SentimentClassifier(ours, update=update, settings={"rate": 0.3}).fit(texts, labels)
    assert model.predict(texts[1::-1]).tolist() == ["odd", "even"]


def test_a_study_reads_sentences_by_the_vocabulary_alone(ours):
    assert encode([f"{UNSEEN[0]} {KNOWN[0]}"], ours, False, 1).words == [KNOWN[0]]


def test_a_file_in_another_language_gets_no_score_from_the_ngrams(ours, tmp_path, cli):
    pairs = [(*UNSEEN[at : at + 2], at) for at in range(38)] + [(*KNOWN[at : at + 2], at) for at in range(5)]
    questions = [UNSEEN[at : at + 3] + KNOWN[:1] for at in range(36)] + [KNOWN[:4]]
    paths = {"similarity": table(tmp_path / "p.txt", pairs), "analogies": table(tmp_path / "q.txt", questions)}
    assert "unseen" not in wordspace.evaluate(ours, **paths)
    ours.save(tmp_path / "v")
    printed = cli("evaluate", tmp_path / "v", *(f"--{task}={path}" for task, path in paths.items()))
    assert ["not scored" in line for line in printed.splitlines()] == [True, True]


def table(path, rows):
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def files(theirs, tmp_path_factory):
    """Questions, each with whether it is answered right, and pairs. Every third answer is the runner-up."""
    rng, folder, questions = np.random.default_rng(1), tmp_path_factory.mktemp("sets"), {}
    for number in range(90):
        a, b, c = map(str, rng.choice(WORDS[-120:], 3, replace=False))
        questions[a, b, c, theirs.most_similar([b, c], [a])[number % 3 == 0][0]] = number % 3 > 0
    questions[KNOWN[0], KNOWN[1], UNSEEN[0], UNSEEN[0]] = questions[KNOWN[0], KNOWN[0], KNOWN[1], UNSEEN[1]] = False
    pairs = [(*map(str, rng.choice(WORDS[-120:], 2, replace=False)), rng.random()) for _ in range(60)]
    paths = {"analogies": table(folder / "q.txt", questions), "similarity": table(folder / "p.txt", pairs)}
    return paths, questions, pairs


@pytest.mark.parametrize("threads", [1, 2])
def test_evaluation_reports_unseen_words_apart(ours, theirs, files, threads):
    paths, questions, pairs = files
    scores = wordspace.evaluate(ours, **paths, threads=threads)
    unseen = scores.pop("unseen")
    assert scores == wordspace.evaluate(replace(ours, subwords=None), **paths, threads=threads)
    right = [right for question, right in questions.items() if {*question} & {*UNSEEN}]
    assert unseen["analogies"] == {
        "questions": len(right),
        "accuracy": np.mean(right),
        "accuracy_all": 60 / 92,
        "coverage": 90 / 92,
    }
    own = [pair for pair in pairs if {*pair} & {*UNSEEN}]
    rho = [spearmanr([(theirs.similarity(a, b), score) for a, b, score in some]).statistic for some in (own, pairs)]
    expected = {"pairs": len(own), "spearman": rho[0], "spearman_all": rho[1], "coverage": 1}
    assert unseen["similarity"] == pytest.approx(expected)


def test_the_command_prints_a_line_for_each_file(ours, files, tmp_path, cli):
    ours.save(tmp_path / "v")
    known = table(tmp_path / "known.txt", [(KNOWN[at], KNOWN[at + 1], at) for at in range(5)])
    options = ["--analogies", files[0]["analogies"], "--similarity", known, "--similarity", files[0]["similarity"]]
    scores = json.loads(cli("evaluate", tmp_path / "v", *options, "--json"))
    assert [list(file["unseen"]) for file in scores["files"]] == [["analogies"], ["similarity"], ["similarity"]]
    lines = [line for line in cli("evaluate", tmp_path / "v", *options).splitlines() if "unseen words" in line]
    assert [lines[0][-12:], lines[1][-17:]] == ["0.652 on all", "none of the pairs"]
    assert f"{scores['files'][2]['unseen']['similarity']['spearman']:.3f} on the" in lines[2]


def test_a_file_of_unseen_words_is_scored_in_its_own_case(ours, theirs, tmp_path, cli):
    ours.save(tmp_path / "v")
    triples = list(zip(map(str.upper, UNSEEN), KNOWN, KNOWN[50:], strict=False))
    pairs = table(tmp_path / "p.txt", [(normalize("NFD", a), b, theirs.similarity(a, b)) for a, b, _ in triples])
    questions = table(tmp_path / "q.txt", [(a, b, c, theirs.most_similar([b, c], [a])[0][0]) for a, b, c in triples])
    for option in (["--similarity", pairs], ["--analogies", questions]):
        printed = cli("evaluate", tmp_path / "v", *option)
        assert "not scored" in printed and "1.000 on the 40" in printed
    for files in ((questions, None), (None, pairs)):  # a study's tables need the vocabulary's own scores
        with pytest.raises(wordspace.WordspaceError, match=r"[qp]\.txt"):
            evaluate_in_detail(ours, *files, "utf-8", 1, strict=True)


def test_words_that_no_ngram_reaches_stay_uncovered(sparse_space, tmp_path):
    pairs = [("cat", "dog", 1), ("cats", "dog", 2), ("dogs", "dog", 3), ("xyz", "dog", 4)]
    found = wordspace.evaluate(sparse_space, similarity=table(tmp_path / "p.txt", pairs))["unseen"]["similarity"]
    assert (found["pairs"], found["spearman"], found["coverage"]) == (3, None, 0.75)
    for task, rows in {"similarity": [pairs[3]] * 3, "analogies": [("cat", "dog", "cats", "dogs")]}.items():
        with pytest.raises(wordspace.WordspaceError, match="of its"):
            wordspace.evaluate(sparse_space, **{task: table(tmp_path / "none.txt", rows)})
