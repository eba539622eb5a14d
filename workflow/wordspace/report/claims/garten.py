"""The claims of Garten et al., as differences between rows of the tables."""

from collections.abc import Mapping

from wordspace.report.claims.verdicts import CONTROL, Claim, Comparison
from wordspace.report.departures import reductions
from wordspace.report.published import SUBSETS, published
from wordspace.report.scores import Scores
from wordspace.report.statistics import Estimate, paired_questions
from wordspace.report.tables.scores import ScoreTable, outcomes, questions_of

SMALL, LARGE, WINDOWS, CONTROLS = "garten-table1", "garten-table2", "garten-table3", "garten-controls"
PLACES = {SMALL: "Table 1", LARGE: "Table 2", WINDOWS: "Table 3", CONTROLS: "Controls"}
Term = tuple[int, str, str]  # sign, table, row


def concat(*parts: str) -> str:
    return f"Concatenate {', '.join(parts)}"


def garten_claims(study: Mapping[str, Scores]) -> list[Claim]:
    def contrast(description: str, terms: list[Term], subset: str = "overall") -> Comparison:
        theirs = [(sign, published("analogies", table, label)) for sign, table, label in terms]
        paper = (
            100 * sum(sign * row[SUBSETS.index(subset)] for sign, row in theirs)
            if all(row for _, row in theirs)
            else None
        )
        rows = [(study[table], study[table].table.row(label)) for _, table, label in terms if table in study]
        reduced = any(row and reductions(scores, row) for scores, row in rows)
        return Comparison(description, "points", paper, _measure(study, terms, subset), has_reduced_cell=reduced)

    def beats(table: str, winner: str, loser: str, subset: str = "overall") -> Comparison:
        place = PLACES[table] + ("" if subset == "overall" else f", {subset}")
        return contrast(f"{place}: {winner} − {loser}", [(1, table, winner), (-1, table, loser)], subset)

    def beats_parts(table: str, *pairs: tuple[str, str]) -> list[Comparison]:
        return [beats(table, concat(*pair), part) for pair in pairs for part in pair]

    both, sizes, best = (SMALL, LARGE), (300, 1024), concat("DVRS-300", "SG-300")
    pairs = [("DVRS-300", "SG-300"), ("DVRS-1024", "SG-1024"), ("DVRS-1024", "SG-300")]
    sg, cbow, wide_sg, wide_cbow = "SG sent win 10", "CBOW sent win 10", "SG para win 50", "CBOW para win 50"
    gains: list[Term] = [(1, SMALL, best), (-1, SMALL, "SG-300"), (-1, LARGE, best), (1, LARGE, "SG-300")]
    two_seeds = "Concatenate SG-300, two seeds"
    claims = {
        ("3.1", "Concatenation beats each of its parts"): [one for table in both for one in beats_parts(table, *pairs)],
        ("3.1", "Concatenation beats addition"): [
            beats(table, concat(*pair), f"Add {', '.join(pair)}") for table in both for pair in pairs[:2]
        ],
        ("1", "The gain is larger on the small corpus"): [
            contrast(f"Gain of {best} over SG-300: Table 1 − Table 2", gains)
        ],
        ("3.1", "On the small corpus DVRS is better at semantic questions"): [
            beats(SMALL, f"DVRS-{size}", f"SG-{size}", "semantic") for size in sizes
        ],
        ("3.1", "On the small corpus skip-gram is better at syntactic questions"): [
            beats(SMALL, f"SG-{size}", f"DVRS-{size}", "syntactic") for size in sizes
        ],
        ("3.1", "Two combined 300-dimensional spaces beat one of 1,024"): [
            beats(table, best, single) for table in both for single in pairs[1]
        ],
        ("4.1", "Wider windows hurt word2vec"): [
            beats(WINDOWS, sg, "SG sent win 50"),
            beats(WINDOWS, cbow, "CBOW sent win 50"),
        ],
        ("4.1", "A wider context helps DVRS"): [beats(WINDOWS, "DVRS para", "DVRS sent")],
        ("4.1", "The most different parts combine best"): [
            beats(WINDOWS, concat(sg, wide_cbow), concat(sg, cbow)),
            beats(WINDOWS, concat("DVRS para", sg), concat(sg, wide_cbow)),
            beats(WINDOWS, concat("DVRS para", sg), concat(sg, wide_sg)),
        ],
        ("4.1", "One model at two windows gains too"): beats_parts(
            WINDOWS, (sg, wide_sg), (cbow, wide_cbow), ("DVRS sent", "DVRS para")
        ),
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
    return [Claim("Garten", section, statement, comparisons) for (section, statement), comparisons in claims.items()]


def _measure(study: Mapping[str, Scores], terms: list[Term], subset: str) -> Estimate | None:
    differences, layouts = [], []
    for sign, table, label in terms:
        scores = study.get(table)
        if not (scores and isinstance(scores.table, ScoreTable) and scores.table.analogies):
            return None
        if not (row := scores.table.row(label)):
            return None
        questions = questions_of(scores, data := scores.table.analogies[0])
        differences.append(100 * sign * outcomes(scores, row, data).mean(axis=0)[questions.subsets[subset]])
        layouts.append(questions)
    if any(layout != layouts[0] for layout in layouts) or not len(differences[0]):
        return None
    return paired_questions(sum(differences[1:], differences[0]))


def seed_spread(study: Mapping[str, Scores]) -> str:
    """A sentence on how far accuracy moves when only the training seed changes."""
    spreads = []
    for model in ("SG-300", "DVRS-300") if CONTROLS in study else ():
        scores = study[CONTROLS]
        rows = [row for row in scores.table.rows if row.label == model or row.label.startswith(f"{model} seed")]
        shares = [found.value for row in rows if (found := _measure(study, [(1, CONTROLS, row.label)], "overall"))]
        if len(shares) > 1:
            spreads.append(f"{max(shares) - min(shares):.2f} points over {len(shares)} seeds of {model}")
    return (
        f"On the small corpus, accuracy ranges by {' and '.join(spreads)}."
        if spreads
        else "That spread has not been measured here."
    )
