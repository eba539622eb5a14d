"""The claims of Norlund et al. on the SimLex fit and on sentiment."""

from collections.abc import Mapping, Sequence
from itertools import combinations, product
from math import inf
from typing import NamedTuple

from wordspace.report.claims.shapes import shape_claims
from wordspace.report.claims.verdicts import CONTROL, Cited, Claim, Comparison, Reading
from wordspace.report.departures import has_other_settings, reductions
from wordspace.report.published import published
from wordspace.report.statistics import Runs, accuracy_gap, correlation_gap
from wordspace.report.tables.sentiment import TFIDF, SentimentTable, runs_of
from wordspace.report.tables.simlex import STATES, FitTable, column_of
from wordspace.study.entries import Classifier
from wordspace.study.scores import Scores

FIT, SENTIMENT, CONTROLS = "norlund-table2", "norlund-table7", "norlund-controls"
OTHER_SEED = ("norlund-seed-mlp", "norlund-seed-cnn")
CLASSIFIERS: tuple[Classifier, ...] = ("mlp", "cnn")
DATASETS = ("pl05", "sst")
TRAINED = ("RI", "SGD-RI", "PAR-RI", "SGNS", "GloVe")
# A claim of no difference needs a margin. Both come from the paper.
EQUIVALENT = 3.0  # its table's largest gap between two embeddings, rounded up; it calls these gaps very small
NO_HELP = 0.8  # the gain from updating SGNS vectors, with which it contrasts SGD-RI
CORPUS = "The paper's vectors come from all of Wikipedia, so a smaller corpus tests this claim only in part."
IMPROVES = "PAR-RI improves on RI for sentiment"
REMARKS = {IMPROVES: "PAR-RI also has the wider window."}
Study = Mapping[str, Scores]


class _Cell(NamedTuple):
    runs: Runs
    cited: Cited
    reduced: bool = False
    other_settings: bool = False


def norlund_claims(study: Study) -> list[Claim]:
    before, after = published("simlex", FIT, "spearman")
    fit = {
        ("6", "Fitting θ raises the SimLex correlation, on the pairs that it is fitted to"): _fit_gap(
            study, "Fitted pairs: after − before", ("fitted", "final"), ("fitted", "initial"), after - before
        ),
        (CONTROL, "The SimLex gain carries over to held-out pairs"): _fit_gap(
            study, "Held-out pairs: after − before", ("held_out", "final"), ("held_out", "initial")
        ),
        (CONTROL, "The fit reaches more on the real scores than on shuffled ones"): _fit_gap(
            study, "After the fit: real − shuffled scores", ("fitted", "final"), ("shuffled", "final")
        ),
    }
    claims = [Claim("Norlund", *key, [Reading("", [comparison])]) for key, comparison in fit.items()]
    first, again = (
        _sentiment_comparisons([study[name] for name in names if name in study])
        for names in ((SENTIMENT, CONTROLS), OTHER_SEED)
    )
    for key, comparisons in first.items():
        section, statement = key
        remark = " ".join(filter(None, [REMARKS.get(statement), CORPUS * (section != CONTROL)]))
        readings, other_seed = [Reading("", comparisons)], Reading("", again[key])
        claims.append(Claim("Norlund", *key, readings, remark, depends_on_corpus=True, other_seed=other_seed))
    return claims + shape_claims(study.get(SENTIMENT))


def _sentiment_comparisons(tables: Sequence[Scores]) -> dict[tuple[str, str], list[Comparison]]:
    def beats(
        winners: Sequence[str],
        losers: Sequence[str],
        classifiers: Sequence[Classifier] = CLASSIFIERS,
        bounds: tuple[float, float] = (0.0, inf),
    ) -> list[Comparison]:
        cases = product(classifiers, DATASETS, winners, losers)
        return [_accuracy_gap(tables, *case, bounds) for case in cases if case[2] != case[3]]

    alike = [
        one
        for first, second in combinations(TRAINED, 2)
        for one in beats([first], [second], bounds=(-EQUIVALENT, EQUIVALENT))
    ]
    return {
        ("7", "Every embedding beats RAND"): beats(TRAINED, ["RAND"]),
        ("9", f"The embeddings are more or less equivalent (within {EQUIVALENT:g} points)"): alike,
        ("7", "PAR-RI is best for the MLP"): beats(["PAR-RI"], TRAINED, ["mlp"]),
        ("7", "SGNS is best for the CNN"): beats(["SGNS"], TRAINED, ["cnn"]),
        ("7", "GloVe trails SGNS and PAR-RI, and with the MLP also SGD-RI"): [
            *beats(["SGNS", "PAR-RI"], ["GloVe"]),
            *beats(["SGD-RI"], ["GloVe"], ["mlp"]),
        ],
        ("7", "SGD-RI helps the MLP"): beats(["SGD-RI"], ["RI"], ["mlp"]),
        ("7", f"SGD-RI does not help the CNN (by {NO_HELP} points or more)"): beats(
            ["SGD-RI"], ["RI"], ["cnn"], (-inf, NO_HELP)
        ),
        ("8", IMPROVES): beats(["PAR-RI"], ["RI"]),
        (CONTROL, "PAR-RI beats RI at an equal window"): beats(["PAR-RI k=2"], ["RI"]) + beats(["PAR-RI"], ["RI k=10"]),
        (CONTROL, "θ beats one learned scalar for each word"): beats(["PAR-RI"], ["Scalar k=10"]),
        (CONTROL, "PAR-RI beats TF-IDF with a linear classifier"): beats(["PAR-RI"], [TFIDF[0]]),
    }


def _fit_gap(
    study: Study, description: str, first: tuple[str, str], second: tuple[str, str], theirs: float | None = None
) -> Comparison:
    if not ((scores := study.get(FIT)) and type(scores.table) is FitTable):
        return Comparison(description, "ρ", theirs, None)
    fit = scores.table.results()[0]
    runs = scores[fit]["runs"]
    return Comparison(
        description,
        "ρ",
        theirs,
        correlation_gap(*((runs[run][state], runs[run]["targets"]) for run, state in (first, second))),
        rounding=0.01,
        cells=tuple(Cited(FIT, (STATES[state],), column_of(run, "spearman")) for run, state in (first, second)),
        has_other_settings=has_other_settings(scores, scores.table.rows[0], fit),
    )


def _cell(tables: Sequence[Scores], label: str, classifier: Classifier, key: str) -> _Cell | None:
    for scores in tables:
        table, column = scores.table, f"{key}_mean"
        for data in (data for data in table.present if data.key == key) if isinstance(table, SentimentTable) else ():
            if label == TFIDF[0] and table.tfidf:
                return _Cell(runs_of(scores, [table.baseline(data)]), Cited(scores.name, TFIDF, column))
            if (row := table.row(label)) and classifier in table.classifiers:
                cells = table.cells(row, classifier, data)
                faults = bool(reductions(scores, row, cells[0])), has_other_settings(scores, row, cells[0])
                return _Cell(runs_of(scores, cells), Cited(scores.name, (label, classifier.upper()), column), *faults)
    return None


def _accuracy_gap(
    tables: Sequence[Scores], classifier: Classifier, data: str, winner: str, loser: str, bounds: tuple[float, float]
) -> Comparison:
    printed = [published("sentiment", SENTIMENT, classifier, label, data) for label in (winner, loser)]
    theirs = printed[0][0] - printed[1][0] if all(printed) else None
    description = f"{classifier.upper()} on {data.upper()}: {winner} − {loser}"
    first, second = (_cell(tables, label, classifier, data) for label in (winner, loser))
    if not (first and second):
        return Comparison(description, "points", theirs, None, bounds)
    return Comparison(
        description,
        "points",
        theirs,
        accuracy_gap(first.runs, second.runs),
        bounds,
        rounding=0.01,
        cells=(first.cited, second.cited),
        has_reduced_cell=first.reduced or second.reduced,
        has_other_settings=first.other_settings or second.other_settings,
    )
