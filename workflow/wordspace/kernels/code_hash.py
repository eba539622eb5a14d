"""A fingerprint of what the package's code does, so that an edit reruns the work that it can affect and no other.

It covers the syntax trees of some modules and of all that they import from the package. Comments, layout, docstrings,
`help=` texts and a module's `cost` estimate make no result, and are left out.
"""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple

import yaml

PACKAGE = "wordspace"
ROOT = Path(__file__).parents[2]
DIGITS = 16
ASSETS = (".yaml", ".json", ".csv", ".txt", ".md", ".html", ".css", ".js", ".tex")


class _Module(NamedTuple):
    behaviour: str
    imports: frozenset[str]


def _file(module: str) -> Path | None:
    stem = ROOT.joinpath(*module.split("."))
    return next((path for path in (stem / "__init__.py", stem.with_suffix(".py")) if path.is_file()), None)


def _is_prose(statement: ast.AST) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _imported(node: ast.AST, package: str) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        source = resolve_name("." * node.level + (node.module or ""), package)
        if source.partition(".")[0] == PACKAGE:
            yield from (f"{source}.{alias.name}" if _file(f"{source}.{alias.name}") else source for alias in node.names)


@cache
def _parsed(module: str) -> _Module:
    file = _file(module)
    assert file, module
    tree = ast.parse(file.read_bytes(), file)
    tree.body = [node for node in tree.body if not (isinstance(node, ast.FunctionDef) and node.name == "cost")]
    # Importing a module runs its folder's __init__ too. The package's own only lists the public names.
    imports = {module.rpartition(".")[0]} - {PACKAGE}
    for node in ast.walk(tree):
        imports.update(_imported(node, ".".join(file.parent.relative_to(ROOT).parts)))
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [statement for statement in node.body if not _is_prose(statement)]
        elif isinstance(node, ast.Call):
            node.keywords = [keyword for keyword in node.keywords if keyword.arg != "help"]
    return _Module(ast.unparse(tree), frozenset(name for name in imports if name.partition(".")[0] == PACKAGE))


def reachable(*modules: str) -> set[str]:
    """The modules, and every module of this package that they import, directly or not."""
    found, waiting = set(), set(modules)
    while waiting:
        found.add(module := waiting.pop())
        waiting |= _parsed(module).imports - found
    return found


def _assets(module: str) -> Iterator[str]:
    """The data files and templates in a package's folder. Of YAML, only the values count."""
    file = _file(module)
    for path in sorted(file.parent.iterdir()) if file and file.name == "__init__.py" else []:
        if path.is_file() and path.suffix in ASSETS:
            text = path.read_text(encoding="utf-8")
            yield repr(yaml.safe_load(text)) if path.suffix == ".yaml" else text


@cache
def code_hash(*modules: str) -> str:
    parts = (part for name in sorted(reachable(*modules)) for part in (name, _parsed(name).behaviour, *_assets(name)))
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:DIGITS]
