"""Call the function of a step by its name."""

import inspect
import pkgutil
from typing import Any

from pydantic import validate_call


def call(function: str, arguments: dict[str, Any], **offered: Any) -> Any:
    """Its signature types the JSON `arguments`, and says which of the `offered` ones it takes."""
    run = pkgutil.resolve_name(function)
    takes = inspect.signature(run).parameters
    return validate_call(run)(**arguments, **{name: value for name, value in offered.items() if name in takes})
