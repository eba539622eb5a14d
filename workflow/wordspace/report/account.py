"""The study in five minutes, for a referee. Every number in it is filled in from the results."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import pandas as pd

from wordspace.report.claims.audit import cautions, interval_text, signed
from wordspace.report.claims.garten import LARGE, PLACES, READINGS, SMALL, WINDOWS, Evidence
from wordspace.report.claims.norlund import FIT, SENTIMENT
from wordspace.report.claims.verdicts import AGAINST, CANNOT_TELL, CONTROL, DEPENDS, FAILS, HOLDS, NOT_RUN, Claim
from wordspace.report.kinds import kind_module
from wordspace.report.published import SUBSETS, published
from wordspace.report.scores import Scores

FAR = 5  # points
DETAILS, GLOVE, GLOVE_SENTIMENT = "norlund-details", "norlund-glove", "norlund-glove-sentiment"
Study = Mapping[str, Scores]


class Section(NamedTuple):
    heading: str
    points: list[str]


def account(study: Study, claims: list[Claim]) -> list[Section]:
    def of_the_papers(verdict: str) -> list[Claim]:
        return [claim for claim in claims if claim.verdict == verdict and claim.section != CONTROL]

    controls = [claim for claim in claims if claim.section == CONTROL and claim.verdict != CANNOT_TELL]
    sections = [
        Section("What reproduces", [_sentences(claim, *cautions(claim)) for claim in of_the_papers(HOLDS)]),
        Section(
            "What does not", [_sentences(one, *_evidence_against(one), one.remark) for one in of_the_papers(FAILS)]
        ),
        Section(
            "What depends on the reading of DVRS",
            [_sentences(one, _by_reading(one), *_evidence_against(one)) for one in of_the_papers(DEPENDS)],
        ),
        Section("What we cannot tell", list(_undecided(of_the_papers(CANNOT_TELL)))),
        Section("What our controls add", [f"{claim.statement}: {claim.verdict}." for claim in controls]),
        Section("Details that the papers leave out", list(_details(study))),
        Section(f"Cells more than {FAR} points from the paper's", list(_far_cells(study))),
    ]
    return [section for section in sections if section.points]


def _sentences(claim: Claim, *more: str) -> str:
    return " ".join(filter(None, [f"{claim.statement} ({claim.source}).", *more]))


def _by_reading(claim: Claim) -> str:
    return "; ".join(f"{reading.name}: {reading.verdict}" for reading in claim.readings).capitalize() + "."


def _evidence_against(claim: Claim) -> Iterator[str]:
    for reading in claim.readings:
        against = [
            one for one, outcome in zip(reading.comparisons, reading.outcomes, strict=True) if outcome == AGAINST
        ]
        for one in against[:1]:
            assert one.ours
            theirs = "" if one.theirs is None else f", and {signed(one.theirs, one.unit)} in the paper"
            ours = f"{signed(one.ours.value, one.unit)} ({interval_text(one)})"
            yield f"{one.description} is {' '.join(filter(None, [ours, reading.name]))}{theirs}."


def _undecided(claims: list[Claim]) -> Iterator[str]:
    causes: dict[str, list[str]] = {}
    for claim in claims:
        if any(NOT_RUN in reading.outcomes for reading in claim.readings):
            cause = "Some of their cells have not run"
        elif not all(one.faithful for one in claim.comparisons):
            cause = "Their cells are reduced or have other settings than the paper's"
        else:
            cause = "The intervals are too wide"
        known = [f"{one.name} it {one.verdict}" for one in claim.readings if one.verdict != CANNOT_TELL]
        causes.setdefault(cause, []).append(claim.statement + "".join(f" ({text})" for text in known))
    return (f"{cause}: {'; '.join(statements)}." for cause, statements in causes.items())


def _records(study: Study, name: str) -> pd.DataFrame:
    return kind_module(study[name].table.kind).sheet(study[name]).records if name in study else pd.DataFrame()


def _listed(records: pd.DataFrame, column: str, decimals: int) -> str:
    return "; ".join(
        f"{label} {value:.{decimals}f}" for label, value in zip(records.iloc[:, 0], records[column], strict=True)
    )


def _details(study: Study) -> Iterator[str]:
    for table in (SMALL, LARGE):
        found = {
            name: (one := Evidence(study, stop_words), one.find(table, "DVRS-300"))
            for stop_words, name in READINGS.items()
        }
        ours = [f"{one.points(*row, 'overall').mean() / 100:.3f} {name}" for name, (one, row) in found.items() if row]
        if len(ours) == len(READINGS):
            theirs = published("analogies", table, "DVRS-300")[0]
            yield f"A stop list. In {PLACES[table]} DVRS-300 scores {' and '.join(ours)}; the paper has {theirs}."
    if {"spearman", "paper_spearman"} <= set(fit := _records(study, FIT)):
        before, after = fit.iloc[0], fit.iloc[1]
        yield (
            f"The SimLex fit is scored on the pairs that it was fitted to. That gives {after['spearman']:.3f} (paper: "
            f"{after['paper_spearman']}), from {before['spearman']:.3f}. Held-out pairs give "
            f"{after['held_out_spearman']:.3f}, and a fit to shuffled scores {after['shuffled_spearman']:.3f}."
        )
    if "sst_mean" in (details := _records(study, DETAILS)):
        theirs = published("sentiment", SENTIMENT, "mlp", "RAND", "sst")[0]
        listed = _listed(details, "sst_mean", 2)
        yield f"The MLP's details, which only the authors' code gives. On SST (paper: {theirs}): {listed}."
    if "overall" in (analogies := _records(study, GLOVE)):
        yield f"GloVe's version, settings and corpus. On the analogies: {_listed(analogies, 'overall', 3)}."
    if "sst_mean" in (sentiment := _records(study, GLOVE_SENTIMENT)):
        theirs = published("sentiment", SENTIMENT, "mlp", "GloVe", "sst")[0]
        yield f"The same with the MLP on SST (paper: {theirs} for GloVe): {_listed(sentiment, 'sst_mean', 2)}."


def _far_cells(study: Study) -> Iterator[str]:
    columns = dict.fromkeys((SMALL, LARGE, WINDOWS), (SUBSETS, 100)) | {SENTIMENT: (("pl05_mean", "sst_mean"), 1)}
    for name, (scored, scale) in columns.items():
        records = _records(study, name)
        shared = [column for column in scored if f"paper_{column}" in records]
        if not shared:
            continue
        numbers = records.set_index(list(records.columns[: 2 if name == SENTIMENT else 1])).apply(
            pd.to_numeric, errors="coerce"
        )
        gaps = (
            pd.DataFrame({column: scale * (numbers[column] - numbers[f"paper_{column}"]) for column in shared})
            .stack()
            .dropna()
        )
        if len(far := gaps[gaps.abs() > FAR]):
            furthest = far.abs().argmax()
            yield (
                f"{study[name].table.title}: {len(far)} of {len(gaps)} cells, {(far < 0).sum()} of them below. "
                f"The furthest is {', '.join(far.index[furthest])}, at {far.iloc[furthest]:+.1f}."
            )
