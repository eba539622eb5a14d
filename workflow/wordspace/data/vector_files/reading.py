"""Tell a spaCy pipeline, a fastText model, text and binary apart, and gather the rows of the last two into a matrix.

gensim's reader is not used: it spreads a row's single number over the whole vector, ignores rows past the header's
count, takes a space in a word for its end, and reads a line of any length.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

import numpy as np

from wordspace.data.archives import COMPRESSIONS, is_archive, member_names, members
from wordspace.data.decoding import ENCODING_HINT, codec_name, decode
from wordspace.data.spacy_vectors import read_spacy
from wordspace.data.subwords import Subwords
from wordspace.data.vector_files import fasttext_model
from wordspace.data.vector_files.binary import binary_rows, is_binary
from wordspace.data.vector_files.text import text_rows
from wordspace.errors import WordspaceError
from wordspace.kernels.rows import Floats
from wordspace.progress import note
from wordspace.storage.limits import MAX_REPEATED_WORDS, require_memory

BINARY_HEADER = re.compile(rb"(\d{1,18}) (\d{1,18}) *\r?\n")
FOREIGN = re.compile(rb"\x80[\x02-\x05]|\x93NUMPY|PK\x03\x04|(?s:.{3})\0{5}\{")  # pickle, NumPy, Excel, safetensors
FORMATS_HINT = "name a word2vec, GloVe or fastText file, or in Python use Vectors(words, matrix) or Vectors.from_gensim"
SHORTEST_CUT = 56  # bytes; word2vec's programs cut a word at 60 or 100, whatever character they are in
CHECKED_ROWS = 4096


def read(path: Path, encoding: str) -> tuple[list[str], Floats, Subwords | None]:
    codec, label = codec_name(encoding), str(path)
    names = member_names(path) if path.is_file() and is_archive(path) else [path.name]
    if path.is_dir() or sum(name.endswith("vocab/key2row") for name in names) == 1:
        return *read_spacy(path), None
    if len(names) != 1:
        raise WordspaceError(f"{path}: unpack the archive, and name the vector file in it")
    with closing(members(path)) as found:
        chunks = next(found).chunks
        head = next(chunks, b"")
        if head.startswith(fasttext_model.MAGIC):
            packed = is_archive(path) or path.suffix.lower() in COMPRESSIONS
            return fasttext_model.read(chain([head], chunks), None if packed else path.stat().st_size, codec, label)
        return *_listed_vectors(head, chunks, encoding, label), None


def _listed_vectors(head: bytes, chunks: Iterator[bytes], encoding: str, label: str) -> tuple[list[str], Floats]:
    codec = codec_name(encoding)
    header = BINARY_HEADER.match(head)
    if FOREIGN.match(head):
        raise WordspaceError(f"{label}: pickles, arrays, workbooks and safetensors are not read; {FORMATS_HINT}")
    if header and is_binary(head[header.end() :], int(header[2]), codec):
        count, dim = map(int, header.groups())
        _require_room(count, dim, label)
        rows = binary_rows(chain([head[header.end() :]], chunks), count, dim, label, b"\r" in header[0])
        return _gathered(((_word(word, codec, label), row) for word, row in rows), count, label)
    # UTF-8 is decoded word by word, since a word may be cut inside a character.
    by_word = codec == "utf-8-sig" and not head.startswith((b"\xff\xfe", b"\xfe\xff"))
    text = decode(chain([head], chunks), encoding, label, errors="surrogateescape" if by_word else "strict")
    promised, dim, lines = text_rows(text, label)
    _require_room(promised, dim, label)
    named = ((_word(word.encode(errors="surrogateescape"), "utf-8", label), row) for word, row in lines)
    return _gathered(named, promised, label)


def _require_room(count: int | None, dim: int, label: str) -> None:
    if count == 0 or dim == 0:
        raise WordspaceError(f"{label}: holds no vectors")
    require_memory(4 * (count or 0) * dim, f"{label}: {count or 0:,} words x {dim:,} dimensions")


def _word(spelling: bytes, codec: str, label: str) -> str:
    try:
        return spelling.decode(codec.removesuffix("-sig"))
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data" and len(spelling) >= SHORTEST_CUT:
            return spelling[: error.start].decode(error.encoding)
        raise WordspaceError(
            f"{label}: the word {spelling[:40]!r} is not valid {error.encoding}: {ENCODING_HINT}"
        ) from None


def _gathered(rows: Iterable[tuple[str, Floats]], promised: int | None, label: str) -> tuple[list[str], Floats]:
    """Collect the rows in a matrix. Of two rows for one word the first is kept, as gensim does."""
    words: dict[str, None] = {}
    numbers, count, spelled = bytearray(), 0, 0
    for count, (word, row) in enumerate(rows, 1):
        # GloVe adds a last row for <unk>, which its header does not count.
        if promised is not None and count > promised + (word == "<unk>"):
            raise WordspaceError(f"{label}: the header promises {promised:,} words and more follow")
        if word not in words:
            words[word], spelled = None, spelled + len(word)
            numbers += row.data
        if count % CHECKED_ROWS == 0 or len(word) > CHECKED_ROWS:
            require_memory(len(numbers) + spelled + 100 * len(words), f"{label}: its first {count:,} words")
        if count - len(words) > MAX_REPEATED_WORDS:
            raise WordspaceError(f"{label}: more than the limit of {MAX_REPEATED_WORDS:,} rows repeat a word")
    if count < (promised or 0):
        raise WordspaceError(
            f"{label}: the header promises {promised:,} words and {count:,} follow: it is truncated or corrupt"
        )
    if count > len(words):
        note(f"{label}: {count - len(words):,} rows repeat a word, and the first row of each word is kept")
    listed, matrix = list(words), np.frombuffer(numbers, np.float32).reshape(len(words), -1)
    is_named_total = len(listed) > 2 and listed[-1].lower() in ("total", "sum")
    if is_named_total and np.allclose(matrix[:-1].sum(0), matrix[-1], atol=0.01):
        note(f"{label}: skipped the last row, which is a spreadsheet's sum of the others")
        return listed[:-1], matrix[:-1]
    return listed, matrix
