"""A folder for each kind of table, named as `kind` is in the config.

Its `__init__.py` declares `TABLE`, a subclass of `Table`, which says what is measured. Its `drawing.py` has
`sheet(scores)`, the table as it is printed, and `exhibits(scores, sheet)`, its figures and further CSV files. They are
two files so that planning a study loads no library for drawing.
"""

import pkgutil
from functools import cache
from importlib import import_module

from wordspace.reproduction.tables.base import Table


@cache
def table_kinds() -> dict[str, type[Table]]:
    return {module.name: import_module(f"{__name__}.{module.name}").TABLE for module in pkgutil.iter_modules(__path__)}
