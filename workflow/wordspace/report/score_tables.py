"""Tables of analogy and similarity scores, such as Garten's three."""

from typing import Any

from wordspace.report.notes import marked, origin_columns, reductions, standard_notes
from wordspace.report.published import SUBSETS, published
from wordspace.report.scores import Entry, Scores
from wordspace.report.table import Table

NOT_IN_PAPER = "not in the paper"


def score_table(scores: Scores) -> Table:
    records, shown = [], []
    for row in scores.rows:
        record: dict[str, Any] = {"model": row["label"], "size": scores.size(row)}
        cells = {"Model": marked(row["label"], reductions(scores, row)), "Size": scores.size(row)}
        if scores.questions:
            _add_analogies(scores, row, record, cells)
        for data in scores.table["similarity"]:
            found = scores.similarity(row, data)
            record |= {f"{data}_{key}": found[key] if found else "not applicable" for key in ("spearman", "coverage")}
            cells[f"{scores.data_name(data)} ρ (coverage)"] = (
                f"{found['spearman']:.3f} ({found['coverage']:.3f})" if found else "not applicable"
            )
        records.append(record | origin_columns(scores, row))
        shown.append(cells)
    notes = standard_notes(scores)
    if scores.questions:
        notes.insert(
            1,
            f"Accuracy by 3CosAdd on {scores.subsets['overall'].sum():,} {scores.table.get('split', 'test')} questions "
            f"({scores.data_name(scores.table['analogies'])}). A question with an unknown word is wrong; "
            'the column "Covered only" leaves such questions out.',
        )
    return Table(scores.stem, scores.table["title"], records, shown, notes)


def scored_subsets(scores: Scores) -> tuple[str, ...]:
    """Semantic and syntactic scores make sense only for a file with both kinds of section."""
    return SUBSETS if all(questions.any() for questions in scores.subsets.values()) else SUBSETS[:1]


def _add_analogies(scores: Scores, row: Entry, record: dict[str, Any], cells: dict[str, str]) -> None:
    right, covered = scores.outcomes(row), scores.outcomes(row, "covered") & scores.subsets["overall"]
    paper = published("analogies", scores.name)
    theirs = dict(zip(SUBSETS, (paper or {}).get(row["label"], ()), strict=False))
    for subset in scored_subsets(scores):
        record[subset] = float(right[scores.subsets[subset]].mean())
        cells[subset.capitalize()] = f"{record[subset]:.3f}"
        if paper:
            decimals = published("decimals", scores.name)
            cells[f"Paper's {subset}"] = f"{theirs[subset]:.{decimals}f}" if theirs else NOT_IN_PAPER
    record["coverage"] = float(covered[scores.subsets["overall"]].mean())
    record["accuracy_covered"] = float(right[covered].sum() / max(covered.sum(), 1))
    record["questions"] = int(scores.subsets["overall"].sum())
    cells |= {"Coverage": f"{record['coverage']:.3f}", "Covered only": f"{record['accuracy_covered']:.3f}"}
    if paper:
        record |= {f"paper_{subset}": theirs.get(subset, NOT_IN_PAPER) for subset in SUBSETS}


def section_records(scores: Scores) -> list[dict[str, Any]]:
    chosen = {
        str(name): scores.subsets["overall"] & (scores.sections == name) for name in dict.fromkeys(scores.sections)
    }
    records = []
    for row in scores.rows:
        right, covered = scores.outcomes(row), scores.outcomes(row, "covered")
        for section, questions in chosen.items():
            if questions.any():
                shares = {"accuracy": float(right[questions].mean()), "coverage": float(covered[questions].mean())}
                records.append({"model": row["label"], "section": section, **shares, "questions": int(questions.sum())})
    return records
