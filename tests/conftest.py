import os
from pathlib import Path

import hypothesis
import numpy as np
import pytest
from click.testing import CliRunner

import wordspace
from wordspace.cli.main import main

hypothesis.settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session")
def mirror():
    if not (folder := os.environ.get("WORDSPACE_MIRROR")):
        pytest.skip("WORDSPACE_MIRROR does not name a folder with the public data")
    return Path(folder)


def topical_text(paragraphs, seed=0):
    """Each paragraph draws on one of four topics (words a0.., b0.., c0.., d0..), on "the", and on a few rare words."""
    rng, lines = np.random.default_rng(seed), []
    for number in range(paragraphs):
        words = ["the", *(f"{'abcd'[number % 4]}{index}" for index in range(10))]
        sentences = [" ".join(rng.choice(words, rng.integers(1, 12))) for _ in range(rng.integers(1, 4))]
        lines.append(". ".join(sentences) + (f" rare{number} the." if number % 7 == 0 else "."))
    return "\n".join(lines)


def prepared(folder, text, **options):
    (folder / "text.txt").write_text(text, encoding="utf-8")
    return wordspace.prepare(folder / "text.txt", folder / "corpus", **options)


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    return prepared(tmp_path_factory.mktemp("small"), topical_text(120))


@pytest.fixture(scope="session")
def larger_corpus(tmp_path_factory):
    return prepared(tmp_path_factory.mktemp("larger"), topical_text(2500))


@pytest.fixture
def cli():
    def run(*arguments, fails=False):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert (result.exit_code != 0) == fails, result.output
        if fails:
            assert len(result.stderr.splitlines()) == 1, result.stderr
        return result.stderr if fails else result.stdout

    return run


def snapshot(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def numeric_gradient(loss, values, step=1e-6):
    """Central differences of `loss()`, which reads the float64 array `values`."""
    gradient = np.zeros_like(values)
    for index in np.ndindex(values.shape):
        original = values[index]
        values[index] = original + step
        higher = loss()
        values[index] = original - step
        gradient[index] = (higher - loss()) / (2 * step)
        values[index] = original
    return gradient


def topic_gap(vectors, prefix=""):
    """The mean cosine within topics, less that between them."""
    rows = vectors.matrix[vectors.rows(f"{prefix}{topic}{index}" for topic in "abcd" for index in range(10))]
    rows = rows - rows.mean(axis=0)  # the objective leaves the common direction's share open
    rows = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    same = np.kron(np.eye(4), np.ones((10, 10))).astype(bool)
    cosines = rows @ rows.T
    return cosines[same & ~np.eye(40, dtype=bool)].mean() - cosines[~same].mean()
