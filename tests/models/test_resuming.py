from functools import wraps

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import wordspace
from wordspace.models.common import job

RUNS = {
    "batched": ("word2vec", {"sample": 0.01}),
    "gensim": ("word2vec", {"sample": 0.01, "engine": "gensim"}),
    "subwords": ("fasttext", {"sample": 0.01}),
    "glove": ("glove", {}),
}


def interrupt_in_epoch_3(monkeypatch, model, corpus, output, options):
    run_epochs = job.Job.run_epochs

    def interrupted(self, settings, epochs, state, step):
        @wraps(step)  # a checkpoint belongs to the code of the step's module
        def until_epoch_3(epoch, advance):
            step(epoch, advance)
            if epoch == 2:
                raise KeyboardInterrupt

        run_epochs(self, settings, epochs, state, until_epoch_3)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(job.Job, "run_epochs", interrupted)
        wordspace.train(model, corpus, output, **options)


@pytest.mark.parametrize("name", RUNS)
def test_a_resumed_run_has_the_bits_of_an_unbroken_one(corpus, tmp_path, monkeypatch, capsys, name):
    model, options = RUNS[name][0], {"dim": 10, "epochs": 4, "threads": 1, **RUNS[name][1]}
    interrupt_in_epoch_3(monkeypatch, model, corpus, tmp_path / "vectors", options)
    resumed = wordspace.train(model, corpus, tmp_path / "vectors", **options)
    assert "resuming after epoch 2" in capsys.readouterr().err
    assert_array_equal(resumed.matrix, wordspace.train(model, corpus, **options).matrix)
    assert not np.array_equal(resumed.matrix, wordspace.train(model, corpus, seed=2, **options).matrix)
    assert [path.name for path in tmp_path.iterdir()] == ["vectors"]


def test_a_checkpoint_of_other_settings_is_ignored(corpus, tmp_path, monkeypatch):
    options = {"dim": 10, "epochs": 4, "threads": 1}
    interrupt_in_epoch_3(monkeypatch, "glove", corpus, tmp_path / "vectors", options)
    changed = wordspace.train("glove", corpus, tmp_path / "vectors", window=3, **options)
    assert_array_equal(changed.matrix, wordspace.train("glove", corpus, window=3, **options).matrix)
