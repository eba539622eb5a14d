"""Stream files into a stored corpus."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wordspace.corpus.formats import FORMATS
from wordspace.corpus.sources import Sources, as_paths
from wordspace.corpus.stored import Corpus
from wordspace.corpus.storing import Storing, Tokenizer
from wordspace.corpus.summary import skipped_lines
from wordspace.data.archives import Selection
from wordspace.progress import note
from wordspace.storage.limits import as_strings, require_choice
from wordspace.storage.outputs import PathLike
from wordspace.storage.store import writing_store


def prepare(
    sources: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    format: str | None = None,
    text_field: str | Sequence[str] | None = None,
    tokenizer: Tokenizer | None = None,
    keep_case: bool = False,
    phrases: bool = False,
    phrase_threshold: float = 10.0,
    encoding: str = "utf-8",
    exclude: str | Sequence[str] | None = None,
    min_count: int = 5,
    first_bytes: int | None = None,
    name: str | None = None,
    threads: int | None = None,
) -> Corpus:
    """Tokenise files, folders or archives, and store them as a corpus.

    Args:
        sources: The text is at this path, or at this list of paths.
        output: The corpus is stored in this folder.
        format: One of the formats in `wordspace prepare --help`. By default it is read off each file.
        text_field: This field of a record, or this list of fields, holds its text.
        tokenizer: This is "unicode" (the default), "whitespace", "az" (the papers' filter), or a function from a
            paragraph to its words.
        keep_case: If this is true, words are not put in lower case.
        phrases: If this is true, common pairs of words are joined, as in new_york.
        phrase_threshold: A pair is joined if gensim's Phrases scores it above this.
        encoding: The files are in this encoding.
        exclude: Files and folders that match this glob pattern, or one in this list, are left out.
        min_count: A word that occurs less often than this stays out of the vocabulary.
        first_bytes: Only this many unpacked bytes are read. By default all are.
        name: Tables call the corpus by this name. By default they use the names of the sources.
        threads: This many cores do the work, and any number gives the same corpus. By default all do.

    Returns:
        The stored corpus.
    """
    paths = as_paths(sources)
    storing = Storing(tokenizer or "unicode", keep_case, min_count, phrases, phrase_threshold, threads, encoding)
    if format is not None:
        require_choice("format", format, FORMATS)
    found = Sources(paths, Selection(as_strings(exclude)), format, encoding, as_strings(text_field), first_bytes)
    with writing_store(Path(output), "corpus", paths) as store:
        name = name or ", ".join(path.resolve().name for path in paths)
        storing.fill(store, found.visible(storing.recorded_tokenizer), name, found.label, found.record)
    # A program that prints no summary must not lose documents in silence.
    for line in [*(f"{found.label}: {line}" for line in skipped_lines(found.no_text)), *found.losses]:
        note(line)
    return replace(Corpus.load(output), formats=dict(+found.formats), skipped=found.skipped)
