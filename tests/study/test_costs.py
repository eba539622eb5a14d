"""Estimates of time, memory and disk, against sums done by hand and against measurement."""

import tracemalloc

import pytest
from workflows import loaded

import wordspace
from wordspace.cost import Cost, Size
from wordspace.models.common.registry import model_module
from wordspace.study.forecast import Planned, forecast
from wordspace.study.plan import Plan, memory_mb

WORDS, VOCABULARY = 124_301_826, 218_316  # enwik9's, as published


@pytest.fixture(scope="module")
def papers():
    return Plan(loaded()).studies["papers"].products


@pytest.fixture(autouse=True)
def nothing_is_built(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_corpus_is_sized_by_its_source_its_files_or_its_store(papers, corpus, tmp_path):
    size = papers["prepare", "large"].size("papers")
    assert size.words == WORDS and size.vocabulary == pytest.approx(VOCABULARY, rel=0.05)
    (tmp_path / "text").write_bytes(b"word " * 1100)
    own = (
        loaded({"studies": {"papers": {"corpora": {"small": {"paths": ["text"]}}}}}).studies["papers"].models[0].corpus
    )
    assert own.size("papers").words == 1000
    (tmp_path / "build/papers/corpora").mkdir(parents=True)
    (tmp_path / "build/papers/corpora/small").symlink_to(corpus.path)
    assert own.size("papers") == (len(corpus.tokens), corpus.size)


@pytest.mark.parametrize(
    ("rule", "key", "held_bytes"),
    [
        (
            "train",
            "large/sg-1024",
            2 * VOCABULARY * 1024 * 4 + 2 * WORDS * 4,
        ),  # two tables; tokens, stored and filtered
        ("train", "large/ri-2", VOCABULARY * 2000 * 4 + WORDS * (4 + 4 + 4 + 8 + 4)),  # and weights, text, positions
        ("combine", "large/concat+dvrs-1024+sg-1024", VOCABULARY * 2048 * 4),
        ("evaluate", "analogies/large/concat+dvrs-1024+sg-300/analogies", VOCABULARY * 1324 * 4),
        ("classify", "sentiment/large/ri-10/pl05.mlp.theta.10", 17_000 * 160_000 + WORDS * 8),  # 160 kB a word
    ],
)
def test_declared_memory_holds_the_arrays_and_not_much_more(papers, rule, key, held_bytes):
    assert held_bytes < 1e6 * memory_mb(papers[rule, key].cost("papers", 2)) < 1.25 * held_bytes + 6e8


@pytest.mark.parametrize("model", ["ri", "dvrs", "word2vec", "fasttext", "glove", "ppmi", "random"])
def test_a_models_memory_bounds_what_it_allocates(tmp_path, model):
    (tmp_path / "text").write_text(
        "\n".join(" ".join(f"w{(7 * i + j * j) % 2000}" for j in range(20)) for i in range(2000))
    )
    corpus, module = wordspace.prepare("text", "corpus"), model_module(model)
    settings = {"dim": 400} | ({"epochs": 1} if hasattr(module.SETTINGS, "epochs") else {})
    wordspace.train(model, corpus, threads=1, **settings)  # so that compiling is not counted
    tracemalloc.start()
    vectors = wordspace.train(model, corpus, threads=1, **settings)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    cost = module.cost(Size(len(corpus.tokens), corpus.size), module.SETTINGS(**settings))
    ngrams = vectors.subwords.matrix.nbytes if vectors.subwords else 0  # their number is an estimate
    assert cost.disk - vectors.matrix.nbytes == pytest.approx(ngrams, rel=0.7)
    assert cost.memory / 2 < peak < 1.2 * cost.memory + 4e6


def test_time_grows_with_the_work(papers):
    def seconds(key):
        return papers["train", key].cost("papers", 1).seconds

    assert seconds("large/sg-1024") / seconds("large/sg-300") == pytest.approx(1024 / 300)
    assert seconds("large/sg-300") / seconds("small/sg-300") == pytest.approx(WORDS / 12.2e6)
    assert seconds("large/gensim-sg-paper") > 10 * seconds("large/sg-300") > 10 * seconds("large/dvrs-300")


def test_the_forecast_adds_up():
    """Four hours of jobs on two cores; 1 GB fetched, 2 kept, and the two largest of three temporary outputs."""
    hour = 3600 - 1.5
    jobs = [Planned(Cost(hour, 2.5e9, 2e9), 1), *(Planned(Cost(hour, 0, disk), 1, True) for disk in (1e9, 3e9, 4e9))]
    assert forecast(jobs, 2, 1e9) == (
        "Expect about 2.0 hours on 2 cores, 10.0 GB of disk, and 3.0 GB of memory for the largest of 4 jobs."
    )
    assert "about 60 min on 64 cores" in forecast(jobs, 64)  # no sooner than its longest job
