"""The base of all typed config objects, the types that they share, and their faults as one line."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from reprlib import repr as shown
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from wordspace.errors import WordspaceError

Value = TypeVar("Value")


def refuse_unknown_keys(given: Collection[str], known: Collection[str]) -> None:
    for key in given:
        if key not in known:
            raise ValueError(f"unknown key {key!r}; the keys here are {', '.join(known)}")


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _name_the_known_keys(cls, given: Any) -> Any:
        if isinstance(given, Mapping) and cls.model_config["extra"] == "forbid":
            refuse_unknown_keys(given, cls.model_fields)
        return given


def matching(pattern: str, reason: str) -> tuple[Any, Any]:
    """Return annotations for a string. Unlike a bare pattern, they tell the user why it is refused."""

    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"{text!r}: {reason}")
        return text

    return AfterValidator(check), Field(json_schema_extra={"pattern": f"^{pattern}$"})


class SpelledInt(int):
    """A number in a config file, such as 007, whose spelling `str` would not give back."""

    spelling: str


class SpelledFloat(float):
    """The same for a number such as 3.10."""

    spelling: str


def as_text(given: Any) -> Any:
    """Turn a name or title that YAML has read as a number back into what was typed."""
    if isinstance(given, bool):
        raise ValueError(f"YAML reads {str(given).lower()} as a switch; put it in quotes to use it as text")
    return getattr(given, "spelling", str(given)) if isinstance(given, int | float) else given


def _as_list(given: Any) -> Any:
    return given if given is None or isinstance(given, list | tuple) else [given]


def one_or_more(item: Any) -> BeforeValidator:
    """Return the annotation that lets a tuple be given as one value. `item` is what a user types for each."""
    return BeforeValidator(_as_list, json_schema_input_type=item | tuple[item, ...])


def with_home_expanded(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Expand `~` in the settings that name a file, such as a stop list. No other setting starts with it."""

    def expanded(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(expanded, value))
        return os.path.expanduser(value) if isinstance(value, str) else value

    return {key: expanded(value) for key, value in settings.items()}


_NAME_RULE = matching(
    "[A-Za-z0-9][A-Za-z0-9_-]*",
    "a name is part of file names, so it holds only a-z, A-Z, digits, - and _ (a title or label can hold anything)",
)
Text = Annotated[str, BeforeValidator(as_text, json_schema_input_type=str | float)]
Key = Annotated[str, BeforeValidator(as_text), *_NAME_RULE]  # a name where it is defined
Name = Annotated[Key, BeforeValidator(as_text, json_schema_input_type=Key | int)]  # a name where it is used
UserPath = Annotated[
    Text,
    AfterValidator(os.path.expanduser),
    *matching(r"[^{}\n]+", "Snakemake cannot take a path with braces or line breaks"),
]
Texts = Annotated[tuple[Text, ...], one_or_more(Text)]
SettingValues = Annotated[dict[str, Any], AfterValidator(with_home_expanded)]


def choose(kind: str, name: Any, known: Mapping[str, Value]) -> Value:
    name = as_text(name)
    if not isinstance(name, str) or name not in known:
        raise ValueError(f"unknown {kind} {name!r}; choose from {', '.join(known)}")
    return known[name]


@contextmanager
def at(place: str) -> Iterator[None]:
    """Name the place of a fault in the config."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        path = ".".join(str(part) for part in first["loc"] if "[" not in str(part))  # not the branches of a union
        cause = "it is missing" if first["type"] == "missing" else first["msg"].removeprefix("Value error, ")
        if cause.startswith("Input should"):
            path, cause = "", f"{path or 'it'} must{cause.removeprefix('Input should')}, not {shown(first['input'])}"
        raise WordspaceError(": ".join(filter(None, [place, path, cause]))) from None
    except (ValueError, WordspaceError) as error:
        raise WordspaceError(f"{place}: {error}" if place else str(error)) from None
