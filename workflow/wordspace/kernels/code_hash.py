"""A fingerprint of what some code does, so that an edit reruns the work that it can affect and no other.

It starts from dotted names, and covers the syntax tree of each definition in the package that they use, directly or
not. So a module can hold a job's step beside its plan and its cost. Comments, layout, docstrings, help texts, and the
text in a call that raises an error or prints a note make no result, and are left out. What `import_module` loads must
be named by the caller.
"""

import ast
import hashlib
import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

PACKAGE = "wordspace"
ROOT = Path(__file__).parents[2]
DIGITS = 16
ASSETS = (".yaml", ".json", ".csv", ".txt", ".md", ".html", ".css", ".js", ".tex", ".jinja", ".svg")
PRINTERS = {"wordspace.progress.note", "click.echo", "warnings.warn"}
PLAIN_DECORATORS = {"dataclasses.dataclass", "functools.cache", "contextlib.contextmanager"}
ON_IMPORT = ""  # stands for the statements of a module that take effect without being named

Imports = dict[str, set[str]]  # the dotted names that each imported name stands for


class _Definition(NamedTuple):
    behaviour: str
    uses: frozenset[str]


def cache_root() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir(), PACKAGE)


def _package_state() -> str:
    """Hash the size and the dates of the package's files. No program can set the date of a change of status back."""
    states = []
    for folder, folders, names in os.walk(ROOT / PACKAGE, followlinks=True):
        folders[:] = sorted(set(folders) - {"__pycache__"})
        for name in sorted(name for name in names if name.endswith((".py", *ASSETS))):
            with suppress(FileNotFoundError):  # an editor's lock file
                status = os.stat(f"{folder}/{name}")
                states.append((folder, name, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return hashlib.sha256(ascii(states).encode()).hexdigest()


_first_state = cache(_package_state)


@cache
def code_hash(*names: str) -> str:
    """Hash the definitions or modules with these names. `package.*` stands for all code and data under a folder.

    The data files that lie beside a covered module are covered too. To read the syntax trees takes up to a second, so
    each hash is kept on disk under the state of the package.
    """
    first, key = _first_state(), json.dumps([_package_state(), names, sys.version])
    file = cache_root() / "code" / hashlib.sha256(key.encode()).hexdigest()
    with suppress(OSError):
        if len(kept := file.read_text()) == DIGITS:
            return kept
    found = _worked_out(names)
    if _package_state() == first:  # else some of the trees may be those of earlier code
        with suppress(OSError):  # a folder that cannot be written only costs time
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(found)
    return found


def _worked_out(names: tuple[str, ...]) -> str:
    import yaml

    places = sorted(covered(*names))
    parts = [f"{module}.{name}: {_definition(module, name).behaviour}" for module, name in places]
    beside = {path for module in dict(places) for path in _path(module).glob("*")}
    under = {path for name in names if name.endswith(".*") for path in _path(name[:-2]).rglob("*")}
    for path in sorted(path for path in beside | under if path.suffix in ASSETS):
        text = path.read_text(encoding="utf-8")
        parts.append(ascii(yaml.safe_load(text) if path.suffix == ".yaml" else text))
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:DIGITS]


def covered(*names: str) -> set[tuple[str, str]]:
    """Find the definitions that the names use, each as its module and its name there."""
    found: set[tuple[str, str]] = set()
    waiting = {place for name in names for place in _places(name)}
    while waiting:
        found.add(place := waiting.pop())
        waiting |= {used for name in _definition(*place).uses for used in _places(name)} - found
    return found


def _modules_under(package: str) -> list[str]:
    files = _path(package).rglob("*.py")
    return sorted(".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__") for file in files)


def _path(module: str) -> Path:
    return ROOT.joinpath(*module.split("."))


@cache
def _file(module: str) -> Path | None:
    stem = _path(module)
    # The listing is asked too, since some file systems would find spaces/vectors.py under the name of its class.
    files = (path for path in (stem / "__init__.py", stem.with_suffix(".py")) if path.is_file())
    return next((path for path in files if stem.name in {entry.stem for entry in stem.parent.iterdir()}), None)


@cache
def _places(dotted: str) -> frozenset[tuple[str, str]]:
    """Find what a dotted name stands for, and what runs when its module and the folders above it are imported."""
    parts = dotted.split(".")
    if parts[0] != PACKAGE or dotted == f"{__name__}.code_hash":  # a job uses the hash only to name its caches
        return frozenset()
    if parts[-1] == "*":
        return frozenset(place for module in _modules_under(dotted.removesuffix(".*")) for place in _places(module))
    modules = [module for end in range(len(parts)) if _file(module := ".".join(parts[: end + 1]))]
    module, rest = modules[-1], parts[len(modules) :]
    statements, imports = _parsed(module)
    # A model's `cost` is asked for by the plan, and by nothing that makes its vectors.
    names = rest[:1] if rest and rest[0] in statements.keys() | imports.keys() else statements.keys() - {"cost"}
    return frozenset({(module, name) for name in names} | {(above, ON_IMPORT) for above in modules})


@cache
def _parsed(module: str) -> tuple[dict[str, list[ast.stmt]], Imports]:
    """Sort a module's statements by the names that they define."""
    file = _file(module)
    assert file, module
    tree = ast.parse(file.read_bytes(), file)
    blocks = [node for node in tree.body if not isinstance(node, ast.FunctionDef | ast.ClassDef)]
    imports = _imports(blocks, module)
    statements: dict[str, list[ast.stmt]] = {}
    for node in tree.body:
        for name in _defined(node, imports):
            statements.setdefault(name, []).append(node)
    return statements, imports


def _defined(node: ast.stmt, imports: Imports) -> list[str]:
    if isinstance(node, ast.Import | ast.ImportFrom) or _is_prose(node):
        return []
    if isinstance(node, ast.If) and _dotted(node.test, imports) == {"typing.TYPE_CHECKING"}:
        return []
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        decorators = (_dotted(getattr(call, "func", call), imports) for call in node.decorator_list)
        # Any other decorator may register what it decorates.
        return [node.name] if all(names & PLAIN_DECORATORS for names in decorators) else [node.name, ON_IMPORT]
    if isinstance(node, ast.Assign | ast.AnnAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        named = [part for target in targets for part in getattr(target, "elts", [target])]
        return [part.id if isinstance(part, ast.Name) else ON_IMPORT for part in named]
    return [ON_IMPORT]


def _imports(statements: list[ast.stmt], module: str) -> Imports:
    file, found = _file(module), Imports()
    package = module if file and file.name == "__init__.py" else module.rpartition(".")[0]
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.Import):
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                found.setdefault(name, set()).add(alias.name if alias.asname else name)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                found.setdefault(alias.asname or alias.name, set()).add(f"{source}.{alias.name}")
    return found


def _dotted(node: ast.AST, imports: Imports) -> set[str]:
    """Spell out an imported name or one of its attributes. Anything else gives nothing."""
    if isinstance(node, ast.Attribute):
        return {f"{name}.{node.attr}" for name in _dotted(node.value, imports)}
    return imports.get(node.id, set()) if isinstance(node, ast.Name) else set()


@cache
def _definition(module: str, name: str) -> _Definition:
    statements, shared = _parsed(module)
    if name not in statements:  # the module only passes the name on
        return _Definition(json.dumps(sorted(shared.get(name, ()))), frozenset(shared.get(name, ())))
    reader = _Reader(module, name)
    return _Definition(json.dumps([reader.read(statements[name]), sorted(reader.uses)]), frozenset(reader.uses))


def _is_prose(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


class _Reader:
    """Turns syntax trees into plain lists that are the same under every Python, and notes the names that they use."""

    def __init__(self, module: str, name: str) -> None:
        statements, shared = _parsed(module)
        local = _imports(statements[name], module)
        self.imports = {key: shared.get(key, set()) | local.get(key, set()) for key in shared | local}
        self.neighbours = {own: f"{module}.{own}" for own in statements}
        self.uses: set[str] = set()

    def read(self, node: Any) -> Any:
        if isinstance(node, list):
            return [self.read(item) for item in node if not self._does_nothing(item)]
        if not isinstance(node, ast.AST):
            return ascii(node)
        if isinstance(node, ast.Name | ast.Attribute) and (names := _dotted(node, self.imports)):
            self.uses |= names
            return ast.unparse(node)
        if isinstance(node, ast.Name) and node.id in self.neighbours:
            self.uses.add(self.neighbours[node.id])
        if isinstance(node, ast.Constant):
            return ascii(node.value)
        if isinstance(node, ast.JoinedStr):
            return self._formatted(node)
        # Later Pythons add fields, which are empty in code that the earlier ones take.
        fields = {key: self.read(value) for key, value in self._fields(node) if value not in (None, [])}
        return [type(node).__name__, {key: value for key, value in sorted(fields.items()) if value != []}]

    def _formatted(self, node: ast.JoinedStr) -> list[Any]:
        """Join the text between an f-string's values, which each Python splits in its own way."""
        pieces: list[Any] = [""]
        for part in node.values:
            if isinstance(part, ast.Constant):
                pieces[-1] += part.value
            else:
                pieces += [self.read(part), ""]
        return pieces

    def _fields(self, node: ast.AST) -> Iterator[tuple[str, Any]]:
        """List the fields of a node, without the wording of an error."""
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("Error"):
            yield "func", node.func
        elif isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call):
            kept = [argument for argument in node.exc.args if not _is_text(argument)]
            yield "exc", ast.Call(node.exc.func, kept, node.exc.keywords)
        else:
            yield from ast.iter_fields(node)

    def _does_nothing(self, node: Any) -> bool:
        if isinstance(node, ast.keyword):
            return node.arg in ("help", "description")
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            return bool(_dotted(node.value.func, self.imports) & PRINTERS)
        if isinstance(node, ast.For):
            return all(isinstance(line, ast.Expr) and self._does_nothing(line) for line in node.body + node.orelse)
        return isinstance(node, ast.Import | ast.ImportFrom) or _is_prose(node)


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str))
