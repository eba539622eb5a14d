"""What is imported is declared, and what is declared is locked."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
import yaml
from helpers import ROOT
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
LOCK = (ROOT / "envs/lock.txt").read_text(encoding="utf-8")
PINS = re.findall(r"^(\S+==.*) \\\n +--hash=sha256:", LOCK, re.MULTILINE)


def test_every_import_is_declared():
    files = [file for suffix in ("py", "smk") for file in (ROOT / "workflow").rglob(f"*.{suffix}")]
    statement = re.compile(r"^ *(?:import (\w+)[\w.]*(?: as \w+)?$|from (\w+)[\w.]* import )", re.MULTILINE)
    imported = {"".join(names) for file in files for names in statement.findall(file.read_text(encoding="utf-8"))}
    declared = {canonicalize_name(Requirement(line).name) for line in PROJECT["dependencies"]}
    provided = {
        name for name, owners in packages_distributions().items() if declared & {*map(canonicalize_name, owners)}
    }
    assert imported - provided - sys.stdlib_module_names == {
        "wordspace",
        "fasttext_pybind",
    }  # the extra `bench` has that


@pytest.mark.parametrize("system", [("linux", "x86_64"), ("darwin", "arm64"), ("darwin", "x86_64")])
@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13"])
def test_the_lock_meets_each_requirement(system, python):
    environment = {"sys_platform": system[0], "platform_machine": system[1], "python_full_version": f"{python}.0"}

    def applying(lines):
        return [own for own in map(Requirement, lines) if not own.marker or own.marker.evaluate(environment)]

    locked = {pin.name: next(iter(pin.specifier)).version for pin in applying(PINS)}
    for needed in applying([*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["dev"]]):
        assert locked[canonicalize_name(needed.name)] in needed.specifier, needed


def test_the_lock_has_no_address_and_conda_has_its_versions():
    conda = yaml.safe_load((ROOT / "envs/wordspace.yaml").read_text(encoding="utf-8"))["dependencies"][-1]["pip"]
    assert "://" not in LOCK and len(PINS) == LOCK.count("==") - sum(pin.count(" == ") for pin in PINS)
    assert any(pin.startswith("numba==") for pin in conda) and set(conda) <= set(PINS)
