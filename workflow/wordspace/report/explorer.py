"""The data of the page's profile explorer: every word's mean θ, packed tightly. The sentences are no part of it."""

import base64
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordspace.corpus.lookup import tokenising_of
from wordspace.report.departures import reductions
from wordspace.report.figures.style import COLOURS
from wordspace.report.notes import corpus_note, marked
from wordspace.report.tables.sentiment import Profiles, SentimentTable, profiles
from wordspace.storage.packing import unpack_theta
from wordspace.study.scores import Scores

STEP = 1e-3  # the scores keep the means to this
EXAMPLES = 12


def _deflated(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data)).decode()


def pack_weights(theta: NDArray) -> str:
    """Steps from 1, with the sign in the lowest bit. Each of the four bytes has a run of its own, which packs best."""
    steps = np.round((theta.ravel() - 1) / STEP).astype("<i4")
    return _deflated(((steps << 1) ^ (steps >> 31)).view(np.uint8).reshape(-1, 4).T.tobytes())


def _panel(scores: Scores, learned: Profiles, vocabularies: list[str]) -> dict[str, Any]:
    cell, stored = learned.cell, learned.stored
    return {
        "name": marked(f"{cell.classifier.upper()} on {cell.data.name}", reductions(scores, learned.row, cell)),
        "reach": stored["window"],
        "vocabulary": vocabularies.index(stored["words"]),
        "weights": pack_weights(unpack_theta(stored["mean"], (-1,))),
    }


def explorer_data(tables: Mapping[str, Scores]) -> dict[str, Any] | None:
    """From the first table that has any profiles."""
    for scores in tables.values():
        if found := list(profiles(scores)) if isinstance(scores.table, SentimentTable) else []:
            vocabularies = list(dict.fromkeys(learned.stored["words"] for learned in found))
            known = vocabularies[0].split(" ")
            examples = [word for word in scores.table.figure_words if word in known] or known
            space = scores[found[0].cell]["space"]
            return {
                "step": STEP,
                "colours": COLOURS,
                "tokenizer": tokenising_of(space.get("parts", [space])[0]).get("tokenizer", "unicode"),
                "vocabularies": [_deflated(words.encode()) for words in vocabularies],
                "panels": [_panel(scores, learned, vocabularies) for learned in found],
                "examples": examples[:EXAMPLES],
                "note": f"From the row {found[0].row.label} of “{scores.table.title}”. {corpus_note(scores)}",
            }
    return None
