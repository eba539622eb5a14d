"""What every table and figure says about itself: its corpus, its engine, and where it departs from the paper."""

from collections.abc import Iterable, Sequence

from wordspace.reproduction.papers import paper_of, published
from wordspace.reproduction.products.spaces import pretraining, trained_parts
from wordspace.reproduction.report.sheet import Entry, Line, Sheet
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.tables.rows import PRETRAINED, Row
from wordspace.reproduction.verdicts.corpora import corpora_of
from wordspace.reproduction.verdicts.departures import departures, what_ran

BEYOND = "beyond"  # a table named beyond-... tests no claim, and is filed apart
NO_CORPUS = "none (existing vectors)"


def folder_of(table: str) -> str | None:
    """Return the key of the paper that a table's name starts with, or BEYOND, or else None."""
    paper = paper_of(table)
    return paper.key if paper else BEYOND if table.startswith(f"{BEYOND}-") else None


def table_sheet(scores: Scores, lines: Sequence[Line], notes: Iterable[str], *keys: str) -> Sheet:
    """Return a table's sheet, filed in its folder. `keys` are the columns of the CSV file that name a line."""
    folder = folder_of(scores.name)
    stem = f"{folder}/{scores.name.removeprefix(f'{folder}-')}" if folder else f"tables/{scores.name}"
    return Sheet(stem, scores.table.title, lines, list(notes), keys)


def corpus_name(scores: Scores, row: Row | None = None) -> str:
    """Name the texts that a row has learned from, or without `row` those of all rows."""
    rows = [row] if row else scores.table.rows
    names = list(corpora_of(scores, row.id if row else "").values())
    if not (names or all(row.is_pretrained for row in rows)):
        names.append(NO_CORPUS)
    names += [f"{PRETRAINED} {text}" for row in rows for text in pretraining(row.space)]
    return "; ".join(dict.fromkeys(names))


def corpus_note(scores: Scores) -> str:
    """Return the note that names a table's corpora, and the paper's."""
    theirs = published(scores.name)
    return f"Corpus: {corpus_name(scores)}." + (f" The paper used {theirs.corpus}." if theirs else "")


def engines(scores: Scores, rows: Sequence[Row]) -> str:
    """Name the word2vec engines that trained the models of some `rows`, or return "none"."""
    parts = (part for row in rows for part in trained_parts(row.space))
    unrecorded = {"fasttext": "gensim"}  # in scores from when it had no other engine
    used = {scores.made(part)["settings"].get("engine", unrecorded.get(part.model)) for part in parts}
    return " and ".join(sorted(filter(None, used))) or "none"


def marked(text: str, mark: str) -> str:
    """Return the text, followed by any `mark` in square brackets."""
    return f"{text} [{mark}]" if mark else text


def label_entry(key: str, heading: str, label: str, reduced: str) -> Entry:
    """Return the entry that names a row. `reduced` says how it falls short of the paper's epochs or runs."""
    return Entry(key, label, heading, aside=f"[{reduced}]" if reduced else "")


def corpus_entry(scores: Scores, row: Row | None) -> Entry:
    """Return the entry that names a row's corpus. It is printed only if the table's rows have different ones."""
    several = len({other.corpus.key for other in scores.table.rows}) > 1
    return Entry("", corpus_name(scores, row) if row else "none", "Corpus" if several else "")


def origin_entries(scores: Scores, row: Row | None, reduced: str) -> list[Entry]:
    """Return a row's last columns in the CSV file, which say there what the notes say on a page."""
    engine, corpus = (engines(scores, [row]), corpus_name(scores, row)) if row else ("none", "none")
    entries = [Entry("engine", engine), Entry("corpus", corpus)]
    return [*entries, Entry("reduced", reduced or "no")] if paper_of(scores.name) else entries


def standard_notes(scores: Scores) -> list[str]:
    """Return the notes that every kind of table has, starting with that on its corpus."""
    rows, notes = scores.table.rows, [corpus_note(scores)]
    if any(row.is_pretrained for row in rows):
        notes.append(f"A row marked {PRETRAINED} has learned from other text, and is never marked as the best.")
    if (engine := engines(scores, rows)) != "none":
        notes.append(f"word2vec engine: {engine}.")
    if paper := paper_of(scores.name):
        notes.append(departures(scores, rows, scores.table.results()))
        for ran in what_ran(scores, rows):
            notes += [texts.get(ran.ours[key], "") for key, texts in paper.open_settings.get(ran.kind, {}).items()]
    if theirs := published(scores.name):
        notes.append(theirs.remark)
    return list(filter(None, dict.fromkeys(notes)))
