"""The word vectors of a spaCy pipeline, from its archive or folder. spaCy itself is too heavy to need for that."""

import ctypes
import io
import json
from collections.abc import Callable
from functools import cache
from pathlib import Path, PurePosixPath

import msgpack
import numpy as np

from wordspace.data.archives import members, reading
from wordspace.data.folding import fold
from wordspace.errors import WordspaceError
from wordspace.kernels.rows import Floats
from wordspace.progress import note

HASH_SEED = 1
# spaCy files its own labels under small fixed numbers, and leaves them out of strings.json. Many are ordinary words.
# These are the runs that a text can hold, by their first number.
SYMBOL_RUNS = {
    64: "ID ORTH LOWER NORM SHAPE PREFIX SUFFIX LENGTH CLUSTER LEMMA POS TAG DEP ENT_IOB ENT_TYPE HEAD SENT_START "
    "SPACY PROB LANG ADJ ADP ADV AUX CONJ CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X EOL SPACE",
    380: "PERSON NORP FACILITY ORG GPE LOC PRODUCT EVENT WORK_OF_ART LANGUAGE LAW DATE TIME PERCENT MONEY QUANTITY "
    "ORDINAL CARDINAL acomp advcl advmod agent amod appos attr aux auxpass cc ccomp complm conj cop csubj csubjpass "
    "dep det dobj expl hmod hyph infmod intj iobj mark meta neg nmod nn npadvmod nsubj nsubjpass num number oprd obj "
    "obl parataxis partmod pcomp pobj poss possessive preconj prep prt punct quantmod relcl rcmod root xcomp acl "
    "ENT_KB_ID MORPH ENT_ID IDX _",
}
SYMBOLS = {key: name for first, run in SYMBOL_RUNS.items() for key, name in enumerate(run.split(), first)}


def vocabulary_folder(folder: Path) -> Path | None:
    """Find the `vocab` of a pipeline's folder, or of an installed package, which holds the pipeline one level down."""
    patterns = ("key2row", "vocab/key2row", "*/vocab/key2row")
    found = [file.parent for pattern in patterns for file in folder.glob(pattern)]
    if len(found) > 1:
        raise WordspaceError(f"{folder}: holds {len(found)} spaCy pipelines; name one of them")
    return found[0] if found else None


def read_spacy(path: Path) -> tuple[list[str], Floats]:
    """Read the words and their vectors, in the pipeline's order.

    Spellings that share a row and differ only in case are one word.
    """
    try:
        strings, rows, matrix = _vocabulary_files(path)
        spellings = SYMBOLS | {string_key(string): string for string in strings}
        named = [(spellings[key], row) for key, row in rows.items() if key in spellings]
        entries: dict[tuple[str, int], str] = {}
        for word, row in named:
            entries.setdefault((fold(word), row), word)
        vectors = matrix[[row for _, row in entries]]
    except (ValueError, LookupError, TypeError, AttributeError):
        raise WordspaceError(f"{path}: not a spaCy pipeline with word vectors, or truncated or corrupt") from None
    if not entries:
        raise WordspaceError(f"{path}: the spaCy pipeline lists no words with vectors")
    if len(named) < len(rows):
        note(f"{path}: skipped {len(rows) - len(named):,} keys for which the pipeline has no word")
    return list(entries.values()), vectors


def _vocabulary_files(path: Path) -> tuple[list[str], dict[int, int], Floats]:
    found = {}
    for member in members(vocabulary_folder(path) or path):
        name = PurePosixPath(member.name).name
        with reading(member.label):
            if name == "vectors":
                found[name] = np.load(io.BytesIO(member.stream.read()))
            elif name == "strings.json":
                found[name] = json.load(member.stream)
            elif name == "key2row":
                found[name] = msgpack.unpackb(member.stream.read(), strict_map_key=False)
    return found["strings.json"], found["key2row"], found["vectors"]


def string_key(string: str) -> int:
    """Return the number under which spaCy files a string that is no symbol."""
    data = string.encode(errors="surrogatepass")
    return _murmurhash64a()(data, len(data), HASH_SEED)


@cache
def _murmurhash64a() -> Callable[[bytes, int, int], int]:
    """Load spaCy's hash function, which its library offers to Cython only."""
    from numba.extending import get_cython_function_address

    signature = ctypes.CFUNCTYPE(ctypes.c_uint64, ctypes.c_char_p, ctypes.c_int, ctypes.c_uint64)
    return signature(get_cython_function_address("murmurhash.mrmr", "hash64"))
