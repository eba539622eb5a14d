"""Store the word vectors of a spaCy pipeline, so that they can stand wherever a trained model can."""

from pathlib import Path

from wordspace.data.spacy_vectors import read_spacy
from wordspace.spaces.vectors import Vectors


def run(output: Path, path: Path) -> None:
    Vectors(*read_spacy(path), {"model": "imported", "file": path.name}, path).save(output)
