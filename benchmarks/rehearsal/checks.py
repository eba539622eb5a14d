"""What a rehearsal must show: every table and figure, no false name, and memory within its bounds."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

LIMIT_MB = 11000
# These are drawn from the study's tables, and are no tables of the study themselves.
SETTINGS_TABLES = [f"norlund-table{number}" for number in (1, 3, 4, 5, 6)]
OTHER_FILES = ["README.md", "index.html", "claims.csv", *(f"norlund/figure1.{kind}" for kind in ("png", "pdf", "csv"))]
IMAGE = re.compile(r"!\[.*?\]\((\S+?)\)")


def job_records(build: Path) -> pd.DataFrame:
    records, rows = build / "records", []
    for path in sorted(records.rglob("*.json")):
        job = path.relative_to(records).with_suffix("")
        kind = "/".join(job.parts[:2]) if job.parts[0] == "results" else job.parts[0]
        rows.append(json.loads(path.read_bytes()) | {"kind": kind, "job": job.as_posix()})
    return pd.DataFrame(rows)


def by_kind(jobs: pd.DataFrame) -> pd.DataFrame:
    grouped = jobs.assign(share=jobs["peak_mb"] / jobs["declared_mb"]).groupby("kind")
    return grouped.agg(
        jobs=("job", "size"),
        cpu_seconds=("cpu_seconds", "sum"),
        peak_mb=("peak_mb", "max"),
        largest_share_of_declared=("share", "max"),
    ).round(2)


def file_faults(results: Path, tables: Sequence[str]) -> Iterator[str]:
    stems = [name.replace("-", "/", 1) for name in (*tables, *SETTINGS_TABLES)]
    files = [*OTHER_FILES, *(f"scores/{name}.json" for name in tables)]
    files += [f"{stem}.{suffix}" for stem in stems for suffix in ("csv", "md", "tex")]
    files += [f"{stem}.png" for stem in stems[: len(tables)]]
    expected = {results / name for name in files}
    for page in results.rglob("*.md"):
        expected |= {page.parent / image for image in IMAGE.findall(page.read_text(encoding="utf-8"))}
    yield from (f"{path} is missing" for path in sorted(expected) if not path.is_file())
    yield from (f"{path} calls the stand-in enwik" for path in results.rglob("*.csv") if b"enwik" in path.read_bytes())


def memory_faults(jobs: pd.DataFrame, total_peak_mb: float) -> Iterator[str]:
    for job in jobs[jobs["peak_mb"] > jobs["declared_mb"].clip(upper=LIMIT_MB)].itertuples():
        yield f"{job.job} took {job.peak_mb} MB, and declared {job.declared_mb}"
    if total_peak_mb > LIMIT_MB:
        yield f"all jobs together took {total_peak_mb:.0f} MB"
