"""The claims of Garten et al., as differences between rows of the tables, under both readings of DVRS."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from wordspace.report.claims.verdicts import CONTROL, Cited, Claim, Comparison, Reading
from wordspace.report.departures import has_other_settings, reductions, stop_lists
from wordspace.report.published import AS_WRITTEN, SUBSETS, published
from wordspace.report.statistics import Spread, mean_over_questions
from wordspace.report.tables.scores import Scored, ScoreTable, outcomes, questions_of
from wordspace.study.rows import Row
from wordspace.study.scores import Scores

SMALL, LARGE, WINDOWS, CONTROLS = "garten-table1", "garten-table2", "garten-table3", "garten-controls"
PLACES = {SMALL: "Table 1", LARGE: "Table 2", WINDOWS: "Table 3", CONTROLS: "Controls"}
READINGS = {"english": "with a stop list", "none": "as written"}  # by DVRS's `stop_words`
Term = tuple[int, str, str]  # sign, table, row
SENTENCES = (
    "The paper's sentence and paragraph rows differ by 0.4 points at most, so its two corpora may have been nearly "
    "the same. Ours are not, so a difference between the two units here cannot test the paper's."
)
ON_SENTENCES = {
    "Wider windows hurt word2vec": "Our sentences cut a window of 50 short. The paper's may have been far longer, as "
    "its rows for sentences and for paragraphs score alike.",
    "A wider context helps DVRS slightly": SENTENCES,
    "DVRS at two windows gains too": SENTENCES,
}
REMARKS = {
    **ON_SENTENCES,
    "The gain is larger on the small corpus": "It depends on the ratio of the corpora's sizes, 10 in the paper.",
    **dict.fromkeys(
        (f"On the {size} corpus the oracle beats the concatenation" for size in ("small", "large")),
        "The paper takes the oracle for an ideal combination. It is no upper bound: a concatenation can be right where "
        "both parts are wrong.",
    ),
}


def concat(*parts: str) -> str:
    return f"Concatenate {', '.join(parts)}"


@dataclass(frozen=True)
class Evidence:
    """A study's tables under one reading. A row is found by the stop list that it ran with, in either twin table."""

    study: Mapping[str, Scores]
    stop_words: str

    def find(self, table: str, label: str) -> tuple[Scored, Row] | None:
        names = (table + AS_WRITTEN, table) if self.stop_words == "none" else (table, table + AS_WRITTEN)
        for scores in filter(None, map(self.study.get, names)):
            row = scores.table.row(label) if isinstance(scores.table, ScoreTable) and scores.table.analogies else None
            if row and stop_lists(scores, [row]) <= {self.stop_words}:
                return scores, row
        return None

    def points(self, scores: Scored, row: Row, subset: str) -> NDArray:
        """As (seed, question)."""
        data = scores.table.analogies[0]
        return 100.0 * outcomes(scores, row, data)[:, questions_of(scores, data).subsets[subset]]

    @cached_property
    def one_training(self) -> dict[str, Spread]:
        """For each subset, the mean variance between seeds in Table 1. It stands in for rows that have one seed."""
        found = (self.find(SMALL, label) for label in published("rows", SMALL))
        seeded = [one for one in found if one and len(one[1].spaces) > 1]
        return {
            subset: Spread(
                float(np.mean([self.points(*one, subset).mean(axis=1).var(ddof=1) for one in seeded])),
                min(len(row.spaces) for _, row in seeded) - 1,
            )
            for subset in (questions_of(seeded[0][0], seeded[0][0].table.analogies[0]).scored if seeded else ())
        }

    def contrast(self, description: str, terms: list[Term], subset: str = "overall") -> Comparison:
        printed = [published("analogies", table, label) for _, table, label in terms]
        theirs, rounding = None, 0.0
        if all(printed):
            theirs = 100 * sum(term[0] * row[SUBSETS.index(subset)] for term, row in zip(terms, printed, strict=True))
            rounding = sum(50 / 10 ** published("decimals", table) for _, table, _ in terms)
        found = [one for _, table, label in terms if (one := self.find(table, label))]
        asked = [questions_of(scores, scores.table.analogies[0]) for scores, _ in found]
        if len(found) < len(terms) or any(one != asked[0] for one in asked) or subset not in asked[0].scored:
            return Comparison(description, "points", theirs, None)
        signed = [term[0] * self.points(*one, subset) for term, one in zip(terms, found, strict=True)]
        return Comparison(
            description,
            "points",
            theirs,
            mean_over_questions(signed, asked[0].pairs[asked[0].subsets[subset]], self.one_training.get(subset)),
            rounding=rounding,
            cells=tuple(Cited(scores.name, (row.label,), subset) for scores, row in found),
            has_reduced_cell=any(reductions(*one) for one in found),
            has_other_settings=any(has_other_settings(*one) for one in found),
        )

    def beats(self, table: str, winner: str, loser: str, subset: str = "overall") -> Comparison:
        place = PLACES[table] + ("" if subset == "overall" else f", {subset}")
        return self.contrast(f"{place}: {winner} − {loser}", [(1, table, winner), (-1, table, loser)], subset)

    def beats_parts(self, table: str, *pairs: tuple[str, str]) -> list[Comparison]:
        return [self.beats(table, concat(*pair), part) for pair in pairs for part in pair]


def _comparisons(evidence: Evidence) -> dict[tuple[str, str], list[Comparison]]:
    beats, beats_parts, contrast = evidence.beats, evidence.beats_parts, evidence.contrast
    sizes, best, two_seeds = (300, 1024), concat("DVRS-300", "SG-300"), "Concatenate SG-300, two seeds"
    pairs = [("DVRS-300", "SG-300"), ("DVRS-1024", "SG-1024"), ("DVRS-1024", "SG-300")]
    sg, cbow, wide_sg, wide_cbow = "SG sent win 10", "CBOW sent win 10", "SG para win 50", "CBOW para win 50"
    gains: list[Term] = [(1, SMALL, best), (-1, SMALL, "SG-300"), (-1, LARGE, best), (1, LARGE, "SG-300")]
    claims: dict[tuple[str, str], list[Comparison]] = {}
    for table, place in ((SMALL, "On the small corpus"), (LARGE, "On the large corpus")):
        claims |= {
            ("3.1", f"{place} concatenation beats each of its parts"): beats_parts(table, *pairs),
            ("3.1" if table == SMALL else PLACES[table], f"{place} concatenation beats addition"): [
                beats(table, concat(*pair), f"Add {', '.join(pair)}") for pair in pairs[:2]
            ],
            ("3.1", f"{place} skip-gram is the best single model"): [
                beats(table, "SG-300", f"DVRS-{size}") for size in sizes
            ],
            (PLACES[table], f"{place} two combined 300-dimensional spaces beat one of 1,024"): [
                beats(table, best, single) for single in pairs[1]
            ],
            ("3.1" if table == SMALL else PLACES[table], f"{place} the oracle beats the concatenation"): [
                beats(table, f"Oracle {', '.join(pairs[2])}", concat(*pairs[2]))
            ],
        }
    return claims | {
        ("3.1", "On the small corpus DVRS is better at semantic questions"): [
            beats(SMALL, *pair, "semantic") for pair in pairs
        ],
        ("3.1", "On the small corpus skip-gram is better at syntactic questions"): [
            beats(SMALL, skipgram, dvrs, "syntactic") for dvrs, skipgram in pairs
        ],
        ("1", "The gain is larger on the small corpus"): [
            contrast(f"Gain of {best} over SG-300: Table 1 − Table 2", gains)
        ],
        ("4.1", "Wider windows hurt word2vec"): [
            beats(WINDOWS, sg, "SG sent win 50"),
            beats(WINDOWS, cbow, "CBOW sent win 50"),
        ],
        ("4.1", "A wider context helps DVRS slightly"): [beats(WINDOWS, "DVRS para", "DVRS sent")],
        ("4.1", "The most different parts combine best, if marginally"): [
            beats(WINDOWS, concat(sg, wide_cbow), concat(sg, cbow)),
            beats(WINDOWS, concat("DVRS para", sg), concat(sg, wide_cbow)),
            beats(WINDOWS, concat("DVRS para", sg), concat(sg, wide_sg)),
        ],
        ("4.1", "word2vec at two windows gains too"): beats_parts(WINDOWS, (sg, wide_sg), (cbow, wide_cbow)),
        ("4.1", "DVRS at two windows gains too"): beats_parts(WINDOWS, ("DVRS sent", "DVRS para")),
        (CONTROL, "One model gains from being concatenated with another seed of itself"): [
            beats(CONTROLS, f"Concatenate {model}, two seeds", model) for model in pairs[0]
        ],
        (CONTROL, "Two different models gain more than two seeds of one"): [
            contrast(f"Small corpus: {best} − {two_seeds}", [(1, SMALL, best), (-1, CONTROLS, two_seeds)])
        ],
        (CONTROL, "DVRS needs both its context and its order vectors"): [
            beats(CONTROLS, "DVRS-300", f"DVRS-300 {part} only") for part in ("context", "order")
        ],
    }


def garten_claims(study: Mapping[str, Scores]) -> list[Claim]:
    by_reading = {name: _comparisons(Evidence(study, stop_words)) for stop_words, name in READINGS.items()}
    claims = []
    for (section, statement), comparisons in next(iter(by_reading.values())).items():
        readings = [Reading(name, found[section, statement]) for name, found in by_reading.items()]
        if not any("DVRS" in comparison.description for comparison in comparisons):
            readings = [Reading("", comparisons)]
        claims.append(
            Claim("Garten", section, statement, readings, REMARKS.get(statement, ""), statement in ON_SENTENCES)
        )
    return claims
