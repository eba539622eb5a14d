"""Fingerprints of the package's own code, so that an edit reruns the work that it can affect and no other."""

import ast
import hashlib
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent.parent
# These check, move or display. Settings count by their values instead.
NO_EFFECT_ON_RESULTS = {
    f"wordspace.{name}" for name in ("errors", "limits", "outputs", "progress", "settings", "sources")
}


def _file(module: str) -> Path:
    return ROOT.joinpath(*module.split(".")).with_suffix(".py")


@cache
def _imports(module: str) -> frozenset[str]:
    names: set[str] = set()
    for node in ast.walk(ast.parse(_file(module).read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module and node.module.startswith("wordspace"):
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    return frozenset(name for name in names - NO_EFFECT_ON_RESULTS if _file(name).is_file())


def reachable(*modules: str) -> set[str]:
    """The modules, and every module of this package that they import, directly or not."""
    found, waiting = set(), set(modules)
    while waiting:
        found.add(module := waiting.pop())
        waiting |= _imports(module) - found
    return found


@cache
def source_hash(*modules: str) -> str:
    digest = hashlib.sha256()
    for module in sorted(reachable(*modules)):
        digest.update(_file(module).read_bytes())
    return digest.hexdigest()[:16]
