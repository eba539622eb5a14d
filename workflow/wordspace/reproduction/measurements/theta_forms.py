"""Score every form of theta on held-out word pairs, over random index vectors or over a trained space."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wordspace.models.ri import RandomIndexing
from wordspace.reproduction.measurements.theta_fit import ThetaFit
from wordspace.storage.packing import pack_numbers
from wordspace.tasks.theta.settings import SimlexFit


class ThetaForms(ThetaFit):
    task: str = "theta"


def run(
    corpus: Path,
    data: Path,
    encoding: str,
    ri: RandomIndexing,
    settings: SimlexFit,
    threads: int,
    spaces: Sequence[str] = (),
) -> dict[str, Any]:
    from wordspace.corpus.stored import Corpus
    from wordspace.data.similarity import read_pairs
    from wordspace.tasks.theta.contexts import par_ri_over
    from wordspace.tasks.theta.fit import covered_grams
    from wordspace.tasks.theta.forms import held_out_cosines

    source, pairs = Corpus.load(corpus), read_pairs(data, encoding)
    model, index, space = par_ri_over(source, ri, spaces[0] if spaces else None)
    grams, targets = covered_grams(source, pairs, model, settings, threads, index)
    forms = held_out_cosines(grams, targets, settings)
    return {
        "space": space,
        "settings": settings.model_dump(),
        "pairs": len(pairs.words),
        "words": pack_numbers(grams.pairs),
        "targets": targets.round(4).tolist(),
        "forms": {name: values.round(4).tolist() for name, values in forms.items()},
    }
