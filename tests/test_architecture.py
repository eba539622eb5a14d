"""The package has two wings. Each part uses only the parts before it, and no modules form a circle."""

import ast
import graphlib
import subprocess
import sys
from importlib.util import resolve_name

import pytest
from helpers import ROOT

BASICS = ["errors", "progress", "validation", "settings", "cost", "storage", "kernels", "intervals"]
LIBRARY = [*BASICS, "data", "corpus", "models", "spaces", "tasks", "drawing", "analysis"]
REPRODUCTION = [
    "config",
    "products",
    "measurements",
    "tables",
    "papers",
    "studies",
    "scores",
    "jobs",
    "verdicts",
    "report",
]
ORDER = [*LIBRARY, "reproduction", *REPRODUCTION, "cli", "__main__"]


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


def part_of(module):
    """The `drawing` of a kind of table belongs to the report."""
    _, part, *inner = module.split(".")
    if part != "reproduction" or not inner:
        return part
    return "report" if inner[-1] == "drawing" else inner[0]


def test_no_part_imports_a_later_one(imports):
    assert set(map(part_of, imports)) == set(ORDER)
    assert "wordspace.reproduction.jobs.status" in imports["wordspace.reproduction.report.publish"]
    pairs = [(name, used) for name in imports for used in imports[name]]
    assert not [pair for pair in pairs if ORDER.index(part_of(pair[1])) > ORDER.index(part_of(pair[0]))]


def test_the_librarys_commands_load_nothing_of_the_reproduction(imports):
    using = {name for name, used in imports.items() if ".cli." in name and any(".reproduction" in one for one in used)}
    assert {name.rpartition(".")[2] for name in using} == {
        "main",
        "run",
        "verify",
        "status",
        "report",
        "vectors",
        "step",
        "schema",
    }


def test_no_modules_import_each_other_in_a_circle(imports):
    # A model's folder declares its settings, which its kernels import, and loads those only when it trains.
    own_kernels = {name: {used for used in imports[name] if used.startswith(f"{name}.")} for name in imports}
    graph = {name: used - own_kernels[name] if ".models." in name else used for name, used in imports.items()}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(imports)


def test_planning_a_study_imports_neither_matplotlib_nor_numba():
    program = """import sys
import wordspace.reproduction.jobs.directives, wordspace.reproduction.products.fetching
from wordspace.reproduction.jobs.launching import WORKFLOW
from wordspace.reproduction.jobs.status import Plan, load_config
plan = Plan(load_config(WORKFLOW, {}))
[product.cost(study, 1) for study in plan.config.studies for product in plan.products(study).values()]
print(*sys.modules)"""
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "wordspace.models.word2vec" in loaded
    assert not {"matplotlib", "numba", "gensim", "sklearn"} & set(loaded)
