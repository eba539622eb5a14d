"""Replace results/<study>/ whole: new scores go in beside the tracked ones, and everything is drawn again."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wordspace.errors import WordspaceError
from wordspace.report.compare import changes
from wordspace.report.pages import write_report
from wordspace.report.provenance import table_provenance
from wordspace.storage.outputs import replacing
from wordspace.study.closing import PROVENANCE
from wordspace.study.config import Heading
from wordspace.study.loading import load_tables
from wordspace.study.scores import Scores


def publish(results: Path, new_scores: Sequence[Path] = (), study: Heading | None = None) -> None:
    """Without `study`, redraw what is there. Files that someone else put in the folder are kept."""
    if study is None and not (results / PROVENANCE).is_file():
        raise WordspaceError(f"{results}: not the results of a study (it has no {PROVENANCE})")
    with replacing(results) as folder:
        earlier = _earlier_provenance(results)
        study = study or earlier["study"]
        paths = {path.stem: path for path in [*results.glob("scores/*.json"), *new_scores]}
        (folder / "scores").mkdir(parents=True)
        for name in paths.keys() & set(study.tables):
            shutil.copyfile(paths[name], folder / "scores" / f"{name}.json")
        stored = load_tables(folder)
        tables = {name: stored[name] for name in study.tables if name in stored}
        if not tables:
            raise WordspaceError(f"{results}: has no scores to draw from")
        write_report(study, tables, folder)
        provenance = {
            "study": study.model_dump(mode="json"),
            "tables": {name: table_provenance(scores) for name, scores in tables.items()},
            "files": _files(folder),
        }
        (folder / PROVENANCE).write_text(json.dumps(provenance, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
        for name in set(_files(results)) - {PROVENANCE, *earlier.get("files", []), *provenance["files"]}:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(results / name, folder / name, follow_symlinks=False)
        summary = _summary(results, tables) if new_scores else []
    print(*summary, sep="\n", end="\n" if summary else "")


def _files(folder: Path) -> list[str]:
    return sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_symlink() or path.is_file()
    )


def _earlier_provenance(results: Path) -> dict[str, Any]:
    if not (results / PROVENANCE).is_file():
        if _files(results) and not (results / "scores").is_dir():
            raise WordspaceError(f"{results}: holds files that wordspace did not make; move it, or rename the study")
        return {}
    try:
        provenance = json.loads((results / PROVENANCE).read_bytes())
        return {"study": Heading(**provenance["study"]), "files": provenance["files"]}
    except (ValueError, KeyError, TypeError):
        raise WordspaceError(f"{results / PROVENANCE}: the file is truncated or corrupt") from None


def _summary(results: Path, tables: dict[str, Scores]) -> list[str]:
    tracked = load_tables(results)
    changed = changes(tracked, {name: scores for name, scores in tables.items() if name in tracked})
    lines = [*(f"{name}: new" for name in tables if name not in tracked), *map(str, changed)]
    return [*lines, f"{results / 'README.md'}: {len(changed)} numbers differ from those that were there"]
