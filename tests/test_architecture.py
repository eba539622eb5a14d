"""Imports run one way: each part of the package uses only the parts before it, and no modules form a circle."""

import ast
import graphlib
import pkgutil
import subprocess
import sys
from importlib.util import resolve_name

import pytest
from helpers import ROOT

import wordspace

BASICS = ["errors", "progress", "settings", "validation", "cost"]
LAYERS = ["storage", "kernels", "data", "corpus", "models", "spaces", "tasks", "study", "papers", "verdicts", "report"]
ORDER = [*BASICS, *LAYERS, "analysis", "cli", "__main__"]


@pytest.fixture(scope="module")
def imports():
    """Give the modules that each module imports, in functions too."""
    files = {
        ".".join(file.relative_to(ROOT / "workflow").with_suffix("").parts): file
        for file in (ROOT / "workflow/wordspace").rglob("*.py")
    }
    found = {name.removesuffix(".__init__"): set() for name in files}
    for name, file in files.items():
        own = found[name.removesuffix(".__init__")]
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                own.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), name.rpartition(".")[0])
                own.update(f"{source}.{one.name}" if f"{source}.{one.name}" in found else source for one in node.names)
    return {name: used & found.keys() - {"wordspace"} for name, used in found.items() if name != "wordspace"}


def test_every_part_has_its_place():
    assert {module.name for module in pkgutil.iter_modules(wordspace.__path__)} <= set(ORDER)


def test_no_part_imports_a_later_one(imports):
    def place(module):
        return ORDER.index(module.split(".")[1])

    assert imports["wordspace.report.publish"] > {"wordspace.study.status"}
    assert not [(name, used) for name in imports for used in imports[name] if place(used) > place(name)]


def test_no_modules_import_each_other_in_a_circle(imports):
    # A model's folder declares its settings, which its kernels import, and loads those only when it trains.
    own_kernels = {name: {used for used in imports[name] if used.startswith(f"{name}.")} for name in imports}
    graph = {name: used - own_kernels[name] if ".models." in name else used for name, used in imports.items()}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(imports)


def test_planning_a_study_imports_neither_matplotlib_nor_numba():
    program = (
        "import sys; from wordspace.study.status import WORKFLOW, Plan, load_config; import wordspace.study.forecast; "
        "[job.cost(study.name, 1) for study in Plan(load_config(WORKFLOW, {})).studies.values() "
        "for job in study.products.values()]; print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "wordspace.models.word2vec" in loaded
    assert not {"matplotlib", "numba", "gensim", "sklearn"} & set(loaded)
