"""Norlund et al.'s Table 2, with its controls."""

import json
from pathlib import Path
from typing import Any

from wordspace.corpus.stored import Corpus
from wordspace.data.similarity import read_pairs
from wordspace.models.ri import RandomIndexing
from wordspace.storage.outputs import replacing_file
from wordspace.tasks.theta.fit import fit_with_controls
from wordspace.tasks.theta.settings import SimlexFit


def run(
    output: Path, corpus: str, data: dict[str, Any], ri: dict[str, Any], settings: dict[str, Any], threads: int
) -> None:
    source, pairs = Corpus.load(corpus), read_pairs(Path(data["path"]), data["encoding"])
    fit = fit_with_controls(source, pairs, RandomIndexing.of(ri), SimlexFit.of(settings), threads)
    space = {"model": "ri", "settings": ri, "corpus": source.info}
    with replacing_file(output) as new:
        new.write_text(json.dumps({"space": space, "settings": settings, **fit}), encoding="utf-8")
