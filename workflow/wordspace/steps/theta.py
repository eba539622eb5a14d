"""Every form of theta, over random index vectors or over a trained space."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from wordspace.corpus.stored import Corpus
from wordspace.data.similarity import read_pairs
from wordspace.models.ri import IndexVectors
from wordspace.outputs import replacing_file
from wordspace.settings import RandomIndexing, SimlexFit
from wordspace.tasks.simlex_fit import covered_grams
from wordspace.tasks.theta_forms import held_out_cosines
from wordspace.vectors import centred, load


def run(
    output: Path,
    corpus: str,
    data: dict[str, Any],
    ri: dict[str, Any],
    contexts: str | None,
    settings: dict[str, Any],
    threads: int,
) -> None:
    source, pairs = Corpus.load(corpus), read_pairs(Path(data["path"]), data["encoding"])
    model, fit, index = RandomIndexing.of(ri), SimlexFit.of(settings), None
    space: dict[str, Any] = {"model": "ri", "settings": ri, "corpus": source.info}
    if contexts:
        vectors = load(contexts)
        rows = vectors.rows(source.vocabulary)
        values = centred(vectors.matrix)[rows] * (rows >= 0)[:, None]
        index = IndexVectors(np.tile(np.arange(vectors.dim, dtype=np.int16), (source.size, 1)), values)
        model, space = replace(model, dim=vectors.dim, nonzeros=1), {"parts": [space, vectors.info]}
    grams, targets = covered_grams(source, pairs, model, fit, threads, index)
    forms = {name: values.round(4).tolist() for name, values in held_out_cosines(grams, targets, fit).items()}
    result = {"space": space, "settings": settings, "pairs": len(pairs.words), "targets": targets.round(4).tolist()}
    with replacing_file(output) as new:
        new.write_text(json.dumps(result | {"forms": forms}), encoding="utf-8")
