"""Norlund et al.'s Table 2, with its controls."""

from dataclasses import asdict
from pathlib import Path

from wordspace.corpus.stored import Corpus
from wordspace.data.similarity import read_pairs
from wordspace.models.ri import RandomIndexing
from wordspace.study.steps.files import DataFile, write_result
from wordspace.tasks.theta.fit import fit_with_controls
from wordspace.tasks.theta.settings import SimlexFit


def run(output: Path, corpus: str, data: DataFile, ri: RandomIndexing, settings: SimlexFit, threads: int) -> None:
    source, pairs = Corpus.load(corpus), read_pairs(data.path, data.encoding)
    fit = fit_with_controls(source, pairs, ri, settings, threads)
    space = {"model": "ri", "settings": asdict(ri), "corpus": source.info}
    write_result(output, {"space": space, "settings": asdict(settings), **fit})
