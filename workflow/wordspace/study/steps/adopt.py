"""Store existing vectors, so that they are parsed once and can stand wherever a trained model can."""

from pathlib import Path

from wordspace.data.spacy_vectors import read_spacy
from wordspace.spaces.loading import load
from wordspace.spaces.vectors import Vectors


def run(output: Path, data: str, encoding: str) -> None:
    load(data, encoding=encoding).save(output)


def run_spacy(output: Path, data: Path) -> None:
    Vectors(*read_spacy(data), {"model": "imported", "file": data.name}, data).save(output)
