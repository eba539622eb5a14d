"""Every form of theta, over random index vectors or over a trained space."""

from dataclasses import asdict
from pathlib import Path

from wordspace.corpus.stored import Corpus
from wordspace.data.similarity import read_pairs
from wordspace.models.ri import RandomIndexing
from wordspace.study.steps.files import DataFile, write_result
from wordspace.tasks.theta.contexts import par_ri_over
from wordspace.tasks.theta.fit import covered_grams
from wordspace.tasks.theta.forms import held_out_cosines
from wordspace.tasks.theta.settings import SimlexFit


def run(
    output: Path,
    corpus: str,
    data: DataFile,
    ri: RandomIndexing,
    contexts: str | None,
    settings: SimlexFit,
    threads: int,
) -> None:
    source, pairs = Corpus.load(corpus), read_pairs(data.path, data.encoding)
    model, index, space = par_ri_over(source, ri, contexts)
    grams, targets = covered_grams(source, pairs, model, settings, threads, index)
    forms = {name: values.round(4).tolist() for name, values in held_out_cosines(grams, targets, settings).items()}
    result = {
        "space": space,
        "settings": asdict(settings),
        "pairs": len(pairs.words),
        "targets": targets.round(4).tolist(),
    }
    write_result(output, result | {"forms": forms})
