"""A folder for TensorBoard's embedding projector."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from wordspace.data.exports import check_export_name
from wordspace.errors import WordspaceError
from wordspace.kernels.rows import Floats, row_blocks
from wordspace.progress import note, progress
from wordspace.storage.outputs import protect_inputs, replacing

VECTORS, LABELS, CONFIG = FILES = ("vectors.tsv", "metadata.tsv", "projector_config.pbtxt")
MARK = "# Written by wordspace.\n"
# The projector splits at tabs and skips blank lines, which would give all later words the wrong vectors.
NO_LABEL = re.compile(r"[\t\n\r\ud800-\udfff]|^[\s\ufeff]*$")


def write_projector(words: list[str], matrix: Floats, folder: Path, inputs: Iterable[Path]) -> None:
    protect_inputs(folder, inputs)
    check_export_name(folder, "the output names a folder for the projector's files", (".txt", ".bin", ".vec"))
    if matrix.shape[1] < 2:
        raise WordspaceError(f"{folder}: the projector needs two or more dimensions")
    if _taken(folder):
        raise WordspaceError(f"{folder}: exists and is not an earlier export for the projector; choose another output")
    quoted = {word: json.dumps(word) for word in words if NO_LABEL.search(word)}
    with replacing(folder, FILES, lambda: _taken(folder)) as new:
        new.mkdir()
        (new / CONFIG).write_text(f'{MARK}embeddings {{ tensor_path: "{VECTORS}" metadata_path: "{LABELS}" }}\n')
        # One column of labels must have no header.
        (new / LABELS).write_bytes("".join(f"{quoted.get(word, word)}\n" for word in words).encode())
        with open(new / VECTORS, "wb") as file, progress("exporting", len(words), "word") as bar:
            for span in row_blocks(len(words)):
                np.savetxt(file, block := matrix[span], "%.9g", "\t")  # exact for float32
                bar.update(len(block))
    if quoted:
        note(f"{folder / LABELS}: words that no line can hold are written as JSON strings ({len(quoted):,} of them)")


def _taken(folder: Path) -> bool:
    if not folder.is_dir():
        return folder.exists()
    config = folder / CONFIG
    return any(folder.iterdir()) and not (config.is_file() and config.read_bytes().startswith(MARK.strip().encode()))
