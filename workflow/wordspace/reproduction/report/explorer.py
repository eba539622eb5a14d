"""The data of the page's profile explorer: every word's mean θ, packed tightly. The sentences are no part of it."""

import base64
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordspace.corpus.lookup import tokenising_of
from wordspace.drawing.canvas import COLOURS
from wordspace.reproduction.report.notes import corpus_note, marked
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.tables.kinds.sentiment import SentimentTable
from wordspace.reproduction.tables.kinds.sentiment.drawing import profile_results
from wordspace.reproduction.verdicts.departures import reductions
from wordspace.storage.packing import unpack_theta

STEP = 1e-3  # the scores keep the means to this
EXAMPLES = 12


def _deflated(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data)).decode()


def pack_weights(theta: NDArray) -> str:
    """Pack θ for the page, as whole steps from 1 with the sign in the lowest bit.

    Each of a number's four bytes has a run of its own, which compresses best.
    """
    steps = np.round((theta.ravel() - 1) / STEP).astype("<i4")
    return _deflated(((steps << 1) ^ (steps >> 31)).view(np.uint8).reshape(-1, 4).T.tobytes())


def explorer_data(tables: Mapping[str, Scores]) -> dict[str, Any] | None:
    """Return what the explorer's script needs from the first table that has profiles, or None if no table has any."""
    sentiment = (scores for scores in tables.values() if isinstance(scores.table, SentimentTable))
    if not (scores := next((scores for scores in sentiment if any(profile_results(scores))), None)):
        return None
    found = list(profile_results(scores))
    vocabularies = list(dict.fromkeys(scores[result]["theta"]["words"] for _, result in found))
    known, space, panels = vocabularies[0].split(" "), scores[found[0][1]]["space"], []
    for row, result in found:
        theta = scores[result]["theta"]
        name = marked(f"{result.classifier.upper()} on {result.data.name}", reductions(scores, row, [result]))
        vocabulary, weights = vocabularies.index(theta["words"]), pack_weights(unpack_theta(theta["mean"], (-1,)))
        panels.append({"name": name, "reach": theta["window"], "vocabulary": vocabulary, "weights": weights})
    return {
        "step": STEP,
        "colours": COLOURS,
        "tokenizer": tokenising_of(space.get("parts", [space])[0]).get("tokenizer", "icu"),
        "vocabularies": [_deflated(words.encode()) for words in vocabularies],
        "panels": panels,
        "examples": ([word for word in scores.table.figure_words if word in known] or known)[:EXAMPLES],
        "note": f"From the row {row.label} of “{scores.table.title}”. {corpus_note(scores)}",
    }
