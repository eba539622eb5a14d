"""The claims of both papers with their verdicts, the rule behind them, and what a verdict alone would hide."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from wordspace.report.claims.cells import NOT_GIVEN, Cells, corrected_text, interval_text, papers_effect
from wordspace.report.claims.garten import Evidence, garten_claims
from wordspace.report.claims.norlund import norlund_claims
from wordspace.report.claims.verdicts import (
    AGAINST,
    ALIKE,
    HOLDS,
    NOT_RUN,
    SIZE_FACTOR,
    Claim,
    Reading,
    refuting_level,
)
from wordspace.report.notes import corpus_name
from wordspace.study.scores import Scores

MOST_NAMED = 3
RULE = [
    "A claim is a set of differences, each of which should be positive or, where it claims no difference, within a "
    "stated margin. A comparison is for the claim if its 95% interval lies there. It is against the claim if its "
    "interval lies wholly outside, even after Bonferroni's correction for the comparisons of that claim.",
    "A claim holds if all its comparisons are for it. It fails if one is against it, and the cells of that one were "
    "made with the paper's settings in full. Otherwise we cannot tell.",
    "Norlund et al. trained on all of Wikipedia, and less text harms some rows of their Table 7 more than others. So a "
    "claim on that table can only fail on this corpus, which does not refute it for theirs. The same goes for a claim "
    "of Garten et al. that turns on how long a sentence is.",
    "Garten et al. name no stop list, though DVRS's parent model has one. So each claim on DVRS has a verdict under "
    "both readings, and has a single verdict only if the two agree.",
    f"An effect is called larger or smaller than the paper's if its whole interval is more than {SIZE_FACTOR} times as "
    "large or as small, after allowing for the paper's rounding.",
    "Intervals for analogies cover the choice of word pairs, from which the questions are built, and the seed.",
    "Intervals for sentiment cover the test sentences and the classifier's runs, but not the seed of the word vectors "
    "or the choice of training sentences. A claim that fails names the outcome with another seed, where that has run. "
    "SimLex uses a bootstrap over the pairs.",
    "The paper's own words in Figure 1 get an interval over the runs. Our word classes get one over the runs and "
    "the words; they are model-labelled, and listed in config.yaml.",
    "A printed effect is the difference of the printed cells, so that it can be checked by eye. Intervals and verdicts "
    "use the unrounded scores, whose effects are in claims.csv.",
]


@dataclass(frozen=True)
class Audit:
    claims: list[Claim]
    rule: list[str]
    records: pd.DataFrame  # claims.csv


def audit(study: Mapping[str, Scores]) -> Audit | None:
    """None for a study that tests no claim of the papers."""
    claims = garten_claims(study) + norlund_claims(study)
    if not any(comparison.ours for claim in claims for comparison in claim.comparisons):
        return None
    corpora = "; ".join(
        dict.fromkeys(
            name for scores in study.values() if scores.of_a_paper for name in corpus_name(scores).split("; ")
        )
    )
    notes = [f"Corpora: {corpora}.", *RULE, _seed_note(study)]
    if any(comparison.reduced for claim in claims for comparison in claim.comparisons):
        notes.append(
            '"Reduced" marks comparisons that rest on fewer epochs or runs than the paper\'s. The tables say how many.'
        )
    records = [record for claim in claims for reading in claim.readings for record in _records(claim, reading)]
    return Audit(claims, notes, pd.DataFrame(records))


def _seed_note(study: Mapping[str, Scores]) -> str:
    if not (spread := Evidence(study, "english").one_training.get("overall")):
        return "Table 1 has one seed here, so the intervals for analogies leave the seed out."
    return (
        f"A row with one seed takes the variance between seeds from Table 1, where their standard deviation is "
        f"{spread.variance**0.5:.2f} points."
    )


def cautions(claim: Claim, cells: Cells | None = None) -> Iterator[str]:
    """What the verdict alone would hide."""
    for reading in claim.readings:
        under, outcomes = f" {reading.name}" if reading.name else "", reading.outcomes
        unlike = [one for one in reading.comparisons if one.size not in (None, ALIKE)]
        if unlike:
            most = max(unlike, key=lambda one: abs(one.ours.value - one.theirs))  # type: ignore[union-attr, operator]
            yield (
                f"The size differs{under}: {(cells or Cells()).effect(most)} against the paper's "
                f"{papers_effect(most)} ({most.description})."
            )
        if any(
            outcome == AGAINST and not one.faithful for outcome, one in zip(outcomes, reading.comparisons, strict=True)
        ):
            yield f"Some evidence against it{under} rests on reduced cells or other settings, and does not count."
    for one in claim.repeats[:1]:
        # The plain interval may lie wholly on the wrong side, and yet not refute.
        interval = corrected_text(one, len(claim.comparisons)) if claim.depends_on_seed else interval_text(one)
        yield (
            f"With another seed of the word vectors it {'does not fail' if claim.depends_on_seed else 'fails too'}: "
            f"{one.description} is {(cells or Cells()).effect(one)} ({interval})."
        )
    if claim.verdict == HOLDS and not all(one.faithful for one in claim.comparisons):
        yield "It rests on reduced cells or other settings than the paper's."
    contradicted = [one.description for one in claim.readings[0].comparisons if one.contradicted_by_the_paper]
    if contradicted:
        named = "; ".join(contradicted[:MOST_NAMED]) + ("; and others" if len(contradicted) > MOST_NAMED else "")
        yield f"The paper's own table does not show it for {named}."


def _records(claim: Claim, reading: Reading) -> Iterator[dict[str, Any]]:
    level = refuting_level(len(reading.comparisons))
    for comparison, outcome in zip(reading.comparisons, reading.outcomes, strict=True):
        ours: tuple[Any, ...] = (NOT_RUN,) * 5
        if comparison.ours:
            ours = (comparison.ours.value, *comparison.interval(), *comparison.interval(level))
        yield {
            "paper": claim.paper,
            "section": claim.section,
            "claim": claim.statement,
            "verdict": claim.verdict,
            "reading": reading.name or "any",
            "reading_verdict": reading.verdict,
            "comparison": comparison.description,
            "unit": comparison.unit,
            "paper_difference": NOT_GIVEN if comparison.theirs is None else comparison.theirs,
            **dict(zip(("difference", "low", "high", "corrected_low", "corrected_high"), ours, strict=True)),
            **dict(zip(("must_exceed", "must_stay_below"), map(float, comparison.bounds), strict=True)),
            "comparison_verdict": outcome,
            "size": comparison.size or "not compared",
            "reduced": "yes" if comparison.reduced else "no",
            "other_settings": "yes" if comparison.has_other_settings else "no",
        }
