"""What a config needs to know about each model and classifier."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from wordspace import WordspaceError
from wordspace.models.dvrs import Dvrs
from wordspace.models.word2vec import Word2vec

PROGRAM = """
import sys
import wordspace.spaces.blending, wordspace.tasks.sentiment.settings, wordspace.tasks.theta.settings
from wordspace.cost import Size
from wordspace.models.common.registry import training_module, model_module, model_names
for name in model_names():
    model = model_module(name)
    model.cost(Size(1000, 10), model.SETTINGS()), training_module(name)
print(*sys.modules)
"""


def test_settings_and_costs_load_no_heavy_library():
    loaded = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True).stdout.split()
    assert "wordspace.models.ri" in loaded
    assert not {"numba", "scipy", "sklearn", "gensim", "pandas"} & set(loaded)


def test_a_setting_gets_its_declared_type():
    settings = Dvrs(dim=np.int32(7), sample=1, order_weight=np.float32(0.5), stop_words=Path("list"))
    found = settings.dim, settings.sample, settings.order_weight, settings.stop_words
    assert list(map(repr, found)) == ["7", "1.0", "0.5", "'list'"]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("dim", [0, 10_001, 2.0, True, "3", None, [3], np.arange(2)]),
        ("sample", [-1, float("nan"), float("inf"), False, "0.01", None]),
        ("rate", [0, float("nan"), True]),
        ("unit", ["word", 1, None, ["sentence"]]),
    ],
)
def test_a_bad_value_gets_one_line_that_names_the_setting(name, values):
    for value in values:
        with pytest.raises(WordspaceError, match=f"^{name} must be .*, not .*$"):
            Word2vec.of({name: value})
