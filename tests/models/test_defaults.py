"""The settings that `train` chooses by the size of the corpus."""

import numpy as np
import pytest
from gensim.test.utils import datapath

import wordspace
from wordspace.kernels.rows import unit
from wordspace.models.common.registry import model_module, model_names


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    """These are 60,000 words of news, which ship with gensim."""
    return wordspace.prepare(datapath("lee_background.cor"), tmp_path_factory.mktemp("news") / "corpus")


def nearest_cosine(vectors):
    rows = unit(vectors.matrix)
    return np.median(np.sort(rows @ rows.T)[:, -2])


@pytest.mark.parametrize("model", ["word2vec", "fasttext", "dvrs"])
def test_the_defaults_tell_the_words_of_a_small_corpus_apart(news, model):
    papers = model_module(model).SETTINGS(dim=32).model_dump()
    ours, theirs = wordspace.train(model, news, threads=1, dim=32), wordspace.train(model, news, threads=1, **papers)
    assert nearest_cosine(ours) < 0.8 and nearest_cosine(theirs) > 0.85
    assert theirs.info["settings"] == papers


@pytest.mark.parametrize("model", model_names())
def test_a_corpus_of_the_papers_size_gets_their_settings(model):
    declared = model_module(model).SETTINGS
    assert declared.of(declared.defaults_for(12_200_000, {})) == declared()


@pytest.mark.parametrize(
    ("arguments", "key", "value"),
    [
        (["word2vec"], "epochs", 96),
        (["word2vec", "--epochs", 15], "epochs", 15),
        (["dvrs"], "stop_commonest", 200),
        (["dvrs", "--stop-commonest", 0], "stop_commonest", 0),
        (["dvrs", "--stop-words", "none"], "stop_commonest", 0),
    ],
)
def test_a_typed_setting_wins_and_the_one_that_ran_is_stored(corpus, tmp_path, cli, arguments, key, value):
    cli("train", *arguments, corpus.path, "-o", tmp_path / "out", "--dim", 8)
    assert wordspace.load(tmp_path / "out").info["settings"][key] == value
