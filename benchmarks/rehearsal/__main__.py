"""Run `snakemake --cores all` under build/rehearsal/, with only addresses, checksums, epochs and runs overridden.

An interrupted rehearsal goes on where it stopped. Arguments are passed on to Snakemake.
"""

import json
import os
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import psutil

from benchmarks.rehearsal.checks import by_rule, faults, job_records
from benchmarks.rehearsal.dump import pages, write_archive
from wordspace.data.sources import Source
from wordspace.study.config import built_in
from wordspace.study.steps import download

ROOT = Path(__file__).parents[2]
WORK = ROOT / "build" / "rehearsal"
SERVED = WORK / "served"
SOURCES = {name: Source(**entry) for name, entry in built_in(ROOT)["sources"].items()}
MADE_UP, REAL = ("enwik8", "enwik9"), ("questions-words", "simlex", "pl05", "sst")
EPOCHS = {"word2vec": 1, "glove": 1, "mlp": 2, "cnn": 1}
RUNS = 2


def fetched(name: str, folder: Path) -> Path:
    if not (path := folder / SOURCES[name].file).exists():
        download.run(path, name, SOURCES[name])
    return path


def served_sources() -> dict[str, dict[str, Any]]:
    """Fill the server's folder, and return each source's file there and its new checksum."""
    sources: dict[str, dict[str, Any]] = {name: {"urls": [fetched(name, SERVED).name]} for name in REAL}
    for name in MADE_UP:
        archive, checksum = SERVED / f"{name}.zip", WORK / f"{name}.sha256"
        if not checksum.exists():
            content = pages(fetched("enwik8-4mb", WORK / "text"), fetched("wiki2015", WORK / "text"))
            checksum.write_text(write_archive(archive, SOURCES[name].bytes or 0, content))
        sources[name] = {"urls": [archive.name], "members_sha256": checksum.read_text()}
    return sources


def run_snakemake(overrides: dict[str, Any]) -> float:
    """Returns the most memory, in MB, that all its processes held at one time."""
    (WORK / "overrides.json").write_text(json.dumps(overrides, indent=1))
    command = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "Snakefile", "--cores", "all", *sys.argv[1:]]
    environment = {name: value for name, value in os.environ.items() if name != "WORDSPACE_MIRROR"}
    process, peak = psutil.Popen([*command, "--configfile", "overrides.json"], cwd=WORK, env=environment), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(one.memory_info().rss for one in [process, *process.children(recursive=True)]))
        time.sleep(1)
    if process.returncode:
        sys.exit(process.returncode)
    return peak / 1e6


class Server(ThreadingHTTPServer):
    def handle_error(self, *_: object) -> None:
        """A run first asks whether each file is there, and hangs up."""


def main() -> None:
    sources = served_sources()
    with Server(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=SERVED)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for source in sources.values():
            source["urls"] = [f"http://127.0.0.1:{server.server_port}/{name}" for name in source["urls"]]
        epochs = {family: {"epochs": count} for family, count in EPOCHS.items()}
        defaults = {"runs": RUNS, "settings": epochs, "models": {"sgns": epochs["word2vec"]}}
        peak = run_snakemake({"sources": sources, "defaults": defaults})
    build = WORK / "build" / "papers"
    jobs, large = job_records(build), json.loads((build / "corpora/large/wordspace.json").read_bytes())["info"]
    print(f"The made-up dump has {large['words']:,} words, and {large['vocabulary']:,} in the vocabulary.")
    print(by_rule(jobs).to_string(), f"All jobs together took at most {peak:.0f} MB.", sep="\n")
    sys.exit("\n".join(faults(WORK / "results" / "papers", jobs, peak)) or None)


main()
