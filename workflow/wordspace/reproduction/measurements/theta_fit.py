"""Fit PAR-RI's theta to word similarities, with the held-out and shuffled controls (Norlund et al., Table 2)."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from wordspace.cost import FLOAT_BYTES, Cost
from wordspace.data.numbering import numbered
from wordspace.models.ri import RandomIndexing
from wordspace.reproduction.measurements import OfSpace
from wordspace.reproduction.products.base import Product
from wordspace.reproduction.products.spaces import Over, Stored, Trained, stored_bytes
from wordspace.storage.packing import pack_numbers
from wordspace.tasks.theta.settings import SimlexFit

SIMLEX_WORDS = 1100


class MayFitTheta(OfSpace):
    """A result for which PAR-RI may read the corpus, and not the vectors of its RI model."""

    @property
    def ri(self) -> RandomIndexing:
        model = self.space.parts[0] if isinstance(self.space, Over) else self.space
        assert isinstance(model, Trained) and isinstance(model.settings, RandomIndexing)
        return model.settings

    @property
    def contexts(self) -> tuple[Stored, ...]:
        return self.space.parts[1:] if isinstance(self.space, Over) else ()

    def needs(self) -> Mapping[str, Sequence[Product]]:
        return {"corpus": [self.corpus], "spaces": self.contexts}

    def par_ri_cost(self, study: str, words: int, threads: int, number_bytes: int) -> Cost:
        """Estimate the matrices' cost. The peak is in indexing the corpus, in filling them, or in training."""
        size, dim = self.corpus.size(study), next((space.dim for space in self.contexts), self.ri.dim)
        numbers = dim * min(words, size.vocabulary)
        beside_matrices = max(14 * size.words, (1 + 2 * threads) * FLOAT_BYTES * numbers)
        memory = max(26 * size.words, 2 * self.ri.window * number_bytes * numbers + beside_matrices)
        return Cost(size.millions * (0.2 + 0.03 * self.ri.window), memory + 4 * stored_bytes(self.contexts, study))


class ThetaFit(MayFitTheta):
    task: str = "simlex"
    settings: SimlexFit

    def arguments(self) -> dict[str, Any]:
        return {"encoding": self.data.encoding, "ri": self.ri.model_dump(), "settings": self.settings.model_dump()}

    def cost(self, study: str, threads: int) -> Cost:
        matrices = self.par_ri_cost(study, SIMLEX_WORDS, 1, FLOAT_BYTES)
        return matrices._replace(seconds=matrices.seconds + 0.001 * self.settings.epochs * self.settings.folds)


def run(
    corpus: Path, data: Path, encoding: str, ri: RandomIndexing, settings: SimlexFit, threads: int
) -> dict[str, Any]:
    from wordspace.corpus.stored import Corpus
    from wordspace.data.similarity import read_pairs
    from wordspace.tasks.theta.fit import fit_with_controls

    source, pairs = Corpus.load(corpus), read_pairs(data, encoding)
    fit, known = fit_with_controls(source, pairs, ri, settings, threads), set(source.vocabulary)
    covered = filter(known.issuperset, pairs.for_vocabulary(known.__contains__).words)
    space = {"model": "ri", "settings": ri.model_dump(), "corpus": source.info}
    return {"space": space, "settings": settings.model_dump(), "words": pack_numbers(numbered(covered)), **fit}
