"""The fields of a record, and which of them holds the text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import regex

from wordspace.data.cells import column_name
from wordspace.errors import WordspaceError
from wordspace.progress import note

Record = dict[str, str]  # a nested field is `outer.inner`; an empty one holds ""

SAMPLE_RECORDS, SAMPLE_CHARACTERS = 1000, 2**20
PROSE_WORDS = 2.5  # on average; names, titles and dates have fewer
# Two characters of a script without spaces count as a word.
WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{1,2}|\p{L}\S*")


def flattened(value: Any) -> Record:
    """A record from nested dicts and lists. The values that a list holds for one field become its lines."""
    if isinstance(value, dict) and {"columns", "data"} <= value.keys() <= {"columns", "data", "index"}:
        value = value["data"]  # pandas' orient="split"
    found, waiting = defaultdict(list), [("", _as_row(value))]
    while waiting:
        name, value = waiting.pop()
        if _is_numbered(value) and (name or all(isinstance(row, dict) for row in value.values())):
            value = list(value.values())  # pandas writes an object with a key for each row
        if isinstance(value, dict):
            waiting += [(f"{name}.{key}" if name else key, inner) for key, inner in reversed(value.items())]
        elif not isinstance(value, list | tuple):
            found[name or "text"].append(_spelled(value))
        elif _are_tokens(value):
            found[name or "text"].append(" ".join(value))
        else:
            waiting += [(name, _as_row(item)) for item in reversed(value)]
    return {name: "\n".join(values) for name, values in found.items()}


def _is_numbered(value: Any) -> bool:
    return type(value) is dict and bool(value) and all(map(str.isdigit, value))


def _are_tokens(values: Iterable[Any]) -> bool:
    return all(isinstance(value, str) and " " not in value for value in values)


class _Row(dict):
    """A list of cells, which count from "1" as those of a CSV file without a header do."""


def _as_row(value: Any) -> Any:
    if isinstance(value, list) and not _are_tokens(value) and not any(isinstance(cell, list | dict) for cell in value):
        return _Row((str(at), cell) for at, cell in enumerate(value, 1))
    return value


def _spelled(value: Any) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="ignore")
    return "" if value is None or value != value else str(value)


def sampled(records: Iterator[Record]) -> tuple[list[Record], Iterator[Record]]:
    """The first records, and all of them."""
    sample, length = [], 0
    for record in records:
        sample.append(record)
        length += sum(map(len, record.values()))
        if len(sample) == SAMPLE_RECORDS or length > SAMPLE_CHARACTERS:
            break
    return sample, chain(sample, records)


def text_fields(sample: list[Record], asked: Sequence[str], label: str) -> list[str]:
    """The fields that were asked for. Or else the one named `text`, or the only one that holds running text."""
    names = list(dict.fromkeys(chain.from_iterable(sample)))
    plain = {column_name(name): name for name in reversed(names)}
    if asked:
        return [name if name in names else plain.get(column_name(name), name) for name in asked]
    values = {name: [record[name] for record in sample if record.get(name)] for name in names}
    # A file of one record holds whole columns, with a line for each row.
    words = {name: _mean_words(own if len(sample) > 1 else "".join(own).split("\n")) for name, own in values.items()}
    prose = next((found for least in (PROSE_WORDS, 1, 0) if (found := [n for n in names if words[n] > least])), [])
    chosen = [plain["text"]] if "text" in plain else prose
    if len(chosen) != 1:
        cause = f"{listed(prose)} could each be the text" if prose else f"none of {listed(names)} holds text"
        raise WordspaceError(f"{label}: of its fields, {cause}; name one or more with --text-field")
    if others := [name for name in names if words[name] > 1 and name not in chosen]:
        note(f"{label}: reading the field {listed(chosen)}, and not {listed(others)}; --text-field names others")
    return chosen


def _mean_words(values: Iterable[str]) -> float:
    counts = [len(WORD.findall(value[:1000])) for value in values if value]
    return sum(counts) / max(len(counts), 1)


def texts(records: Iterable[Record], fields: Sequence[str], label: str, names: Iterable[str]) -> Iterator[str]:
    """The value of each of `fields` in each record. `names` are the fields to offer if one of them never occurs."""
    unseen, total, empty = set(fields), 0, 0
    for record in records:
        values = [value for field in fields if (value := record.get(field))]
        if unseen:
            unseen -= record.keys()
        total, empty = total + 1, empty + (not values)
        yield from values
    if unseen:
        raise WordspaceError(f"{label}: no record has the field {listed(sorted(unseen))}; it has {listed(names)}")
    if empty:
        note(f"{label}: {empty:,} of {total:,} records have nothing in {listed(fields)}")


def listed(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    shown = ", ".join(repr(name[:40]) for name in distinct[:12])
    return f"{shown}, ..." if len(distinct) > 12 else shown
