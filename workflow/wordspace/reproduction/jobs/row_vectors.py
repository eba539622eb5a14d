"""The vectors behind one row of a study's table."""

import os
import subprocess
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wordspace.errors import WordspaceError
from wordspace.progress import note
from wordspace.reproduction.jobs.launching import snakemake_command, workflow_folder
from wordspace.reproduction.jobs.plan import Plan
from wordspace.reproduction.jobs.publication import ALL_TABLES
from wordspace.reproduction.products.spaces import Combined, Edited, Oracle, Over, WithVectors
from wordspace.reproduction.studies.loading import load_config, read_overrides
from wordspace.reproduction.tables.rows import Row
from wordspace.spaces.combination import combine
from wordspace.spaces.vectors import Vectors, load_stored
from wordspace.storage.limits import thread_count
from wordspace.storage.outputs import PathLike
from wordspace.validation import at, choose

STANDARD_ERROR = 2


def row_vectors(
    table: str,
    row: str,
    output: PathLike | None = None,
    *,
    configfile: PathLike | Sequence[PathLike] = (),
    repeat: int = 1,
    threads: int | None = None,
) -> Vectors:
    """Get the vectors behind a row of a study, from build/ in the working folder.

    A model that is missing there, or out of date, is trained first.

    Args:
        table: The table, as STUDY-TABLE.
        row: The row's label or id.
        output: A folder to store the vectors in.
        configfile: The config file of your own study, or a list of them.
        repeat: Which of the row's seeds is meant, counting from 1.
        threads: The cores for any training. By default all are used.

    Returns:
        The vectors that the table scored.
    """
    files = list(map(Path, [configfile] if isinstance(configfile, str | os.PathLike) else configfile))
    config = load_config(workflow_folder(), read_overrides(files, {}))
    tables = {name: place for name, place in Plan(config).targets().items() if place[1] != ALL_TABLES}
    with at("vectors"):
        study, name = choose("table", table, tables)
        rows = config.studies[study].tables[name].rows
        space = _space(choose("row", row, {own.id: own for own in rows} | {own.label: own for own in rows}), repeat)
    paths = [model.path(study) for model in (space.parts if isinstance(space, Combined) else [space])]
    command = snakemake_command(list(map(os.fspath, files)), [*paths, "--cores", str(thread_count(threads))])
    if subprocess.run(command, stdout=STANDARD_ERROR, check=False).returncode:
        raise WordspaceError(f"{table}: the models of {row!r} could not be made")
    if isinstance(space, Combined):
        return combine(paths, output, method=space.made, weights=space.weights)
    vectors = load_stored(paths[0])
    if output is None:
        return vectors
    vectors.save(output)
    return replace(vectors, path=Path(output))


def _space(row: Row, repeat: int) -> WithVectors:
    if not 1 <= repeat <= len(row.spaces):
        raise ValueError(f"{row.label!r} has {len(row.spaces)} seed(s), so there is no repeat {repeat}")
    space = row.spaces[repeat - 1]
    if isinstance(space, Oracle | Over):
        raise ValueError(f"{row.label!r} has no vectors of its own; it draws on {' and '.join(row.model_names)}")
    if row.update != "none":
        note(f"{row.label}: these are the vectors that the classifier starts from")
    return space.parts[0] if isinstance(space, Edited) else space
