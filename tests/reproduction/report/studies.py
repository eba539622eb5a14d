"""Reports to test, each drawn once for all the processes of a test run."""

import functools
import json
import os
from dataclasses import replace

from filelock import FileLock
from helpers import ROOT

from wordspace.reproduction.report.outline import Outline
from wordspace.reproduction.report.pages import write_report
from wordspace.reproduction.scores.loading import load_scores, load_tables
from wordspace.reproduction.studies.loading import Heading

TRACKED = ("smoke", "wiki2015")
OWN = "own"
AWKWARD = {
    "RAND": "(α ≤ é) жук <i>100%</i> & $x_1$ | {a} -- #2",
    "RI": "a_label_" + "with_no_space_" * 6,
    "PAR-RI": '</script><img src=x> [one](two) "three"',
}


def _own_study(folder):
    """A user's table: no paper's, and with awkward text."""
    scores = json.loads((ROOT / "results/smoke/scores/norlund-table7.json").read_bytes())
    table = scores["table"]
    rows = [row | {"label": AWKWARD[row["label"]]} for row in table["rows"] if row["label"] in AWKWARD]
    table |= {"name": "mine", "title": AWKWARD["RAND"], "rows": rows, "classifiers": ["mlp"], "figure_words": ["bad"]}
    for number, record in enumerate(scores["jobs"].values()):
        record["commit"] = "unknown" if number else "0123456789" * 4 + "+edits"
    (source := folder.with_name("mine.json")).write_text(json.dumps(scores))
    claim = {
        "statement": AWKWARD["PAR-RI"],
        "table": "mine",
        "score": "sst",
        "compare": {"row": "ri-2", "minus": "rand"},
    }
    heading = Heading(name=OWN, title=AWKWARD["RI"], about=AWKWARD["PAR-RI"], tables=("mine",), claims={"c": claim})
    write_report(heading, {"mine": load_scores(source)}, folder, {"mine": [AWKWARD["RAND"], "another window"]})


@functools.cache
def tracked(study):
    """The heading, the tables and the reasons why some were out of date, as the study was last drawn."""
    provenance = json.loads((ROOT / "results" / study / "provenance.json").read_bytes())
    heading, tables = Heading(**provenance["study"]), load_tables(ROOT / "results" / study)
    return heading, {name: tables[name] for name in heading.tables if name in tables}, provenance["outdated"]


@functools.cache
def report(study):
    return Outline(*tracked(study))


def redrawn(study, tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / f"report-{study}"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            if study == OWN:
                _own_study(folder)
            else:
                heading, tables, outdated = tracked(study)
                write_report(heading, tables, folder, outdated)
            (folder / "provenance.json").touch()
    return folder


def on_less_text(name, words):
    """A table of wiki2015, as if its corpus had been of another size."""
    stored = (ROOT / f"results/wiki2015/scores/{name}.json").read_text(encoding="utf-8")
    scores = tracked("wiki2015")[1][name]
    return replace(scores, results=json.loads(stored.replace('"words": 123073804', f'"words": {words}'))["results"])
