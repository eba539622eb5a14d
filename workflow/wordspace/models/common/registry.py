"""Find the models. Each is a module or folder of models/ that declares three names.

`SETTINGS` is its class of settings, `cost(size, settings)` returns a `Cost`, and `train(job, settings)` returns its
matrix or a `Learned`. One that knows why its vectors can stay zero says so in `WHY_ZERO`.

Loading a config imports every model. So a model with kernels is a folder, which has `train` in its training.py. One
with several engines adds `engine(settings)`, which names the module that its `train` loads.
"""

import pkgutil
from importlib import import_module
from types import ModuleType

from wordspace import models


def model_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(models.__path__) if module.name != "common"]


def model_module(name: str) -> ModuleType:
    return import_module(f"{models.__name__}.{name}")


def training_module(name: str) -> str:
    """Name the module that has the model's `train`."""
    module = model_module(name)
    return module.__name__ if hasattr(module, "train") else f"{module.__name__}.training"
