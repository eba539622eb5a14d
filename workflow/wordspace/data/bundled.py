"""The data that ships with gensim."""

import importlib.util
from pathlib import Path


def bundled_file(name: str) -> Path:
    """Find a file that ships with gensim, without importing gensim, which takes a second."""
    package = importlib.util.find_spec("gensim")
    assert package and package.origin
    return Path(package.origin).parent / "test" / "test_data" / name
