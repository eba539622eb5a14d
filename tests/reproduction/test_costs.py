"""Estimates of time, memory and disk, against measurements."""

import tracemalloc

import pytest
from helpers import ROOT
from workflows import loaded

import wordspace
from wordspace.cost import Size
from wordspace.models.common.registry import model_module
from wordspace.reproduction.jobs.plan import Plan
from wordspace.reproduction.jobs.workload import memory_mb
from wordspace.reproduction.products.base import PreparedCorpus
from wordspace.reproduction.scores.gathering import Gathered
from wordspace.reproduction.scores.loading import load_scores

WORDS, VOCABULARY = 124_301_826, 218_316  # enwik9's, as published


@pytest.fixture(scope="module")
def papers():
    return {(product.rule, product.key): product for product in Plan(loaded()).products("papers").values()}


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


def test_the_declared_memory_is_near_what_the_tracked_jobs_of_wiki2015_took(monkeypatch):
    """A job may take a tenth more than it declares."""
    compared = set()
    for name in ("garten-table1", "garten-table2", "norlund-glove", "norlund-table2", "norlund-table7", "beyond-forms"):
        scores = load_scores(ROOT / f"results/wiki2015/scores/{name}.json")
        info = next(iter(scores.results.values()))["space"]["corpus"]
        monkeypatch.setattr(PreparedCorpus, "size", lambda *_, info=info: Size(info["words"], info["vocabulary"]))
        for product in Gathered(table=scores.table, downloads={}).lineage():
            if record := scores.jobs.get(job := product.job):
                declared = memory_mb(product.cost("wiki2015", product.threads(2)))
                assert 0.9 * record["peak_mb"] <= declared <= 2 * record["peak_mb"] + 700, job
                compared.add(job.split("/")[1] if product.rule == "measure" else product.rule)
    assert compared >= {"prepare", "train", "tables", "sentiment"}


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

    assert seconds("large/sg-1024") > seconds("large/sg-300") > seconds("small/sg-300")
    assert seconds("large/gensim-sg-paper") > seconds("large/sg-300") > seconds("large/dvrs-300")
