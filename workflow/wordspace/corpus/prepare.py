"""Stream files into a stored corpus."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wordspace.corpus.formats import FORMATS
from wordspace.corpus.sources import Reader, as_paths, source_files
from wordspace.corpus.stored import Corpus
from wordspace.corpus.storing import Storing, check_choice, tokenizer_info
from wordspace.corpus.tokenizers import TOKENIZERS
from wordspace.data.archives import Selection
from wordspace.storage.outputs import PathLike
from wordspace.storage.store import writing_store


def prepare(
    sources: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    format: str | None = None,
    text_field: str | Sequence[str] | None = None,
    tokenizer: str | None = None,
    keep_case: bool = False,
    phrases: bool = False,
    phrase_threshold: float = 10.0,
    encoding: str = "utf-8",
    exclude: str | Sequence[str] | None = None,
    min_count: int = 5,
    first_bytes: int | None = None,
    name: str | None = None,
) -> Corpus:
    """Tokenise files, folders or archives, and store them as a corpus in the folder `output`.

    `format` is "text", "jsonl", "csv", "parquet", "wikipedia" or "wikiextractor", and by default is read off each file.
    `text_field` names the field or fields of a record that hold its text. `tokenizer` is "unicode", "whitespace" or
    "az", the papers' filter. `phrases` joins the pairs of words that gensim's Phrases scores above `phrase_threshold`.
    `first_bytes` reads only that many unpacked bytes. `name` is how tables refer to the corpus.
    """
    paths, storing = as_paths(sources), Storing(min_count, phrases, phrase_threshold)
    check_choice("format", format, FORMATS)
    check_choice("tokenizer", tokenizer, TOKENIZERS)
    fields = [text_field] if isinstance(text_field, str | int) else text_field or []
    files, reader = source_files(paths), Reader(format, tokenizer, encoding, list(map(str, fields)), first_bytes)
    selection = Selection([exclude] if isinstance(exclude, str) else exclude or [])
    with writing_store(Path(output), "corpus", paths) as store:
        sizes = storing.fill(store, reader.tokens(files, keep_case, selection), ", ".join(map(str, paths)))
        name = name or ", ".join(path.resolve().name for path in paths)
        store.info = {"name": name, **sizes, **tokenizer_info(reader.tokenizer, keep_case)}
    return replace(Corpus.load(output), skipped=selection.skipped)
