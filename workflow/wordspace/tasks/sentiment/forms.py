"""Norlund et al.'s open questions, as changes to how a classifier trains its inputs."""

from dataclasses import dataclass

import numpy as np

from wordspace.kernels.compiled import Ids
from wordspace.models.ri.training import default_index_vectors
from wordspace.tasks.sentiment.embedding import Embedding, set_theta
from wordspace.tasks.theta.forms import bell


@dataclass(frozen=True)
class Form:
    """The default changes nothing. `words` is the running text of the training sentences."""

    from_bell: bool = False
    shrinking: float = 0  # the share of its distance from the mean theta that a word loses after each epoch
    forget_unseen: bool = False

    def start(self, embedding: Embedding, words: Ids, seed: int) -> None:
        if self.from_bell:
            set_theta(embedding, bell(embedding.theta.shape[1]))
        if self.forget_unseen:
            size, dim = embedding.vectors.shape
            unseen = np.setdiff1d(np.arange(size), words)
            columns, signs = default_index_vectors(len(unseen), dim, seed)
            embedding.vectors[unseen] = 0
            embedding.vectors[unseen[:, None], columns] = signs / np.sqrt(columns.shape[1])

    def end_epoch(self, embedding: Embedding, words: Ids) -> None:
        if self.shrinking and len(words):
            mean = embedding.theta[words].mean(axis=0, dtype=float)
            set_theta(embedding, embedding.theta + self.shrinking * (mean - embedding.theta))


PLAIN = Form()
FORMS = {
    "bell": Form(from_bell=True),
    "shared": Form(shrinking=1),
    "shrunk": Form(shrinking=0.1),
    "unseen": Form(forget_unseen=True),
}
