"""The study in five minutes, for a referee. Every number in it is filled in from the results."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from wordspace.report.claims.cards import Card
from wordspace.report.claims.cells import Cells, interval_text, papers_effect
from wordspace.report.claims.garten import LARGE, PLACES, READINGS, SMALL, WINDOWS, Evidence
from wordspace.report.claims.norlund import FIT, SENTIMENT
from wordspace.report.claims.verdicts import CANNOT_TELL, DEPENDS, FAILS, HOLDS, NOT_RUN, Claim
from wordspace.report.corpus_effect import corpus_effect
from wordspace.report.far_cells import BOTH_UNITS, FAR, UNITS, far_cells, stacked
from wordspace.report.grid import Link, Text
from wordspace.report.published import published
from wordspace.study.scores import Scores

DETAILS, GLOVE, GLOVE_SENTIMENT = "norlund-details", "norlund-glove", "norlund-glove-sentiment"
ONE_SEED = "Concatenate DVRS sent, reseeded DVRS para (one seed)"
Study = Mapping[str, Scores]


class Point(NamedTuple):
    text: Text
    claims: Sequence[Text] = ()  # listed under it


class Section(NamedTuple):
    heading: str
    points: list[Point]

    @property
    def texts(self) -> list[Text]:
        return [text for point in self.points for text in (point.text, *point.claims)]


def account(study: Study, cards: list[Card], cells: Cells) -> list[Section]:
    def of_the_papers(verdict: str) -> list[Card]:
        return [card for card in cards if card.claim.verdict == verdict and not card.is_ours]

    def against(card: Card) -> list[str]:
        return [*_evidence_against(card.claim, cells), *card.notes]

    def failure(card: Card) -> Point:
        return _sentences(card, *[f"It {card.verdict}."] * (card.verdict != FAILS), *against(card))

    controls = [card for card in cards if card.is_ours and card.claim.verdict != CANNOT_TELL]
    sections = [
        Section("What reproduces", list(_reproduced(of_the_papers(HOLDS)))),
        Section("What does not", [failure(card) for card in of_the_papers(FAILS)]),
        Section("Is it the smaller corpus?", list(map(Point, corpus_effect(cells)))),
        Section(
            "What depends on the reading of DVRS",
            [_sentences(card, _by_reading(card), *against(card)) for card in of_the_papers(DEPENDS)],
        ),
        Section("What we cannot tell", list(_undecided(of_the_papers(CANNOT_TELL)))),
        Section(
            "What our controls add",
            [Point([card.link, " ".join([f": {card.verdict}.", *card.notes])]) for card in controls],
        ),
        Section("Details that the papers leave out", list(map(Point, _details(study, cells)))),
        Section(f"Cells more than {FAR} points from the paper's", list(map(Point, far_cells(study, cells)))),
    ]
    return [section for section in sections if section.points]


def _sentences(card: Card, *more: str) -> Point:
    return Point([card.link, " ".join([f" ({card.claim.source}).", *more])])


def _reproduced(cards: list[Card]) -> Iterator[Point]:
    """Claims with the same source and notes share a point, so that the notes are read once."""
    alike: dict[tuple[str, ...], list[Card]] = {}
    for card in cards:
        alike.setdefault((card.claim.source, *card.notes), []).append(card)
    for (source, *notes), own in alike.items():
        if notes and len(own) > 1:
            yield Point([f"{source}. On each claim below: {' '.join(notes)}"], [[card.link] for card in own])
        else:
            yield from (_sentences(card, *notes) for card in own)


def _by_reading(card: Card) -> str:
    return "; ".join(f"{reading.name}: {reading.verdict}" for reading in card.readings).capitalize() + "."


def _evidence_against(claim: Claim, cells: Cells) -> Iterator[str]:
    for reading in claim.readings:
        for one in reading.refuting[:1]:
            theirs = "" if one.theirs is None else f", and {papers_effect(one)} in the paper"
            ours = f"{cells.effect(one)} ({interval_text(one)})"
            yield f"{one.description} is {' '.join(filter(None, [ours, reading.name]))}{theirs}."


def _undecided(cards: list[Card]) -> Iterator[Point]:
    causes: dict[str, list[Text]] = {}
    for card in cards:
        if any(NOT_RUN in reading.outcomes for reading in card.claim.readings):
            cause = "Some of their cells have not run"
        elif not all(one.faithful for one in card.claim.comparisons):
            cause = "Their cells are reduced or have other settings than the paper's"
        else:
            cause = "The intervals are too wide"
        known = "".join(f" ({one.name} it {one.verdict})" for one in card.readings if one.verdict != CANNOT_TELL)
        causes.setdefault(cause, []).append([card.link, known])
    return (Point([f"{cause}:"], listed) for cause, listed in causes.items())


def _records(cells: Cells, name: str) -> pd.DataFrame:
    return cells.sheets[name].records if name in cells.sheets else pd.DataFrame()


def _table(cells: Cells, name: str, text: str) -> Link | str:
    return Link(text, cells.sheets[name].anchor) if name in cells.sheets else text


def _listed(records: pd.DataFrame, column: str, decimals: int) -> str:
    return "; ".join(
        f"{label} {value:.{decimals}f}" for label, value in zip(records.iloc[:, 0], records[column], strict=True)
    )


def _details(study: Study, cells: Cells) -> Iterator[Text]:
    for table in (SMALL, LARGE):
        found = {
            name: (one := Evidence(study, stop_words), one.find(table, "DVRS-300"))
            for stop_words, name in READINGS.items()
        }
        ours = [f"{one.points(*row, 'overall').mean() / 100:.3f} {name}" for name, (one, row) in found.items() if row]
        if len(ours) == len(READINGS):
            theirs = published("analogies", table, "DVRS-300")[0]
            scored = f"DVRS-300 scores {' and '.join(ours)}; the paper has {theirs}."
            yield ["A stop list. In ", _table(cells, table, PLACES[table]), f" {scored}"]
    if WINDOWS in cells.sheets and UNITS in cells.sheets:
        own, shared = (stacked(cells.sheets[name], ["overall"], 1).droplevel(1) for name in (WINDOWS, UNITS))
        if BOTH_UNITS in own and ONE_SEED in shared:
            yield [
                "Whether two DVRS spaces share their random vectors. Sentences joined with paragraphs score "
                f"{own[BOTH_UNITS]:.3f} with a seed each, as in Table 3, and {shared[ONE_SEED]:.3f} ",
                _table(cells, UNITS, "with one seed"),
                ".",
            ]
    if {"spearman", "paper_spearman"} <= set(fit := _records(cells, FIT)):
        before, after = fit.iloc[0], fit.iloc[1]
        yield [
            _table(cells, FIT, "The SimLex fit"),
            f" is scored on the pairs that it was fitted to. That gives {after['spearman']:.3f} (paper: "
            f"{after['paper_spearman']}), from {before['spearman']:.3f}. Held-out pairs give "
            f"{after['held_out_spearman']:.3f}, and a fit to shuffled scores {after['shuffled_spearman']:.3f}.",
        ]
    if "sst_mean" in (details := _records(cells, DETAILS)):
        theirs = published("sentiment", SENTIMENT, "mlp", "RAND", "sst")[0]
        listed = _listed(details, "sst_mean", 2)
        subject = _table(cells, DETAILS, "The MLP's details")
        yield [subject, f", which only the authors' code gives. On SST (paper: {theirs}): {listed}."]
    if "overall" in (analogies := _records(cells, GLOVE)):
        subject = _table(cells, GLOVE, "GloVe's version, settings and corpus")
        yield [subject, f". On the analogies: {_listed(analogies, 'overall', 3)}."]
    if "sst_mean" in (sentiment := _records(cells, GLOVE_SENTIMENT)):
        theirs = published("sentiment", SENTIMENT, "mlp", "GloVe", "sst")[0]
        subject = _table(cells, GLOVE_SENTIMENT, "The same with the MLP on SST")
        yield [subject, f" (paper: {theirs} for GloVe): {_listed(sentiment, 'sst_mean', 2)}."]
