"""The claims of both papers with their verdicts, as tables."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from wordspace.report.claims.garten import garten_claims, seed_spread
from wordspace.report.claims.norlund import norlund_claims
from wordspace.report.claims.verdicts import CANNOT_TELL, CONTROL, FAILS, HOLDS, Claim, Comparison, corrected_level
from wordspace.report.notes import corpus_name, marked
from wordspace.report.scores import Scores
from wordspace.report.sheet import Sheet

NOT_RUN, NOT_GIVEN = "not run", "not given"
DECIMALS = {"points": 2, "ρ": 3, "θ": 4}


@dataclass(frozen=True)
class Audit:
    summary: Sheet  # its records are claims.csv
    details: list[Sheet]


def audit(study: Mapping[str, Scores]) -> Audit | None:
    """None for a study that tests no claim of the papers."""
    claims = garten_claims(study) + norlund_claims(study)
    if not any(comparison.ours for claim in claims for comparison in claim.comparisons):
        return None
    level = corrected_level(claims)
    corpora = "; ".join(dict.fromkeys(corpus_name(scores) for scores in study.values() if scores.of_a_paper))
    rule = [
        f"Corpora: {corpora}.",
        "A claim is a set of differences that should each be positive. It holds if every interval lies above zero, and "
        "fails if any lies below zero. Otherwise we cannot tell.",
        f"The intervals hold jointly at 95%: each is at {100 * level:.3f}%, by Bonferroni's correction for all "
        f"{sum(len(claim.comparisons) for claim in claims)} comparisons.",
        "Analogies use McNemar's test on the test questions. These share word pairs, and each model was trained "
        f"once, so a difference below the spread between training seeds means little. {seed_spread(study)}",
        "Sentiment uses a paired t-test on runs with the same split. The runs share their test sentences, so the "
        "intervals cover training, and not the choice of sentences. SimLex uses a bootstrap over the pairs.",
        "The shapes of Figure 1 use a t-interval over both the runs and the words of a class. The word classes are "
        "model-labelled, and listed in config.yaml.",
    ]
    if any(comparison.reduced for claim in claims for comparison in claim.comparisons):
        rule.append(
            '"Reduced" marks comparisons that rest on fewer epochs or runs than the paper\'s. The tables say how many.'
        )
    records = [_record(claim, comparison, level) for claim in claims for comparison in claim.comparisons]
    summary = Sheet(
        "claims",
        "Verdicts",
        pd.DataFrame(records),
        pd.DataFrame([_summary_row(claim, level) for claim in claims]),
        rule,
        text_columns=4,
    )
    return Audit(summary, [_detail(claim, level) for claim in claims])


def _source(claim: Claim) -> str:
    return f"{claim.paper}, {claim.section if claim.section == CONTROL else f'section {claim.section}'}"


def _summary_row(claim: Claim, level: float) -> dict[str, str]:
    counts = Counter(comparison.verdict(level) if comparison.ours else NOT_RUN for comparison in claim.comparisons)
    names = {HOLDS: "for", FAILS: "against", CANNOT_TELL: "unclear", NOT_RUN: NOT_RUN}
    tally = ", ".join(f"{counts[kind]} {name}" for kind, name in names.items() if counts[kind])
    if reduced := sum(comparison.reduced for comparison in claim.comparisons):
        tally += f"; {reduced} reduced"
    return {"Claim": claim.statement, "Source": _source(claim), "Verdict": claim.verdict(level), "Comparisons": tally}


def _record(claim: Claim, comparison: Comparison, level: float) -> dict[str, Any]:
    ours: tuple[Any, ...] = (comparison.ours.value, *comparison.interval(level)) if comparison.ours else (NOT_RUN,) * 3
    return {
        "paper": claim.paper,
        "section": claim.section,
        "claim": claim.statement,
        "verdict": claim.verdict(level),
        "comparison": comparison.description,
        "unit": comparison.unit,
        "paper_difference": NOT_GIVEN if comparison.theirs is None else comparison.theirs,
        **dict(zip(("difference", "low", "high"), ours, strict=True)),
        "must_exceed": comparison.bound,
        "comparison_verdict": comparison.verdict(level),
        "reduced": "yes" if comparison.reduced else "no",
    }


def _detail(claim: Claim, level: float) -> Sheet:
    shown = []
    for comparison in claim.comparisons:
        number = f"{{:+.{DECIMALS[comparison.unit]}f}}".format
        ours = interval = NOT_RUN
        if comparison.ours:
            ours, (low, high) = number(comparison.ours.value), comparison.interval(level)
            interval = f"{number(low)} to {number(high)}" if np.isfinite(low) else "unbounded"
        theirs = NOT_GIVEN if comparison.theirs is None else number(comparison.theirs)
        description = marked(comparison.description, "reduced" if comparison.reduced else "")
        cells = {f"Difference ({comparison.unit})": description, "Paper's": theirs, "Ours": ours}
        shown.append(cells | {"Interval": interval, "Verdict": comparison.verdict(level)})
    return Sheet(
        "", f"{claim.statement} ({_source(claim)}): {claim.verdict(level)}", pd.DataFrame(), pd.DataFrame(shown)
    )
