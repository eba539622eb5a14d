"""fastText's .bin models: settings, a dictionary, the input matrix (words, then buckets), and the output matrix.

gensim's loader is not used: it holds the input matrix more than twice, refuses supervised models, gives `</s>` n-grams,
and never returns from a file that ends in its dictionary. Nor is a memory map: the words' vectors need all buckets
anyway, the numbers are seldom aligned, and a compressed file has to be read.
"""

import re
import struct
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from wordspace.data.decoding import ENCODING_HINT
from wordspace.data.gensim_internals import fasttext_hash
from wordspace.data.subwords import Ngrams, Subwords, imported_ngrams
from wordspace.data.vector_files.binary import MAX_WORD_BYTES
from wordspace.data.vector_files.cursor import Cursor
from wordspace.errors import WordspaceError
from wordspace.kernels.rows import Floats, all_finite, row_blocks
from wordspace.progress import note, progress
from wordspace.storage.limits import MAX_NGRAM_CHARACTERS, require_memory

MAGIC = struct.pack("<i", 793712314)
VERSIONS = (11, 12)
SUPERVISED = 3
HEADER = struct.Struct("<4x 2i 24x 4i 12x 3i 8x q")  # what is skipped matters only to training
FLORET_HEADER = struct.Struct("<52x i 16x 3i")  # floret adds its mode and its number of hashes to the settings
ENTRY = struct.Struct("<8x B")  # after each word: its count, and whether it is a label
MATRIX = struct.Struct("<? 2q")  # whether it is quantised, and its shape
BYTES_PER_WORD = 200  # what Python's objects take
CHARACTER = re.compile(rb"[^\x80-\xbf][\x80-\xbf]*")


class Header(NamedTuple):
    version: int
    dim: int
    model: int
    buckets: int
    shortest: int
    longest: int
    entries: int
    words: int
    labels: int
    kept_buckets: int  # how many buckets quantising kept, or -1

    @property
    def ngrams(self) -> Ngrams | None:
        if self.version == 11 and self.model == SUPERVISED:  # these name lengths that they did not use
            return None
        return imported_ngrams(self.shortest, self.longest, self.buckets)


def read(
    chunks: Iterator[bytes], size: int | None, codec: str, label: str
) -> tuple[list[str], Floats, Subwords | None]:
    """Read the words, fastText's vector for each, and the n-grams. `size` is the file's, if it is not packed."""
    cursor = Cursor(chunks, f"{label}: the fastText model")
    header = _header(cursor, label)
    spellings = _dictionary(cursor, header, label)
    matrix, by_bucket = np.split(_input_matrix(cursor, header, size, label), [header.words])
    words, ngrams = _decoded(spellings, codec, label), header.ngrams
    if not ngrams:
        return words, matrix, None
    if not all_finite(by_bucket):
        raise WordspaceError(f"{label}: the vector of an n-gram holds a value that is not finite")
    _average_with_ngrams(matrix, spellings, ngrams, by_bucket)
    if codec != "utf-8-sig":
        note(f"{label}: n-grams are looked up in UTF-8 only, so unseen words have no vector")
        return words, matrix, None
    return words, matrix, Subwords(ngrams, np.arange(ngrams.buckets), by_bucket)


def _header(cursor: Cursor, label: str) -> Header:
    (fields,) = cursor.unpack(struct.Struct(f"{HEADER.size}s"))
    header = Header(*HEADER.unpack(fields))
    if header.version not in VERSIONS:
        raise WordspaceError(f"{label}: a fastText model of version {header.version}, and only 11 and 12 are read")
    if header.entries != header.words + header.labels and _is_floret(fields):
        raise WordspaceError(f"{label}: a model of floret and not of fastText; use the .vec file that floret writes")
    if min(header[:-1]) < 0 or not (header.dim and header.words) or header.entries != header.words + header.labels:
        raise _corrupt(label, "its header has impossible sizes")
    if header.kept_buckets >= 0:
        raise _quantised(label)
    if header.ngrams and header.longest > MAX_NGRAM_CHARACTERS:
        raise WordspaceError(f"{label}: its n-grams are longer than the limit of {MAX_NGRAM_CHARACTERS} characters")
    require_memory(BYTES_PER_WORD * header.words, f"{label}: a vocabulary of {header.words:,} words")
    return header


def _is_floret(header: bytes) -> bool:
    mode, entries, words, labels = FLORET_HEADER.unpack_from(header)
    return mode in (1, 2) and entries == words + labels > 0


def _dictionary(cursor: Cursor, header: Header, label: str) -> list[bytes]:
    spellings = []
    for number in range(header.entries):
        spelling, (is_label,) = cursor.until(b"\0", MAX_WORD_BYTES), cursor.unpack(ENTRY)
        if is_label != (number >= header.words):
            raise _corrupt(label, f"entry {number + 1:,} of its dictionary disagrees with its header")
        spellings.append(spelling)
    return spellings[: header.words]


def _input_matrix(cursor: Cursor, header: Header, size: int | None, label: str) -> Floats:
    """Read the rows of the words, and of the buckets if these are for character n-grams."""
    quantised, *shape = cursor.unpack(MATRIX)
    if quantised and header.model == SUPERVISED:  # fastText quantises no others
        raise _quantised(label)
    if quantised or shape != [header.words + header.buckets, header.dim]:
        raise _corrupt(label, "its matrix disagrees with its header")
    outputs = header.labels if header.model == SUPERVISED else header.words  # the rows of the matrix that ends the file
    promised = cursor.position + 4 * header.dim * (header.words + header.buckets + outputs) + MATRIX.size
    if size is not None:
        _require_size(size, promised, label)
    rows = header.words + (header.buckets if header.ngrams else 0)
    needed = 4 * rows * header.dim + BYTES_PER_WORD * header.words
    require_memory(needed, f"{label}: {rows:,} words and n-grams x {header.dim:,} dimensions")
    matrix = np.empty((rows, header.dim), "<f4")
    cursor.fill(matrix.data.cast("B"))
    if size is None:
        _require_size(cursor.skip_to_end(), promised, label)
    return matrix


def _require_size(size: int, promised: int, label: str) -> None:
    if size != promised:
        raise _corrupt(label, f"its header promises {promised:,} bytes and it has {size:,}")


def _decoded(spellings: list[bytes], codec: str, label: str) -> list[str]:
    """Decode the words. fastText takes any bytes for a word, so a few stray ones must not cost the whole model."""
    codec = codec.removesuffix("-sig")
    words = [spelling.decode(codec, "backslashreplace") for spelling in spellings]
    if faulty := sum(word != raw.decode(codec, "ignore") for word, raw in zip(words, spellings, strict=True)):
        note(f"{label}: {faulty:,} words are not valid {codec} and hold escapes such as \\xe4: {ENCODING_HINT}")
    return words


def _average_with_ngrams(matrix: Floats, spellings: list[bytes], ngrams: Ngrams, by_bucket: Floats) -> None:
    """Replace each word's row by the mean of itself and the rows of its n-grams."""
    with progress("adding n-grams", len(matrix), "word") as bar, np.errstate(all="ignore"):  # `load` checks the sums
        for span in row_blocks(len(matrix)):
            block = matrix[span]
            buckets = [_buckets(spelling, ngrams) for spelling in spellings[span]]
            offsets = np.cumsum([0, *map(len, buckets)])
            columns = np.fromiter(chain.from_iterable(buckets), np.int64)
            ones = np.ones(len(columns), np.float32)
            counts = sparse.csr_array((ones, columns, offsets), (len(block), len(by_bucket)))
            block += counts @ by_bucket
            block /= 1 + np.diff(offsets)[:, None]
            bar.update(len(block))


def _buckets(spelling: bytes, ngrams: Ngrams) -> list[int]:
    try:
        return ngrams.of_word(spelling.decode())
    except UnicodeDecodeError:  # gensim splits only text
        characters = CHARACTER.findall(b"<" + spelling + b">")
        return [
            fasttext_hash(b"".join(characters[start : start + length])) % ngrams.buckets
            for length in range(ngrams.shortest, ngrams.longest + 1)
            for start in range(len(characters) - length + 1)
            if length > 1 or 0 < start < len(characters) - 1
        ]


def _quantised(label: str) -> WordspaceError:
    return WordspaceError(f"{label}: a quantised fastText model (.ftz) is not read; use the .bin that it was made from")


def _corrupt(label: str, cause: str) -> WordspaceError:
    return WordspaceError(f"{label}: the fastText model is truncated or corrupt: {cause}")
