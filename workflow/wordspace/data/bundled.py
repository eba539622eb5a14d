"""The data that ships with gensim."""

import importlib.util
from pathlib import Path


def bundled_file(name: str) -> Path:
    """A file that ships with gensim, found without the second that importing gensim takes."""
    package = importlib.util.find_spec("gensim")
    assert package and package.origin
    return Path(package.origin).parent / "test" / "test_data" / name
