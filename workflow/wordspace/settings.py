"""How a model or classifier declares its settings, with their defaults and limits.

The command's options, the Python keywords, the config's keys and their schema all come from such a class.
"""

import os
from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields
from numbers import Integral, Real
from typing import Any, Self

from wordspace.errors import WordspaceError

MAX_DIM = 10_000
MAX_WINDOW = 100


def number(default: float | None, low: float, high: float, help: str) -> Any:
    return field(default=default, metadata={"ge": low, "le": high, "description": help})


def choice(choices: tuple[str, ...], help: str) -> Any:
    return field(default=choices[0], metadata={"json_schema_extra": {"enum": list(choices)}, "description": help})


def free_text(default: str, metavar: str, help: str) -> Any:
    return field(default=default, metadata={"title": metavar, "description": help})


def choices_of(setting: Field) -> list[str] | None:
    return setting.metadata.get("json_schema_extra", {}).get("enum")


def dimensions(default: int) -> Any:
    return number(default, 1, MAX_DIM, help="Dimensions of each vector.")


def window_size(default: int) -> Any:
    return number(default, 1, MAX_WINDOW, help="Words on each side of the focus word.")


def epoch_count(default: int) -> Any:
    return number(default, 1, 10_000, help="Passes over the data.")


def line_unit() -> Any:
    return choice(("paragraph", "sentence"), help="The stretch of text that a context stays within.")


@dataclass(frozen=True)
class Settings:
    seed: int = number(1, 0, 2**31 - 1, help="Seed of all random choices.")

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        known = [setting.name for setting in fields(cls)]
        for key in values:
            if key not in known:
                raise WordspaceError(f"unknown setting {key!r}; the settings are {', '.join(known)}")
        return cls(**values)

    def files(self) -> list[str]:
        """Those that the settings name, so that a changed one trains the model again."""
        return []

    def __post_init__(self) -> None:
        for setting in fields(self):
            name, value = setting.name, getattr(self, setting.name)
            if choices := choices_of(setting):
                if value not in choices:
                    raise WordspaceError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
            elif setting.type is str:
                if not isinstance(value, str | os.PathLike):
                    raise WordspaceError(f"{name} must be text, not {value!r}")
                object.__setattr__(self, name, os.fspath(value))
            elif value is not None or setting.default is not None:
                low, high = setting.metadata["ge"], setting.metadata["le"]
                whole = setting.type is int
                if (
                    isinstance(value, bool)
                    or not isinstance(value, Integral if whole else Real)
                    or not low <= value <= high
                ):
                    raise WordspaceError(
                        f"{name} must be a {'whole ' * whole}number from {low} to {high}, not {value!r}"
                    )
                object.__setattr__(self, name, (int if whole else float)(getattr(self, name)))  # one kernel for all
