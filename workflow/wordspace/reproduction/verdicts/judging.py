"""Find the cells that a claim names in a study's scores, and measure its differences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from wordspace import intervals
from wordspace.intervals import SIGNS, Estimate, Spread
from wordspace.reproduction.config.claims import Assertion, Cell, Claim, Difference, Interpretation
from wordspace.reproduction.measurements import Result
from wordspace.reproduction.measurements.classification import Classification
from wordspace.reproduction.papers import paper_of, published
from wordspace.reproduction.products.base import Data
from wordspace.reproduction.products.spaces import Trained, trained_parts
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.tables.base import HELD_OUT
from wordspace.reproduction.tables.kinds.scores import ScoreTable
from wordspace.reproduction.tables.kinds.sentiment import TFIDF, SentimentTable
from wordspace.reproduction.tables.kinds.simlex import FitTable
from wordspace.reproduction.tables.rows import Row
from wordspace.reproduction.verdicts.corpora import agree, corpora_of
from wordspace.reproduction.verdicts.departures import has_other_settings, reductions, what_ran
from wordspace.reproduction.verdicts.rule import FAILS, OVERSTATED, Comparison, Finding, Judgement
from wordspace.reproduction.verdicts.samples import (
    PROFILE_MEASURES,
    RatedPairs,
    SharedPairs,
    correlation_of,
    fit_pairs,
    learned_theta,
    outcomes,
    questions_of,
    runs_of,
)

Tables = Mapping[str, Scores]
EQUAL_FREQUENCY = 1.5  # the largest ratio of the counts of two words that are equally common


class FoundCell(NamedTuple):
    """A cell that a claim names, with the table, the row and the results that hold it."""

    scores: Scores
    cell: Cell  # completed, and with this one table
    row: Row | None  # the TF-IDF baseline has none
    data: Data
    results: Sequence[Result]  # of a classifier or a fit, a seed each

    @property
    def unit(self) -> str:
        is_correlation = self.data in getattr(self.scores.table, "similarity", ())
        return "θ" if self.cell.profile else "ρ" if is_correlation else "points"

    @property
    def models(self) -> list[Trained]:
        """Return the trained models behind the cell, under all of its seeds."""
        return [model for space in self.row.spaces for model in trained_parts(space)] if self.row else []

    @property
    def recipe(self) -> list[Any]:
        """Return the corpora and the settings of the cell's jobs, without names, since one job can have several."""
        models = [(model.corpus.key, model.model_dump(exclude={"name", "entry", "corpus"})) for model in self.models]
        return [*models, *(getattr(result, "settings", None) for result in self.results)]


def judge(claim: Claim, tables: Tables) -> Judgement:
    """Measure a claim's comparisons in a study's `tables`, under each of its readings."""
    findings: list[Finding] = []
    for reading in claim.readings:
        if reading.only_after_failure and not {FAILS, OVERSTATED} & {finding.verdict for finding in findings}:
            continue
        search = _Search(tables, claim, reading)
        premise = search.finding(claim.premise) if claim.premise else None
        findings.append(replace(search.finding(claim), premise=premise))
    return Judgement(claim, findings)


@dataclass(frozen=True)
class _Search:
    """Finds and compares a study's cells under one reading of a claim."""

    tables: Tables
    claim: Claim
    reading: Interpretation
    instead: tuple[str, ...] = ()  # the tables to search in the place of the claim's own

    def find(self, cell: Cell) -> FoundCell | None:
        """Return the cell from the first table that has run it with the reading's settings, or None."""
        names = self.instead or cell.tables
        if self.reading.twin:
            names = (*(f"{name}-{self.reading.twin}" for name in names), *names)
        for scores in filter(None, map(self.tables.get, names)):
            if (found := _in_table(scores, cell)) and self._ran_as_read(found):
                return found
        return None

    def _ran_as_read(self, found: FoundCell) -> bool:
        """Return whether a cell ran with the settings that the reading asks of it."""
        if self.reading.rows and found.cell.row not in self.reading.rows:
            return True
        jobs = what_ran(found.scores, [found.row] if found.row else [], found.results)
        return all(ran.ours.items() >= self.reading.settings.get(ran.kind, {}).items() for ran in jobs)

    def finding(self, assertion: Assertion) -> Finding:
        """Measure the comparisons of the claim, or of its premise."""
        comparisons = [self._compare(difference, assertion.bounds) for difference in assertion.differences()]
        return Finding(self.reading.name, comparisons)

    def _compare(self, difference: Difference, bounds: tuple[float, float]) -> Comparison:
        """Measure one difference. The comparison has no estimate unless all its cells have run and can be compared."""
        found = [self.find(cell) for cell in difference.cells]
        named = [match.cell if match else cell for match, cell in zip(found, difference.cells, strict=True)]
        theirs, rounding = _published_effect(named) if difference.published is None else (difference.published, 0.0)
        comparison = Comparison(difference.label or _description(named, self.tables), None, theirs, rounding, bounds)
        cells = list(filter(None, found))
        if len(cells) < len(found) or not _share_corpora(cells) or not (ours := self._estimate(cells)):
            return replace(comparison, unit=cells[0].unit if cells else "θ" if named[0].profile else "points")
        repeats = self._repeats(difference, cells)
        if again := self._estimate(repeats) if repeats else None:
            ours, cells = intervals.pooled(ours, again), [*cells, *repeats]
        rows = [(cell.scores, cell.row, cell.results[:1]) for cell in cells if cell.row]
        return replace(
            comparison,
            ours=ours,
            unit=cells[0].unit,
            cells=tuple(named),
            reduced=any(reductions(*row) for row in rows),
            other_settings=any(has_other_settings(*row, self.reading.settings) for row in rows),
            repeats=tuple(cell.cell for cell in cells[len(named) :]),
        )

    def _repeats(self, difference: Difference, cells: Sequence[FoundCell]) -> list[FoundCell]:
        """Find the `cells` under another seed. Return none if any has not run, or comes from the same jobs.

        A baseline that trains no vectors has no seed to change, and may be the same if the other cells are not.
        """
        search = replace(self, instead=self.claim.repeated_in)
        found = list(filter(None, map(search.find, difference.cells))) if search.instead else []
        same = [cell for cell, first in zip(found, cells, strict=False) if cell.recipe == first.recipe]
        is_new = len(same) < len(found) == len(cells) and not any(cell.models for cell in same)
        return found if is_new and _share_corpora([*cells, *found]) else []

    def _estimate(self, cells: Sequence[FoundCell]) -> Estimate | None:
        """Estimate the difference of the cells, or return None if they were not scored on the same items."""
        if cells[0].cell.profile:
            return _profile_gap(cells, self.claim.equal_frequency and len(cells) == 2)
        if cells[0].unit == "ρ":
            return _correlation_gap(cells)
        if cells[0].results:
            return intervals.mean_over_sentences([runs_of(cell.scores, cell.results) for cell in cells])
        questions = [questions_of(cell.scores, cell.data) for cell in cells]
        if any(other != questions[0] for other in questions) or _subset(cells[0]) not in questions[0].subsets:
            return None
        if not _asked(cells[0]).any():
            return None
        pairs = questions[0].pairs[_asked(cells[0])]
        share = intervals.mean_over_questions(list(map(_right, cells)), pairs, self._borrowed(cells))
        return share.times(100)

    def _lent_rows(self, score: str) -> list[tuple[frozenset[str], np.ndarray]]:
        """Return the names of the models, and the score for each seed, of each row that lends its variance."""
        lender = self.tables.get(self.claim.seed_variance_from)
        found = (self.find(Cell((lender.name,), row.id, score)) for row in lender.table.rows) if lender else ()
        seeded = (cell for cell in found if cell and cell.row and len(cell.row.spaces) > 1)
        return [(_model_names(cell), _right(cell).mean(axis=1)) for cell in seeded]

    def seed_spread(self, score: str, cells: Sequence[FoundCell] = ()) -> Spread | None:
        """Return the lending table's spread between seeds, for one row or for the difference of two `cells`.

        A concatenation rises and falls with its parts. So differences between rows that share a model are pooled apart
        from those between rows that share none.
        """
        if not (rows := self._lent_rows(score)):
            return None
        pool = [means for _, means in rows]
        if len(cells) == 2:
            related = bool(_model_names(cells[0]) & _model_names(cells[1]))
            pool = [
                first - second
                for (ours, first), (theirs, second) in combinations(rows, 2)
                if bool(ours & theirs) == related and len(first) == len(second)
            ] or [2**0.5 * means for means in pool]
        # Only pairs with no model in common give independent differences.
        freedom = (min(map(len, pool)) - 1) * max(len(frozenset().union(*dict(rows))) // 2, 1)
        return Spread(float(np.mean([means.var(ddof=1) for means in pool])), freedom)

    def _borrowed(self, cells: Sequence[FoundCell]) -> Spread | None:
        """Return the spread that the cells with one seed add. Two differences may share rows, so deviations add up."""
        once = [cell for cell in cells if cell.row and len(cell.row.spaces) == 1]
        spreads = [self.seed_spread(cells[0].cell.score, once[at : at + 2]) for at in range(0, len(once), 2)]
        known = list(filter(None, spreads))
        return known[0]._replace(variance=sum(spread.variance**0.5 for spread in known) ** 2) if known else None


def borrowed_seed_spread(claim: Claim, tables: Tables) -> Spread | None:
    """Return the spread between seeds that a claim assumes for one row's overall score, or None if it has none."""
    return _Search(tables, claim, claim.readings[0]).seed_spread("overall")


def _share_corpora(cells: Sequence[FoundCell]) -> bool:
    return agree(*(corpora_of(found.scores, found.cell.row) for found in cells))


def _model_names(found: FoundCell) -> frozenset[str]:
    return frozenset(found.row.model_names if found.row else ())


def _in_table(scores: Scores, cell: Cell) -> FoundCell | None:
    """Find a cell in one table, or return None. A study with overrides may lack any row, data or classifier."""
    table = scores.table
    try:
        cell = table.complete(cell)._replace(tables=(table.name,))
    except ValueError:
        return None
    row, data = table.row(cell.row), table.citable_scores()[cell.score]
    if not isinstance(data, Data):
        return None
    results: Sequence[Result] = ()
    if isinstance(table, SentimentTable):
        results = table.classifications(row, cell.classifier, data) if row else [table.baseline(data)]
    elif row and isinstance(table, FitTable):
        results = [table.fit(row, data)]
    elif row and isinstance(table, ScoreTable) and data in table.sentiment:
        results = table.classifications(row, data)
    return FoundCell(scores, cell, row, data, results)


def _subset(found: FoundCell) -> str:
    """Return which questions a cell is scored on: overall, semantic or syntactic."""
    return found.cell.score.rpartition("_")[2]


def _asked(found: FoundCell) -> np.ndarray:
    """Flag the questions that a cell is scored on."""
    questions = questions_of(found.scores, found.data)
    return (questions.held_out if found.cell.score.startswith(HELD_OUT) else questions.subsets)[_subset(found)]


def _right(found: FoundCell) -> np.ndarray:
    """Say for each seed and question of the cell whether the row is right."""
    assert found.row
    return outcomes(found.scores, found.row, found.data)[:, _asked(found)]


def _correlation_gap(cells: Sequence[FoundCell]) -> Estimate | None:
    """Estimate the difference of some cells that are correlations."""
    terms: list[RatedPairs | None] = []
    for scores, cell, row, data, results in cells:
        assert row
        if results:
            terms.append(fit_pairs(scores[results[0]], cell.score))
        else:
            terms.append(SharedPairs(scores, data).rated(row, held_out=cell.score.startswith(HELD_OUT)))
    return correlation_of(*filter(None, terms)) if all(terms) else None


def _profile_gap(cells: Sequence[FoundCell], equal_frequency: bool) -> Estimate | None:
    """Estimate the difference of some measures of θ. With `equal_frequency`, only equally common words count."""
    sides, counts = [], []
    for scores, cell, _, _, (result, *_) in cells:
        assert isinstance(result, Classification) and cell.profile
        theta, stored = learned_theta(scores, result), scores[result]["theta"]
        _, measure = PROFILE_MEASURES[cell.profile]
        sides.append({word: measure(theta[word]) for word in scores.table.words_of(cell) if word in theta})
        seen = zip(stored["watched"], stored.get("counts", ()), strict=False)  # earlier releases stored no counts
        counts.append({word: count for word, count in seen if word in sides[-1]})
    if equal_frequency:
        paired_off = zip(sides, equally_common(*counts), strict=True)
        sides = [{word: side[word] for word in words} for side, words in paired_off]
    if not all(sides):
        return None
    terms = [np.stack(list(side.values()), axis=1) for side in sides]
    paired = equal_frequency and terms[0].shape == terms[1].shape
    return intervals.mean_over_runs([terms[0] - terms[1]] if paired else terms, bool(cells[0].cell.word_class))


def equally_common(first: Mapping[str, int], second: Mapping[str, int]) -> tuple[list[str], list[str]]:
    """Pair off words with about the same count, and return those of the `first` side and of the `second`.

    The commonest chooses first, since it has the fewest to choose from. A word on both sides belongs to the first.
    """
    partners: dict[str, str] = {}
    for word in sorted(first, key=first.__getitem__, reverse=True):
        free = second.keys() - first.keys() - set(partners.values())
        ratios = [(max(first[word] / second[other], second[other] / first[word]), other) for other in free]
        if ratios and min(ratios)[0] <= EQUAL_FREQUENCY:
            partners[word] = min(ratios)[1]
    return list(partners), list(partners.values())


def _published_effect(cells: Sequence[Cell]) -> tuple[float | None, float]:
    """Return the effect in the papers' own tables, or None, and how far their rounding leaves it open."""
    effect = rounding = 0.0
    for sign, cell in zip(SIGNS, cells, strict=False):
        table = published(cell.tables[0])
        number = table.number(cell.row, cell.score or "overall", cell.classifier) if table else None
        if cell.profile or not table or number is None:
            return None, 0.0
        scale = 100 if "overall" in table.columns else 1  # analogies are printed as shares
        effect, rounding = effect + sign * scale * number, rounding + scale / 2 / 10**table.decimals
    return effect, rounding


def _description(cells: Sequence[Cell], tables: Tables) -> str:
    """Name a difference, as in "Table 1, semantic: DVRS-300 − SG-300". What all cells share is said once."""
    places = [_place(cell, tables) for cell in cells]
    shared = [part for part in places[0] if all(part in other for other in places[1:])]
    names = []
    for cell, place in zip(cells, places, strict=True):
        own = ", ".join(part for part in place if part not in shared)
        names.append(f"{_subject(cell, tables)} in {own}" if own else _subject(cell, tables))
    text = " − ".join(names) if len(names) < 4 else "({} − {}) − ({} − {})".format(*names)
    return f"{', '.join(shared)}: {text}" if shared else text


def _table_name(name: str) -> str:
    """Return a table's short name: "Table 7", "Table 7 (75 epochs)" for a twin that the paper lacks, or "controls"."""
    if not (paper := paper_of(name)):
        return name
    if name in paper.tables:
        return paper.tables[name].short_name
    for known, table in paper.tables.items():
        if name.startswith(f"{known}-"):
            return f"{table.short_name} ({name.removeprefix(f'{known}-').replace('-', ' ')})"
    return name.removeprefix(f"{paper.key}-").replace("-", " ")


def _place(cell: Cell, tables: Tables) -> list[str]:
    """Return the names of a cell's table, classifier, score and measure of θ, where it has them."""
    name = cell.tables[0]
    data = tables[name].table.citable_scores().get(cell.score) if name in tables else None
    plain = cell.score.removeprefix(HELD_OUT) if data and tables[name].table.kind == "scores" else cell.score
    score = ("held-out " if plain != cell.score else "") + (data.name if data and data.key == plain else plain)
    parts = [_table_name(name), cell.classifier.upper(), "" if score == "overall" else score]
    return list(filter(None, [*parts, cell.profile and PROFILE_MEASURES[cell.profile][0]]))


def _subject(cell: Cell, tables: Tables) -> str:
    """Return the label of a cell's row, or the words whose θ it measures."""
    if cell.profile:
        return cell.word_class or f"({', '.join(cell.words)})"
    rows = (tables[name].table.row(cell.row) for name in cell.tables if name in tables)
    return next((row.label for row in rows if row), "TF-IDF" if cell.row == TFIDF else cell.row)
