"""The vector files that gensim writes, and the choice of a format."""

from collections.abc import Iterable
from pathlib import Path

from wordspace.data.archives import format_suffix
from wordspace.data.exports import check_export_name
from wordspace.data.gensim_internals import keyed_vectors
from wordspace.data.vector_files.projector import write_projector
from wordspace.errors import WordspaceError
from wordspace.kernels.rows import Floats
from wordspace.storage.limits import require_choice
from wordspace.storage.outputs import replacing_file

FORMATS = ("text", "binary", "glove", "projector")


def write(words: list[str], matrix: Floats, path: Path, format: str | None, inputs: Iterable[Path]) -> None:
    format = format or ("binary" if format_suffix(path.name) == ".bin" else "text")
    require_choice("format", format, FORMATS)
    if format == "projector":
        write_projector(words, matrix, path, inputs)
        return
    with replacing_file(path, inputs) as new:
        for word in words:
            if " " in word or "\n" in word:
                raise WordspaceError(
                    f"{new.name}: these formats cannot hold the word {word!r}, which has a space or line break"
                )
        written = "vectors are written as text (.txt or .vec), binary (.bin) or a folder (--format projector)"
        check_export_name(new, written)
        lowered = new.with_suffix(new.suffix.lower())  # gensim compresses by the suffix, in lower case only
        vectors = keyed_vectors(words, matrix)
        vectors.save_word2vec_format(str(lowered), binary=format == "binary", write_header=format != "glove")
        lowered.rename(new)
