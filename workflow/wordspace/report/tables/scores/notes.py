"""The notes under a table of scores."""

from wordspace.report.notes import standard_notes
from wordspace.report.questions import Questions
from wordspace.report.tables.scores.measures import SAMPLED, outcomes, questions_of, similarity_scores
from wordspace.report.tables.scores.table import Scored, has_vectors
from wordspace.study.products import Data
from wordspace.study.spaces import Edited

STRING_EDIT = (
    "A string edit gives c the change of ending or beginning that turns a into b. Where that makes no other word of "
    "the vocabulary, the row's vectors answer."
)


def table_notes(scores: Scored, seeds: list[int]) -> list[str]:
    table, notes = scores.table, standard_notes(scores)
    if table.analogies:
        asked = " and ".join(
            f"{questions_of(scores, data).subsets['overall'].sum():,} {table.split} questions ({data.name})"
            for data in table.analogies
        )
        covered = "" if table.is_narrow else '; the column "Covered only" leaves such questions out'
        notes.insert(1, f"Accuracy by 3CosAdd on {asked}. A question with an unknown word is wrong{covered}.")
        if not table.held_out:
            notes.insert(2, f"The 95% interval is that of the overall accuracy, {SAMPLED}.")
    if table.held_out:
        questions = {data.name: questions_of(scores, data) for data in table.analogies}
        notes.append(_held_out_note(questions, bool(table.similarity)))
    if table.sentiment:
        notes.append(_sentiment_note(table.sentiment, table.runs))
    if table.is_narrow:
        notes.append(_coverage_note(scores))
    if any(isinstance(row.space, Edited) for row in table.rows):
        notes.append(STRING_EDIT)
    if seeds:
        counts = " or ".join(map(str, seeds))
        notes.append(f"± gives the 95% interval of the mean over {counts} training seeds alone, on this very test set.")
    return notes


def _coverage_note(scores: Scored) -> str:
    """For a table that has no columns for it."""
    table, shares = scores.table, dict[str, list[float]]()
    for row in table.rows:
        for data in table.analogies:
            asked = questions_of(scores, data).subsets["overall"]
            shares.setdefault(data.name, []).append(outcomes(scores, row, data, "covered")[:, asked].mean())
        for data in table.similarity if has_vectors(row) else ():
            shares.setdefault(data.name, []).append(similarity_scores(scores, row, data)["coverage"].mean())
    spans = {name: " to ".join(dict.fromkeys(f"{end(own):.3f}" for end in (min, max))) for name, own in shares.items()}
    listed = "; ".join(f"{name} {span}" for name, span in spans.items())
    unknown = " A correlation leaves out the pairs with an unknown word." * bool(table.similarity)
    return f"Coverage: {listed}.{unknown} The CSV file has each row's size and coverage."


def _held_out_note(questions: dict[str, Questions], has_similarity: bool) -> str:
    """`questions` is by the name of their set."""
    sentences = ["A checksum of their two words sets half of all word pairs apart as held out."]
    if counts := " and ".join(f"{own.held_out['overall'].sum():,} ({name})" for name, own in questions.items()):
        sentences.append(
            f"A question of either split is held out if both of its pairs are: {counts}. "
            "Their brackets hold the 95% interval over the word pairs, and over the seeds of a row that has several."
        )
    return " ".join(sentences + ["The brackets after ρ hold that of the pairs that are held out."] * has_similarity)


def _sentiment_note(data: tuple[Data, ...], runs: int) -> str:
    return (
        f"{' and '.join(one.name for one in data)}: the test accuracy of the MLP over the fixed vectors, as the mean "
        f"of {runs} runs, with its 95% interval over the test sentences and the runs, or the seeds of a row that has "
        "several."
    )
