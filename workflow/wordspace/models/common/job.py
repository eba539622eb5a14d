"""What every model is given and returns, and the epoch loop with its checkpoint."""

import json
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordspace.corpus.stored import Corpus
from wordspace.data.subwords import Subwords
from wordspace.errors import WordspaceError
from wordspace.kernels.code_hash import code_hash
from wordspace.kernels.rows import all_finite
from wordspace.progress import note, progress
from wordspace.settings import Settings
from wordspace.storage.outputs import replacing_file

Advance = Callable[[float], object]  # takes the share of an epoch that has just been done


class Learned(NamedTuple):
    """A model returns this in the place of its matrix, if it can give unseen words a vector too."""

    matrix: NDArray[np.float32]
    subwords: Subwords | None = None


@dataclass(frozen=True)
class Job:
    corpus: Corpus
    threads: int
    checkpoint: Path | None = None

    def run_epochs(
        self, settings: Settings, epochs: int, state: list[NDArray], step: Callable[[int, Advance], None]
    ) -> None:
        """Call `step` for each epoch that the checkpoint lacks. `step` changes the arrays of `state` in place."""
        key = json.dumps([settings.model_dump(), self.corpus.checksums, self.corpus.size, code_hash(step.__module__)])
        first = self._resume(key, state)
        with progress(type(settings).__name__, epochs, "epoch") as bar:
            bar.bar_format = "{l_bar}{bar}| epoch {n:.1f}/{total} [{elapsed}<{remaining}]"
            bar.initial = bar.last_print_n = bar.n = first
            for epoch in range(first, epochs):
                step(epoch, lambda share: bar.update(min(share, epochs - bar.n)))
                if not all(map(all_finite, state)):
                    raise WordspaceError(
                        f"{self.corpus.path}: a value became non-finite in epoch {epoch + 1}; lower the rate"
                    )
                if self.checkpoint and epoch + 1 < epochs:
                    with replacing_file(self.checkpoint) as new, open(new, "wb") as file:
                        np.savez(file, *state, key=key, epochs=epoch + 1)

    def _resume(self, key: str, state: list[NDArray]) -> int:
        if not (self.checkpoint and self.checkpoint.exists()):
            return 0
        try:
            with open(self.checkpoint, "rb") as file, np.load(file, allow_pickle=False) as saved:
                if saved["key"] != key:
                    return 0
                for index, array in enumerate(state):
                    array[...] = saved[f"arr_{index}"]
                epochs = int(saved["epochs"])
        except (zipfile.BadZipFile, ValueError, KeyError, EOFError):
            raise WordspaceError(f"{self.checkpoint}: the checkpoint is corrupt; delete it to start again") from None
        note(f"resuming after epoch {epochs}")
        return epochs
