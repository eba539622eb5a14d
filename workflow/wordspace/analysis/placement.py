"""Place labels beside their dots, so that none covers another label or a dot. All lengths are in points."""

from itertools import count

import numpy as np
from numpy.typing import NDArray

DOT = 4.5  # the room around a dot
STEP = 4.0  # between the distances that are tried
TURNS = np.radians([0, 180, 90, 270, 45, 135, 315, 225, 20, 160, 340, 200, 70, 110, 290, 250])  # the best first
DIRECTIONS = np.column_stack([np.cos(TURNS), np.sin(TURNS)])


def place_labels(dots: NDArray, sizes: NDArray) -> NDArray:
    """Give the centre of each label. In turn, each takes the nearest free place, however far that is."""
    centres, halves = np.vstack([dots, np.zeros_like(dots)]), np.vstack([np.full(dots.shape, DOT), sizes / 2])
    to_square = DIRECTIONS / np.abs(DIRECTIONS).max(axis=1, keepdims=True)
    for own, dot in enumerate(dots, start=len(dots)):
        for gap in count(0.01, STEP):
            tried = dot + to_square * (halves[own] + DOT) + gap * DIRECTIONS
            clearances = (np.abs(tried[:, None] - centres[:own]) - halves[:own] - halves[own]).max(axis=2)
            if (free := clearances.min(axis=1) > 0).any():
                # A label that stands right beside another dot could be taken for that one's.
                to_other_dots = np.delete(clearances[:, : len(dots)], own - len(dots), axis=1)
                centres[own] = tried[np.argmax(np.where(free, to_other_dots.min(axis=1, initial=2 * DOT), -1))]
                break
    return centres[len(dots) :]
