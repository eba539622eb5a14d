"""Every form of theta, over random index vectors or over a trained space."""

import json
from pathlib import Path
from typing import Any

from wordspace.corpus.stored import Corpus
from wordspace.data.similarity import read_pairs
from wordspace.storage.outputs import replacing_file
from wordspace.tasks.theta.contexts import par_ri_over
from wordspace.tasks.theta.fit import covered_grams
from wordspace.tasks.theta.forms import held_out_cosines
from wordspace.tasks.theta.settings import SimlexFit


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
    (model, index, space), fit = par_ri_over(source, ri, contexts), SimlexFit.of(settings)
    grams, targets = covered_grams(source, pairs, model, fit, threads, index)
    forms = {name: values.round(4).tolist() for name, values in held_out_cosines(grams, targets, fit).items()}
    result = {"space": space, "settings": settings, "pairs": len(pairs.words), "targets": targets.round(4).tolist()}
    with replacing_file(output) as new:
        new.write_text(json.dumps(result | {"forms": forms}), encoding="utf-8")
