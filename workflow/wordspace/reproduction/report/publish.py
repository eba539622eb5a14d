"""Publish to results/<study>/: new scores go in beside the tracked ones, and everything is drawn again.

The folder may hold anybody's files, so only those that provenance.json lists are ever replaced or removed. The whole
report is drawn in a hidden folder first. Once that holds its provenance.json the report is complete, and its files are
moved into place, with provenance.json last. The next publishing finishes what a kill has left undone.
"""

import filecmp
import json
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from wordspace.errors import WordspaceError
from wordspace.reproduction.jobs.launching import WORKFLOW
from wordspace.reproduction.jobs.publication import CUSTOM, PROVENANCE, WORKSPACE, read_contents
from wordspace.reproduction.jobs.status import Changes, remember_config
from wordspace.reproduction.report.compare import compared
from wordspace.reproduction.report.pages import write_report
from wordspace.reproduction.report.provenance import table_provenance
from wordspace.reproduction.scores.loading import load_scores
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.studies.loading import Config, Heading, load_config
from wordspace.storage.outputs import replacing_file


def run(output: Path, results: Path, scores: list[Path], heading: Heading) -> None:
    """Publish for the rule, whose output is a copy of the page for Snakemake's own report."""
    # The config is no argument, since Snakemake would then draw again whenever any key of it changed.
    overrides, files, options = json.loads(os.environ["WORDSPACE_CONFIG"])
    with FileLock(output.with_name(".lock")):  # tables that finish together take turns
        publish(results, scores, heading, load_config(WORKFLOW, overrides))
        remember_config(results, files, options)
        with replacing_file(output) as new:
            shutil.copyfile(results / "index.html", new)


def publish(
    results: Path, new_scores: Sequence[Path] = (), study: Heading | None = None, config: Config | None = None
) -> None:
    """Draw the report with any new scores, and mark the tables whose settings or data differ from `config`.

    Given only the folder, it draws what is there again, with the marks that it has.
    """
    if not (results / WORKSPACE).exists():
        _refuse_foreign(results, new_scores, study)
    with _workspace(results) as folder:
        if (folder / PROVENANCE).exists():
            _install(folder, results)
        shutil.rmtree(folder, ignore_errors=True)
        _refuse_foreign(results, new_scores, study)
        summary = _draw(folder, results, new_scores, study or read_contents(results).study, config)
        _install(folder, results)
    for line in summary:
        print(line)


def _refuse_foreign(results: Path, new_scores: Sequence[Path], study: Heading | None) -> None:
    if study is None or os.path.lexists(results / PROVENANCE):
        read_contents(results)
        return
    # Results that have lost only their provenance.json are known by their scores.
    is_ours = any(_are_equal(path, results / "scores" / path.name) for path in new_scores)
    if not is_ours and any(not name.startswith(".") for name in _files(results)):
        raise WordspaceError(f"{results}: holds files that wordspace did not make; move it, or rename the study")


@contextmanager
def _workspace(results: Path) -> Iterator[Path]:
    """Yield the folder to draw in. It stays after a failure only if some of its files have been moved out."""
    workspace, is_new = results / WORKSPACE, not results.exists()
    folder = workspace / "report"
    if any(path.is_symlink() for path in (workspace, folder, workspace / "lock")):
        raise WordspaceError(f"{workspace}: wordspace did not make this link; remove it")
    try:
        workspace.mkdir(parents=True, exist_ok=True)
        with FileLock(workspace / "lock", timeout=0):
            try:
                yield folder
            finally:
                if not _is_half_moved(folder):
                    (folder / PROVENANCE).unlink(missing_ok=True)  # first, so that what a kill leaves is not complete
                    shutil.rmtree(workspace, ignore_errors=True)
                if is_new:
                    with suppress(OSError):
                        results.rmdir()
    except Timeout:
        raise WordspaceError(f"{results}: another process is writing it") from None
    except OSError as error:
        raise WordspaceError(f"{error.filename or results}: cannot publish: {error.strerror or error}") from error


def _is_half_moved(folder: Path) -> bool:
    return (folder / PROVENANCE).exists() and not all((folder / name).exists() for name in _listed(folder))


def _draw(folder: Path, results: Path, new_scores: Sequence[Path], study: Heading, config: Config | None) -> list[str]:
    """Draw the whole report in `folder`, and return the lines that say how it differs from the one in `results`."""
    paths = {name: results / f"scores/{name}.json" for name in study.tables}
    earlier = {name: path for name, path in paths.items() if _is_plain_file(results, f"scores/{name}.json")}
    latest = earlier | {path.stem: path for path in new_scores}
    tables = {name: load_scores(latest[name]) for name in study.tables if name in latest}
    if not tables:
        raise WordspaceError(f"{results}: has no scores to draw from")
    (folder / "scores").mkdir(parents=True)
    for name in tables:
        shutil.copyfile(latest[name], folder / f"scores/{name}.json")
    if config:
        changes_since = Changes(config, study.name, tables)
        outdated = {name: reasons for name in tables if (reasons := changes_since.of(name))}
    else:
        outdated = read_contents(results).outdated if not new_scores else {}
    write_report(study, tables, folder, outdated)
    summary = [f"{name} is not current: {'; '.join(own)}" for name, own in outdated.items()]
    if new_scores:
        usual = results.with_name(study.name) if results.name == study.name + CUSTOM else results
        summary += _differences({path.stem: tables[path.stem] for path in new_scores}, usual)
    provenance = {
        "study": study.model_dump(mode="json"),
        "outdated": outdated,
        "tables": {name: table_provenance(scores) for name, scores in tables.items()},
        "files": sorted(_files(folder)),
    }
    with replacing_file(folder / PROVENANCE) as new:
        new.write_text(json.dumps(provenance, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    return summary


def _differences(tables: Mapping[str, Scores], results: Path) -> list[str]:
    """Set new tables beside those in `results`, which for a run with overrides are the tracked ones."""
    before = {}
    for name in tables:
        with suppress(WordspaceError, OSError):  # new scores may replace damaged ones
            before[name] = load_scores(results / f"scores/{name}.json")
    new = ", ".join(name for name in tables if name not in before)
    lines = [f"New, with nothing in {results}/ to compare: {new}"] if new else []
    if not before:
        return lines
    changed, count = compared(before, {name: tables[name] for name in before})
    return [*lines, *map(str, changed), f"{len(changed)} of {count:,} numbers differ from those in {results}/"]


def _install(folder: Path, results: Path) -> None:
    """Move the report's files into place. Those that are listed and are no longer in `folder` have been moved."""
    earlier, listed = set(_listed(results)), _listed(folder)
    waiting = [name for name in [*listed, PROVENANCE] if _is_plain_file(folder, name)]
    for name in waiting:
        _require_free(folder, results, name, earlier)
    for name in waiting[:-1]:
        _move(folder, results, name, earlier)
    for name in earlier - set(listed):
        # On some file systems, a name that differs only in its case is that of a new file.
        twins = [results / other for other in listed if other.casefold() == name.casefold()]
        if _is_plain_file(results, name) and not any(map((results / name).samefile, twins)):
            (results / name).unlink()
            with suppress(OSError):  # only the folders that this leaves empty go
                for parent in Path(name).parents[:-1]:
                    (results / parent).rmdir()
    _move(folder, results, PROVENANCE, earlier)


def _move(folder: Path, results: Path, name: str, earlier: set[str]) -> None:
    new, target = folder / name, results / name
    _require_free(folder, results, name, earlier)
    if _are_equal(new, target):
        new.unlink()
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.exists():
        shutil.copymode(target, new)
    new.replace(target)


def _require_free(folder: Path, results: Path, name: str, earlier: set[str]) -> None:
    target = results / name
    others = [results / parent for parent in Path(name).parents[:-1]]
    others = [path for path in others if path.is_symlink() or (path.exists() and not path.is_dir())]
    is_ours = name in earlier or name == PROVENANCE or _are_equal(folder / name, target)
    if os.path.lexists(target) and not (is_ours and _is_plain_file(results, name)):
        others.append(target)
    if others:
        raise WordspaceError(f"{others[0]}: wordspace did not make it, and the report needs its name; move it")


def _listed(results: Path) -> list[str]:
    """Return the files that provenance.json lists, but for any name that wordspace would never give a file."""
    names = read_contents(results).files if (results / PROVENANCE).exists() else []
    safe = (name for name in names if all(part and part[0] != "." and "\0" not in part for part in name.split("/")))
    return [name for name in safe if name != PROVENANCE]


def _is_plain_file(folder: Path, name: str) -> bool:
    """Say whether the name leads to a regular file, and through no link."""
    return (folder / name).is_file() and (folder / name).resolve() == folder.resolve() / name


def _are_equal(ours: Path, other: Path) -> bool:
    return other.is_file() and filecmp.cmp(ours, other, shallow=False)


def _files(folder: Path) -> Iterator[str]:
    return (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_symlink() or path.is_file())
