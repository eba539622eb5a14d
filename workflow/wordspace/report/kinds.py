"""Find the kinds of table. Each is a module of report/tables/, named as `kind` is in the config.

It declares `TABLE`, a subclass of `Table` with its keys and the results that it needs; `sheet(scores)`, the table
itself; and `exhibits(scores)`, its figures and further files.
"""

from importlib import import_module
from types import ModuleType

from wordspace.report import tables


def kind_module(kind: str) -> ModuleType:
    return import_module(f"{tables.__name__}.{kind}")
