"""Read a config file without losing anything that was typed in it."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from wordspace.validation import SpelledFloat, SpelledInt, at

TAG = "tag:yaml.org,2002:"


def read_config_file(path: Path) -> dict[str, Any]:
    """Read JSON or YAML, as Snakemake does, but refuse a key that is given twice."""
    with at(path.name):
        try:
            config = _parse(path.read_text(encoding="utf-8-sig"))
        except (UnicodeDecodeError, yaml.reader.ReaderError):
            raise ValueError("it is not UTF-8 text; save it as UTF-8") from None
        except yaml.MarkedYAMLError as error:
            raise ValueError(f"line {error.problem_mark and error.problem_mark.line + 1}: {error.problem}") from None
        if not isinstance(config, dict):
            raise ValueError("it holds no keys")
        return config


def _parse(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_json_object)
    except json.JSONDecodeError:
        return yaml.load(text, _Loader)


def _refuse_repeats(keys: Iterable[tuple[str, str]]) -> None:
    """Each key comes with the words that say where it stands."""
    seen = set()
    for key, place in keys:
        if key in seen:
            raise ValueError(f"{place}the key {key!r} is given twice")
        seen.add(key)


def _json_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    _refuse_repeats((key, "") for key, _ in pairs)
    return dict(pairs)


class _Loader(yaml.CSafeLoader):
    """Keys, dates and words such as `no` are text here, and a number remembers its spelling in case it is a name."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.checked: set[yaml.Node] = set()

    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        # Flattening adds the keys of `<<` to the node, and those may be repeated.
        if node not in self.checked:
            self.checked.add(node)
            keys = [key for key, _ in node.value if isinstance(key, yaml.ScalarNode) and key.tag != f"{TAG}merge"]
            _refuse_repeats((key.value, f"line {key.start_mark.line + 1}: ") for key in keys)
            for key in keys:
                key.tag = f"{TAG}str"
        super().flatten_mapping(node)

    def construct_switch(self, node: yaml.ScalarNode) -> bool | str:
        """A key that is a switch still takes `yes` and `no`, since pydantic does."""
        text: str = node.value
        return text.lower() == "true" if text.lower() in ("true", "false") else text

    def construct_number(self, node: yaml.ScalarNode) -> int | float:
        number = self.construct_yaml_int(node) if node.tag == f"{TAG}int" else self.construct_yaml_float(node)
        if str(number) == node.value:
            return number
        spelled = SpelledInt(number) if isinstance(number, int) else SpelledFloat(number)
        spelled.spelling = node.value
        return spelled


_Loader.add_constructor(f"{TAG}bool", _Loader.construct_switch)
_Loader.add_constructor(f"{TAG}int", _Loader.construct_number)
_Loader.add_constructor(f"{TAG}float", _Loader.construct_number)
_Loader.add_constructor(f"{TAG}timestamp", lambda _, node: node.value)
