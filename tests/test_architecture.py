"""Imports run one way: each part of the package uses only the parts before it."""

import pkgutil

import pytest

import wordspace
from wordspace.kernels.code_hash import ROOT, reachable

ORDER = [
    "errors",
    "progress",
    "settings",
    "validation",
    "cost",
    "storage",
    "kernels",
    "data",
    "corpus",
    "models",
    "spaces",
    "tasks",
]
ORDER += ["study", "report", "cli", "__main__"]


def test_every_part_has_its_place():
    assert {module.name for module in pkgutil.iter_modules(wordspace.__path__)} == set(ORDER)


@pytest.mark.parametrize("part", ORDER)
def test_no_part_imports_a_later_one(part):
    files = [*ROOT.glob(f"wordspace/{part}.py"), *ROOT.glob(f"wordspace/{part}/**/*.py")]
    modules = [".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__") for file in files]
    used = {name.split(".")[1] for name in reachable(*modules) - {"wordspace"}}
    assert part in used
    assert used <= set(ORDER[: ORDER.index(part) + 1])
