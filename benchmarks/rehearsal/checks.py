"""What a rehearsal must show: every table and figure, no false name, and memory within its bounds."""

import json
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

LIMIT_MB = 8000
TABLES = [f"garten/{name}" for name in ("table1", "table2", "table3", "controls", "sweep")]
TABLES += [*(f"norlund/table{number}" for number in range(1, 8)), "norlund/controls"]
TABLES += [f"{table}-as-written" for table in TABLES[:4]]
FILES = [f"{table}.{suffix}" for table in TABLES for suffix in ("csv", "md", "tex")]
FILES += [f"{table}.png" for table in (*TABLES[:5], "norlund/table2", "norlund/table7", "norlund/controls")]
FILES += ["norlund/figure1.png", "norlund/figure1.pdf", "norlund/figure1.csv", "claims.csv", "README.md", "index.html"]


def job_records(build: Path) -> pd.DataFrame:
    records = build / "records"
    return pd.DataFrame(
        {"rule": path.relative_to(records).parts[0], "job": path.relative_to(records).as_posix().removesuffix(".json")}
        | json.loads(path.read_bytes())
        for path in sorted(records.rglob("*.json"))
    )


def by_rule(jobs: pd.DataFrame) -> pd.DataFrame:
    grouped = jobs.assign(share=jobs["peak_mb"] / jobs["declared_mb"]).groupby("rule")
    return grouped.agg(
        jobs=("job", "size"),
        cpu_seconds=("cpu_seconds", "sum"),
        peak_mb=("peak_mb", "max"),
        largest_share_of_declared=("share", "max"),
    ).round(2)


def faults(results: Path, jobs: pd.DataFrame, total_peak_mb: float) -> Iterator[str]:
    yield from (f"{name} is missing" for name in FILES if not (results / name).is_file())
    yield from (f"{path} calls the stand-in enwik" for path in results.rglob("*.csv") if b"enwik" in path.read_bytes())
    for job in jobs[jobs["peak_mb"] > jobs["declared_mb"].clip(upper=LIMIT_MB)].itertuples():
        yield f"{job.job} took {job.peak_mb} MB, and declared {job.declared_mb}"
    if total_peak_mb > LIMIT_MB:
        yield f"all jobs together took {total_peak_mb:.0f} MB"
