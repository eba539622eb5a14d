"""Store a user's vector file, so that it is parsed once and can stand wherever a trained model can."""

from pathlib import Path

from wordspace.spaces.loading import load


def run(output: Path, path: str, encoding: str) -> None:
    load(path, encoding=encoding).save(output)
