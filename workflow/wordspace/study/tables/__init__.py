"""A module for each kind of table, named as `kind` is in the config. Each declares `TABLE`, a subclass of `Table`."""

import pkgutil
from functools import cache
from importlib import import_module

from wordspace.study.tables.base import Table


@cache
def table_kinds() -> dict[str, type[Table]]:
    names = (module.name for module in pkgutil.iter_modules(__path__) if module.name != "base")
    return {name: import_module(f"{__name__}.{name}").TABLE for name in names}
