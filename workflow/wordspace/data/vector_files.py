"""word2vec text and binary, GloVe and fastText .vec files, through gensim."""

import re
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from wordspace.data.archives import READ_ERRORS, is_archive, members
from wordspace.data.decoding import ENCODING_HINT, codec_name
from wordspace.errors import WordspaceError
from wordspace.storage.limits import require_memory

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

FORMATS = ("text", "binary", "glove")
HEADER = re.compile(rb"(\d+) (\d+) *\r?\n")
TEXT_ROW = re.compile(rb"[^ \n]*((?: [-+.\w]++)++) *\r?(?:\n|\Z)")
BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def read(path: Path, encoding: str) -> tuple[list[str], NDArray[np.float32]]:
    from gensim.models import KeyedVectors

    format, count = _inspect(path, codec_name(encoding))
    try:
        loaded = KeyedVectors.load_word2vec_format(
            str(path.resolve()),
            binary=format == "binary",
            no_header=format == "glove",
            limit=count,
            encoding=codec_name(encoding),
        )
    except UnicodeError:
        raise WordspaceError(f"{path}: a word is not valid {encoding}: {ENCODING_HINT}") from None
    except (ValueError, *READ_ERRORS) as error:
        raise WordspaceError(f"{path}: the vector file is truncated or corrupt ({error})") from error
    # gensim keeps the first of two rows for one word, and leaves an empty slot at the end.
    words = [word for word in loaded.index_to_key if word is not None]
    return words, loaded.vectors[: len(words)]


def _inspect(path: Path, encoding: str) -> tuple[str, int]:
    """The format and the number of rows, with the checks that gensim does not make."""
    if is_archive(path):
        raise WordspaceError(f"{path}: unpack the archive, and name the vector file in it")
    with closing(members(path)) as found:
        chunks = next(found).chunks
        head = next(chunks, b"")
        if head.startswith(BYTE_ORDER_MARK) and encoding == "utf-8-sig":
            head = head.removeprefix(BYTE_ORDER_MARK)
        header = HEADER.match(head)
        body = head[header.end() :] if header else head
        row = TEXT_ROW.match(body)
        if not header and not row:
            raise WordspaceError(
                f"{path}, line 1: not a word2vec, GloVe or .vec file, which starts with `COUNT DIM` or with a word and "
                "its numbers, one space apart (pickles and fastText .bin models are not read)"
            )
        width = row[1].count(b" ") if row else 0
        count, dim = map(int, header.groups()) if header else (None, width)
        if count == 0 or dim == 0:
            raise WordspaceError(f"{path}: holds no vectors")
        require_memory(4 * (count or 0) * dim, f"{path}: {count or 0:,} words x {dim:,} dimensions")
        if count and not (row and (width == dim or len(row[0]) > 16)):
            return "binary", count
        rows = _count_text_rows(path, chain([body], chunks), dim, first_line=2 if header else 1)
    if count is not None and rows != count:
        raise WordspaceError(
            f"{path}: the header promises {count:,} words and {rows:,} follow: it is truncated or corrupt"
        )
    require_memory(4 * rows * dim, f"{path}: {rows:,} words x {dim:,} dimensions")
    return "text" if header else "glove", rows


def _count_text_rows(path: Path, chunks: "chain[bytes]", dim: int, first_line: int) -> int:
    # gensim would spread a row's single number over the whole vector, and ignore rows past the header's count.
    rows, number, rest = 0, first_line, b""
    for chunk in chain(chunks, [b"\n"]):
        *lines, rest = (rest + chunk).split(b"\n")
        for line in map(bytes.rstrip, lines):
            if line and (line.count(b" ") != dim or number != first_line + rows):
                cause = "follows an empty line" if line.count(b" ") == dim else f"is not one word and {dim} numbers"
                raise WordspaceError(f"{path}, line {number}: the row {cause}: the file is truncated or corrupt")
            rows, number = rows + bool(line), number + 1
    return rows


def keyed_vectors(words: list[str], matrix: NDArray[np.float32]) -> "KeyedVectors":
    from gensim.models import KeyedVectors

    vectors = KeyedVectors(matrix.shape[1])
    vectors.index_to_key, vectors.vectors, vectors.next_index = list(words), matrix, len(words)
    vectors.key_to_index = {word: row for row, word in enumerate(words)}
    vectors.expandos["count"] = np.arange(len(words), 0, -1)  # gensim writes in order of count
    return vectors


def write(words: list[str], matrix: NDArray[np.float32], path: Path, format: str | None) -> None:
    format = format or ("binary" if ".bin" in path.suffixes else "text")
    if format not in FORMATS:
        raise WordspaceError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    for word in words:
        if " " in word or "\n" in word:
            raise WordspaceError(
                f"{path.name}: these formats cannot hold the word {word!r}, which has a space or line break"
            )
    keyed_vectors(words, matrix).save_word2vec_format(
        str(path), binary=format == "binary", write_header=format != "glove"
    )
