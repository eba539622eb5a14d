"""The analogy questions that a table scores."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from wordspace.data.analogies import is_syntactic
from wordspace.report.published import SUBSETS
from wordspace.storage.packing import unpack_flags, unpack_numbers
from wordspace.study.scores import Stamp

Flags = NDArray[np.bool_]
Split = Literal["test", "development"]


@dataclass(frozen=True)
class Questions:
    layout: Stamp
    split: Split = "test"

    @cached_property
    def sections(self) -> NDArray[np.str_]:
        names, counts = zip(*self.layout["sections"], strict=True)
        return np.repeat(names, counts)

    @cached_property
    def pairs(self) -> NDArray[np.int64]:
        """The numbers of each question's two word pairs. Without them, each question stands alone."""
        if "pairs" not in self.layout:
            return np.arange(len(self.sections)).repeat(2).reshape(-1, 2)
        return unpack_numbers(self.layout["pairs"]).reshape(2, -1).cumsum(axis=1).T

    def unpack(self, flags: str) -> Flags:
        return unpack_flags(flags, len(self.sections))

    @cached_property
    def subsets(self) -> dict[str, Flags]:
        """All of the split, the semantic ones and the syntactic ones."""
        development = self.unpack(self.layout["development"])
        return self._subsets_of(development if self.split == "development" else ~development)

    @cached_property
    def held_out(self) -> dict[str, Flags]:
        """The same for the questions that are held out by word pair, whichever split they are in."""
        return self._subsets_of(self.unpack(self.layout["held_out"]))

    def _subsets_of(self, split: Flags) -> dict[str, Flags]:
        names, counts = zip(*self.layout["sections"], strict=True)
        syntactic = np.repeat(list(map(is_syntactic, names)), counts)
        return {"overall": split, "semantic": split & ~syntactic, "syntactic": split & syntactic}

    @property
    def scored(self) -> tuple[str, ...]:
        """Semantic and syntactic scores make sense only for a file with both kinds of section."""
        return SUBSETS if all(questions.any() for questions in self.subsets.values()) else SUBSETS[:1]
