"""How a model or classifier declares its settings, with their defaults and limits.

The command's options, the Python keywords, the config's keys and their schema all come from such a class.
"""

import os
from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from wordspace.errors import WordspaceError

if TYPE_CHECKING:
    import pydantic

MAX_DIM = 10_000
MAX_WINDOW = 100
ENOUGH_WORDS = 12_000_000  # the papers' settings were chosen for a corpus of this size or more
MOST_REPEATS = 12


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


def lengthened(epochs: int, words: int) -> int:
    """Raise the epochs for a corpus of under ENOUGH_WORDS, by the square root of its shortfall."""
    return round(epochs * min(max(1, (ENOUGH_WORDS / words) ** 0.5), MOST_REPEATS))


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

    @classmethod
    def defaults_for(cls, words: int, given: Mapping[str, Any]) -> dict[str, Any]:
        """Choose the values that replace the declared ones when `train` gets a corpus of this size."""
        return {}

    def files(self) -> list[str]:
        """List the files that the settings name, so that a changed one trains the model again."""
        return []

    def __post_init__(self) -> None:
        for setting in fields(self):
            object.__setattr__(self, setting.name, _validated(setting, getattr(self, setting.name)))


def _validated(setting: Field, value: Any) -> Any:
    """Return the value as the declared type, so that one compiled kernel serves 1, 1.0 and NumPy's numbers alike."""
    plain = value.tolist() if hasattr(value, "tolist") else value
    plain = os.fspath(plain) if isinstance(plain, os.PathLike) else plain
    try:
        return _adapter(setting).validate_python(plain, strict=True)
    except ValueError:
        raise WordspaceError(f"{setting.name} must be {_allowed(setting)}, not {value!r}") from None


@cache
def _adapter(setting: Field) -> "pydantic.TypeAdapter":
    import pydantic  # a tenth of a second, which the commands that take no settings can save

    kind: Any = Literal[*choices] if (choices := choices_of(setting)) else setting.type
    limited: Any = Annotated[kind, pydantic.Field(**setting.metadata)]
    return pydantic.TypeAdapter(limited)


def _allowed(setting: Field) -> str:
    if choices := choices_of(setting):
        return f"one of {', '.join(choices)}"
    if setting.type is str:
        return "text"
    kind = "a whole number" if setting.type is int else "a number"
    return f"{kind} from {setting.metadata['ge']} to {setting.metadata['le']}"
