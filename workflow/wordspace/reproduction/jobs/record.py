"""What a job writes down about itself, on the machine where it runs: its code, what it read and what it took."""

import json
import os
import platform
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Any
from unicodedata import unidata_version

import icu4py
import psutil
from llvmlite.binding import get_host_cpu_name

from wordspace import __version__
from wordspace.errors import WordspaceError
from wordspace.kernels.code_hash import PACKAGE, ROOT, code_hash
from wordspace.reproduction.products.checksums import checksum, dates
from wordspace.reproduction.products.own_models import imported_files
from wordspace.storage.outputs import replacing_file

# Those that compute, and those that decide which words a text has.
LIBRARIES: tuple[str, ...] = ("numpy", "scipy", "numba", "llvmlite", "gensim", "scikit-learn", "pandas")
LIBRARIES += ("icu4py", "regex", "ftfy", "lxml", "markdown-it-py", "mwparserfromhell")
UNKNOWN = "unknown"


@contextmanager
def recording(basis: dict[str, Any], declared_mb: int) -> Iterator[None]:
    """Record the job that the block runs. `basis` is what the plan expects the job to rest on.

    The code is read first, since it may be edited while the job runs. A job whose files change fails, since no
    checksum would then say what it read.
    """
    for path, expected in basis["inputs"].items():
        if Path(path).exists() and json.loads(Path(path).read_bytes()).get("fingerprint") != expected:
            raise WordspaceError(f"{path}: that job ran with other code or settings than this one; run the study again")
    before = {path: (dates(path), checksum(path)) for path in basis["sha256"]}
    for path, expected in basis["sha256"].items():
        if expected not in (None, before[path][1]):
            advice = "delete it, and run" if Path(path).is_relative_to("build/data") else "run"
            raise WordspaceError(f"{path}: is no longer the file that was planned for; {advice} the study again")
    record: dict[str, Any] = {"commit": commit(), "code": code_hash(*basis["functions"])}
    start, start_date = time.perf_counter(), time.time()
    yield
    imported = sorted(imported_files() - before.keys()) if basis["runs_users_code"] else []
    changed = [path for path, state in before.items() if (dates(path), checksum(path)) != state]
    if changed := changed or [path for path in imported if start_date < os.stat(path).st_ctime < time.time()]:
        raise WordspaceError(f"{changed[0]}: it changed while a job was reading it; run the study again")
    import resource  # Windows has none, and imports this module to say so

    used = resource.getrusage(resource.RUSAGE_SELF)
    record |= {
        "fingerprint": basis["fingerprint"],
        "sha256": {path: checksum(path) for path in imported} | {path: found for path, (_, found) in before.items()},
        "finished": datetime.now(UTC).isoformat(timespec="seconds"),
        "seconds": round(time.perf_counter() - start, 1),
        "cpu_seconds": round(used.ru_utime + used.ru_stime, 1),
        "peak_mb": round(used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6),
        "declared_mb": declared_mb,
        "machine": machine(),
        "versions": {PACKAGE: __version__} | versions(),
    }
    with replacing_file(Path(basis["record"])) as new:
        new.write_text(json.dumps(record), encoding="utf-8")


def versions() -> dict[str, str]:
    own = {"python": platform.python_version(), "unicode": unidata_version, "icu": icu4py.icu_version}
    return own | {name: metadata.version(name) for name in LIBRARIES}


def commit() -> str:
    """Return the checkout's commit, with "+edits" if its package differs, or the commit that pip installed from."""
    if shutil.which("git") and _git("ls-files", "__init__.py"):  # a wheel may lie inside someone else's repository
        return _git("rev-parse", "HEAD") + ("+edits" if _git("status", "--porcelain", ".") else "")
    installed = next(iter(metadata.distributions(name=PACKAGE, path=[str(ROOT)])), None)
    origin = json.loads((installed and installed.read_text("direct_url.json")) or "{}")
    return origin.get("vcs_info", {}).get("commit_id", UNKNOWN)


def _git(*arguments: str) -> str:
    command = ["git", "--no-optional-locks", "-C", os.fspath(ROOT / PACKAGE), *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def machine() -> dict[str, Any]:
    details = Path("/proc/cpuinfo").read_text().splitlines() if platform.system() == "Linux" else []
    names = (line.partition(":")[2].strip() for line in details if line.startswith("model name"))
    return {
        "system": f"{platform.system()} {platform.machine()}",
        "processor": f"{next(names, platform.processor())} ({get_host_cpu_name()})",
        "cores": psutil.cpu_count(),
        "memory_gib": round(psutil.virtual_memory().total / 2**30),
    }
