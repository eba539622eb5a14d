"""The base of all typed config objects, and their faults as one line."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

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
    """Annotations for a string. Unlike a bare pattern, they tell the user why."""

    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"{text!r}: {reason}")
        return text

    return AfterValidator(check), Field(json_schema_extra={"pattern": f"^{pattern}$"})


Name = Annotated[
    str,
    *matching(
        "[A-Za-z0-9][A-Za-z0-9_-]*",
        "a name is part of file names, so it holds only a-z, A-Z, digits, - and _ (a title or label can hold anything)",
    ),
]


def choose(kind: str, name: Any, known: Mapping[str, Value]) -> Value:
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
        raise WordspaceError(": ".join(filter(None, [place, path, cause]))) from None
    except (ValueError, WordspaceError) as error:
        raise WordspaceError(f"{place}: {error}") from None
