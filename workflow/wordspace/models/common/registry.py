"""Find the models. Each is a module or folder of models/ that declares three names.

`SETTINGS` is its class of settings, `train(job, settings)` returns its matrix or a `Learned`, and
`cost(size, settings)` a `Cost`. A model with several engines adds `engine(settings)`, the module that trains.
One that knows why its vectors can stay zero says so in `WHY_ZERO`.

Loading a config imports every model. So a model with kernels is a folder, and its `train` imports them when it runs.
"""

import pkgutil
from importlib import import_module
from types import ModuleType

from wordspace import models
from wordspace.settings import Settings


def model_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(models.__path__) if module.name != "common"]


def model_module(name: str) -> ModuleType:
    return import_module(f"{models.__name__}.{name}")


def model_code(name: str, settings: Settings) -> str:
    """Name the module whose code, with all that it imports, makes the vectors."""
    module = model_module(name)
    return module.engine(settings) if hasattr(module, "engine") else module.__name__
