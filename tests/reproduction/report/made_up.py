"""Scores for the tables of the study wiki2015: the papers' numbers, with any changes that a test asks for."""

import functools
from fnmatch import fnmatchcase

import numpy as np
from workflows import loaded

from wordspace.reproduction.measurements.classification import Classification
from wordspace.reproduction.measurements.tfidf import Tfidf
from wordspace.reproduction.measurements.theta_fit import ThetaFit
from wordspace.reproduction.papers import published
from wordspace.reproduction.products.spaces import Oracle
from wordspace.reproduction.report.paper_profiles import paper_profiles
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.tables.kinds.sentiment import SentimentTable
from wordspace.storage.packing import pack_flags, pack_theta

ITEMS, PAIRS = 2000, 1001  # the questions of a section or the sentences of a set, and the rated pairs
WORDS = {"small": 12e6, "medium": 70e6, "large": 123e6}
PLACES = (np.arange(ITEMS) + 0.5) / ITEMS
QUESTIONS = {"sections": [["capitals", ITEMS], ["gram1", ITEMS]], "development": pack_flags(np.zeros(2 * ITEMS, bool))}


@functools.cache
def tables():
    found = loaded().studies["wiki2015"].tables
    unused = ("beyond-*", "*-sweep", "*-units", "*-glove")
    return {name: table for name, table in found.items() if not any(fnmatchcase(name, one) for one in unused)}


@functools.cache
def scores(name, changes):
    """A change is a pattern, such as "glove cnn *", and the value of what matches it. The last one counts."""
    table, results = tables()[name], {}

    def value(what, usual):
        return next((own for pattern, own in reversed(changes) if fnmatchcase(what, pattern)), usual)

    def made(space):
        words = value(f"words {space.corpus.key}", WORDS[space.corpus.key])
        parts = [made(part) for part in getattr(space, "parts", ())]
        return {
            "settings": {"dim": 7} if value("settings", False) else {},
            "corpus": {"words": int(words)},
            "dim": 1,
            "parts": parts,
        }

    for result in table.results():
        if isinstance(result, Tfidf):
            results[result.key] = _runs(value("tfidf", 60), result.runs, 0.5)
            continue
        # An oracle's part may be a row of another table.
        row = next(row for one in (table, *tables().values()) for row in one.rows if _is_of(table, row, result))
        own = functools.partial(lambda what, usual, row: value(f"{row.id} {what}", usual), row=row)
        kind = _fit if isinstance(result, ThetaFit) else _classified if isinstance(result, Classification) else _scored
        results[result.key] = kind(table, row, result, own) | {"space": made(result.space)}
    jobs = {key: {"commit": "unknown", "code": "made up"} for key in results}
    return Scores(table, results, {"analogies": QUESTIONS}, {}, {key: [key] for key in results}, jobs)


def _is_of(table, row, result):
    if isinstance(table, SentimentTable):
        return result in table.classifications(row, result.classifier, result.data)
    return not isinstance(row.space, Oracle) and result.space in row.spaces and result.corpus == row.corpus


def _scored(table, row, result, value):
    if result.task == "similarity":
        return {"similarity": {"coverage": 1, "pairs": PAIRS, "spearman": 0.3}}
    theirs, flags = published(table.name) or published("garten-table1"), []
    for subset in ("semantic", "syntactic"):
        share = value(subset, 100 * (theirs.number(row.id, subset) or 0.2)) / 100
        start = value("start", 0.5 if row.id.startswith("dvrs") else 0)  # so that an oracle gains
        flags.append((PLACES - start) % 1 < share)
    covered = np.tile(value("coverage", 1) > PLACES, 2)
    return {"outcomes": {"right": pack_flags(np.concatenate(flags)), "covered": pack_flags(covered)}}


def _runs(percent, runs, positive):
    shares = percent / 100 + np.linspace(-1e-4, 1e-4, runs)
    same = {"sentences": ITEMS, "positive": positive, "right": pack_flags(percent / 100 > PLACES)}
    return {"coverage": 1, "runs": [same | {"test": share} for share in shares]}


def _classified(table, row, result, value):
    cell = f"{result.classifier} {result.data.key}"
    usual = published("norlund-table7").number(row.id.partition("@")[0], result.data.key, result.classifier)
    found = _runs(value(cell, usual or 70), result.runs, value("positive", 0.5))
    if row.update == "theta":
        plotted, window = paper_profiles("norlund-table7").theta, result.ri.window
        moves = np.array(list(plotted.values()))[:, : 2 * window] - 1
        runs = np.linspace(0.99, 1.01, result.runs)[:, None, None] * moves
        best = value("theta", 1)
        found["theta"] = {
            "window": window,
            "watched": list(plotted),
            "runs": pack_theta(1 + best * runs),
            "last": pack_theta(1 + value("last theta", best) * runs),
        }
    return found


def _fit(table, row, result, value):
    targets, noise = np.random.default_rng(1).normal(size=(2, PAIRS))

    def run(end):
        cosines = {key: rho * targets + (1 - rho**2) ** 0.5 * noise for key, rho in (("initial", 0.21), ("final", end))}
        return {"spearman": [0.21, end], "error": [0.3, 0.2], "targets": targets, **cosines}

    runs = {name: run(value(name, usual)) for name, usual in (("fitted", 0.62), ("held_out", 0.6), ("shuffled", 0.1))}
    return {"pairs": PAIRS, "covered": PAIRS, "epochs": [0, 500], "runs": runs}
