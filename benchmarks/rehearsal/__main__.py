"""Run the default study under build/rehearsal/, with other addresses and checksums, and shorter training.

An interrupted rehearsal goes on where it stopped. Arguments are passed on to `wordspace run`.
"""

import json
import os
import shutil
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import psutil

from benchmarks.rehearsal.checks import LIMIT_MB, by_kind, file_faults, job_records, memory_faults
from benchmarks.rehearsal.dump import pages, write_archive
from benchmarks.shared import CONFIG, ROOT, source
from wordspace.reproduction.jobs.workload import PROCESS_MB
from wordspace.reproduction.studies.loading import load_config

WORK = ROOT / "build" / "rehearsal"
DUMP_BYTES = {name: CONFIG["sources"][name]["bytes"] for name in ("enwik8", "enwik9")}
BRIEF = {"epochs": 1, "sample": 1e-7}  # rare words are all kept, so the tables take their full memory
SHORTER = {
    "runs": 2,
    "settings": {"word2vec": BRIEF, "glove": {"epochs": 1}, "mlp": {"epochs": 2}, "cnn": {"epochs": 1}},
    "models": {"sgns": BRIEF, "sgns-context": BRIEF},
    "tables": {"norlund-table7": {"twins": {"75-epochs": {"rows": [{"model": "ri-2", "cnn": {"epochs": 2}}]}}}},
}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        """Requests are not printed, since they would break the progress bar."""

    def handle(self) -> None:
        with suppress(ConnectionError):  # A run first asks whether each file is there, and hangs up.
            super().handle()


def served_sources(address: str) -> dict[str, dict[str, Any]]:
    """Fill the server's folder, and return each source's address there and each dump's new checksum."""
    sources: dict[str, dict[str, Any]] = {}
    (served := WORK / "served").mkdir(parents=True, exist_ok=True)
    for name in ("questions-words", "simlex", "pl05", "sst"):
        file = source(name)
        shutil.copyfile(file, served / file.name)
        sources[name] = {"urls": [f"{address}/{file.name}"]}
    for name, size in DUMP_BYTES.items():
        archive, checksum = served / f"{name}.zip", WORK / f"{name}.sha256"
        if not checksum.exists():
            print(f"Making a dump of {size:,} bytes.", flush=True)
            checksum.write_text(write_archive(archive, size, pages(source("enwik8-4mb"), source("wiki2015"))))
        sources[name] = {"urls": [f"{address}/{archive.name}"], "members_sha256": checksum.read_text()}
    return sources


def run_snakemake(overrides: dict[str, Any]) -> float:
    """Return the most memory, in MB, that all its processes held at one time, in this run or one that it resumes."""
    (WORK / "overrides.json").write_text(json.dumps(overrides, indent=1))
    memory = ["--resources", f"mem_mb={LIMIT_MB - PROCESS_MB}"]  # Snakemake is a process too
    options = ["--configfile", "overrides.json", *memory, "--keep-going", *sys.argv[1:]]
    environment = {name: value for name, value in os.environ.items() if name != "WORDSPACE_MIRROR"}
    process = psutil.Popen([sys.executable, "-m", "wordspace", "run", *options], cwd=WORK, env=environment)
    noted = WORK / "peak-mb.txt"
    peak = float(noted.read_text()) if noted.exists() else 0.0
    while process.poll() is None:
        with suppress(psutil.Error):
            held = sum(own.memory_info().rss for own in [process, *process.children(recursive=True)]) / 1e6
            if held > peak:
                noted.write_text(str(peak := held))
        time.sleep(1)
    if process.returncode:
        sys.exit(process.returncode)
    return peak


def main() -> None:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=WORK / "served")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        overrides = {"sources": served_sources(f"http://127.0.0.1:{server.server_port}"), "defaults": SHORTER}
        peak = run_snakemake(overrides)
    if {"-n", "--dry-run"} & set(sys.argv):
        return
    config = load_config(ROOT, overrides)
    build, results = WORK / "build" / config.study, WORK / "results" / config.study
    jobs, large = job_records(build), json.loads((build / "corpora/large/wordspace.json").read_bytes())["info"]
    disk = sum(path.stat().st_size for path in build.parent.rglob("*") if path.is_file())
    print(f"The made-up dump has {large['words']:,} words, and {large['vocabulary']:,} in the vocabulary.")
    print(by_kind(jobs).to_string())
    print(f"All processes together held at most {peak / 1000:.1f} GB, and build/ takes {disk / 1e9:.1f} GB.")
    tables = config.studies.table_names(config.study)
    if faults := [*file_faults(results, tables), *memory_faults(jobs, peak)]:
        sys.exit("\n".join(faults))
    print(f"All {len(tables)} tables of the study and their figures are in {os.path.relpath(results)}/.")


if __name__ == "__main__":
    main()
