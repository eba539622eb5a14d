"""Some words and their neighbours in two dimensions."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.manifold import smacof

from wordspace.analysis.map_figure import draw
from wordspace.drawing.canvas import FORMATS
from wordspace.errors import WordspaceError
from wordspace.kernels.rows import unit
from wordspace.progress import progress
from wordspace.spaces.loading import as_vectors
from wordspace.spaces.vectors import Vectors, paths_of
from wordspace.storage.outputs import PathLike, replacing_file

MOST_WORDS = 500  # with the neighbours


def draw_map(
    vectors: Vectors | PathLike, words: str | Iterable[str], output: PathLike, *, count: int = 10
) -> list[dict[str, Any]]:
    """Draw some words and their neighbours in two dimensions.

    Args:
        vectors: These vectors, or those at this path, place the words.
        words: This word, or each of these words, is drawn with its neighbours.
        output: The map goes to this .png, .pdf or .svg file.
        count: Each word gets this many neighbours.

    Returns:
        The list that `wordspace map --json` prints: each `word` with its `x` and `y`, and the given word
        that it is `near`.
    """
    path, typed = Path(output), [words] if isinstance(words, str) else list(words)
    if path.suffix.lower() not in FORMATS:
        raise WordspaceError(f"{path}: a map ends in {', '.join(FORMATS)}")
    if not typed or count < 0:
        raise WordspaceError("a map needs one or more words, and a count of neighbours that is not negative")
    space = as_vectors(vectors)
    asked = list(dict.fromkeys(space.words[row] if (row := space.row_of(word)) >= 0 else word for word in typed))
    neighbours = (other for nearest in space.neighbours(asked, count).values() for other, _ in nearest)
    if len(shown := list(dict.fromkeys([*asked, *neighbours]))) > MOST_WORDS:
        raise WordspaceError(f"{path}: a map holds {MOST_WORDS} words, and with neighbours these are {len(shown):,}")
    directions = unit(space[shown].astype(float))
    groups = [*range(len(asked)), *(directions[len(asked) :] @ directions[: len(asked)].T).argmax(axis=1)]
    with replacing_file(path, paths_of([space])) as new, progress("drawing", 2, "step") as bar:
        places = _flattened(directions)
        bar.update()
        draw(shown, places, groups, len(asked), new)
        bar.update()
    points = zip(shown, places.tolist(), groups, strict=True)
    return [{"word": word, "x": x, "y": y, "near": asked[group]} for word, (x, y), group in points]


def _flattened(directions: NDArray) -> NDArray:
    """Find points whose distances are close to 1 - cosine, by metric scaling from the principal components."""
    distances = (1 - directions @ directions.T).clip(min=0) * (1 - np.eye(len(directions)))
    left, sizes, _ = np.linalg.svd(directions - directions.mean(axis=0), full_matrices=False)
    start = np.pad(left * sizes, [(0, 0), (0, 2)])[:, :2]
    if distances.max() < 1e-9:
        return np.zeros_like(start)
    return smacof((distances + distances.T) / 2, init=start, n_init=1, eps=1e-6, normalized_stress=False)[0]
