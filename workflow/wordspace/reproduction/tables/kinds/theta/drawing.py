"""The forms of theta on held-out pairs, each beside theta = 1."""

from itertools import product

import numpy as np

from wordspace.intervals import correlation_gap
from wordspace.reproduction.report.notes import corpus_name, standard_notes, table_sheet
from wordspace.reproduction.report.sheet import CORRELATION, Entry, Line, Sheet, measured, signed
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.tables.kinds.scores.drawing import sampled
from wordspace.reproduction.tables.kinds.theta import FormsTable
from wordspace.reproduction.verdicts.rule import refuting_level
from wordspace.reproduction.verdicts.samples import pair_words


def sheet(scores: Scores[FormsTable]) -> Sheet:
    """Return the table, with a line for each row, set of pairs and form of θ."""
    table, lines = scores.table, []
    level = refuting_level(sum(len(scores[fit]["forms"]) - 1 for fit in table.results()))
    for row, data in product(table.rows, table.similarity):
        fit = scores[table.fit(row, data)]
        ratings, words = np.array(fit["targets"]), pair_words(fit)
        forms = {form: (np.array([cosines]), ratings) for form, cosines in fit["forms"].items()}
        plain = next(iter(forms.values()))
        for form, pairs in forms.items():
            found, gain = correlation_gap([pairs], words), correlation_gap([pairs, plain], words)
            margin = 0.0 if np.array_equal(pairs[0], plain[0]) else min(gain.margin(level), 2.0)
            # As the difference of the printed correlations, which a reader can check.
            printed = round(found.value, 3) - round(found.value - gain.value, 3)
            entries = [
                Entry("contexts", row.label, "Contexts"),
                Entry("data", data.key),
                Entry("", data.name, "Pairs"),
                Entry("theta", form, "θ"),
                measured("spearman", "Held-out ρ", found, CORRELATION, 3, score="held_out"),
                Entry("", signed(printed, 3), "Gain over θ = 1", 3, aside=f"± {margin:.3f}"),
                Entry("gain", gain.value),
                Entry("margin", margin),
                Entry("coverage", len(ratings) / fit["pairs"], "Coverage", 3),
                Entry("corpus", corpus_name(scores, row)),
            ]
            lines.append(Line(entries, row, f"{data.name}, {form}", group=f"{row.id} {data.key}"))
    method = (
        f"Each pair is scored by the one of {table.simlex.folds} folds that held it out, though its words "
        "may be in fitted pairs. The bell is a Gaussian whose deviation is a third of the window. A shrunk θ loses "
        "that share of its distance from the shared θ after each epoch. Brackets hold the 95% interval over "
        f"{sampled(fit)}. So do the gains' margins, which hold jointly at 95%."
    )
    return table_sheet(scores, lines, [*standard_notes(scores), method], "contexts", "data", "theta")


def exhibits(scores: Scores[FormsTable], sheet: Sheet) -> list:
    """Return nothing, since this kind of table has no figures."""
    return []
