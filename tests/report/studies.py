"""Reports to test, each drawn once for all the processes of a test run."""

import json
import os
import shutil

from filelock import FileLock
from helpers import ROOT

from wordspace.report.publish import publish
from wordspace.study.config import Heading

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
    (source := folder.with_name("mine.json")).write_text(json.dumps(scores))
    publish(folder, [source], Heading(name=OWN, title=AWKWARD["RI"], about=AWKWARD["PAR-RI"], tables=("mine",)))


def redrawn(study, tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / f"report-{study}"
    with FileLock(f"{folder}.lock"):
        if (folder / "index.html").exists():
            return folder
        if study == OWN:
            _own_study(folder)
        else:
            shutil.copytree(ROOT / "results" / study / "scores", folder / "scores", dirs_exist_ok=True)
            shutil.copy(ROOT / "results" / study / "provenance.json", folder)
            (folder / "notes.txt").write_text("mine")
            publish(folder)
    return folder
