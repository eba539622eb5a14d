"""The fields of a record, and which of them holds the text."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Any

import regex

from wordspace.data.cells import column_name
from wordspace.errors import WordspaceError
from wordspace.progress import note

Record = dict[str, str]  # a nested field is `outer.inner`; an empty one holds ""

BATCH_RECORDS, BATCH_CHARACTERS, SAMPLE_VALUES = 1000, 2**20, 50
PROSE_WORDS, LATE_PROSE_WORDS = 2.5, 4  # on average; names, titles and dates have fewer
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
            waiting += [(_nested(name, key), inner) for key, inner in reversed(value.items())]
        elif not isinstance(value, list | tuple):
            found[name or "text"].append(_spelled(value))
        elif name and (joined := _joined_spans(value)):
            waiting.append((name, joined))
        elif _are_tokens(value):
            found[name or "text"].append(" ".join(value))
        else:
            waiting += [(name, _as_row(item)) for item in reversed(value)]
    return {name: "\n".join(values) for name, values in found.items()}


def _nested(outer: str, key: str) -> str:
    return outer if key == outer.rpartition(".")[2] == "text" else f"{outer}.{key}" if outer else key


def _joined_spans(items: Sequence[Any]) -> str | dict[str, str] | None:
    """Join a text that is cut into spans of one style each, as in ["A ", {"type": "bold", "text": "boat"}]."""
    spans: list[Any] = [item.get("text") if isinstance(item, dict) else item for item in items]
    if len(spans) < 2 or not all(isinstance(span, str) for span in spans):
        return None
    objects = sum(isinstance(item, dict) for item in items)
    borders = [left[-1:] + right[:1] for left, right in pairwise(spans)]
    is_spaced = any(" " in border for border in borders) and all(" " in at or not at[-1:].isalnum() for at in borders)
    if not (is_spaced or 0 < objects < len(items)):
        return None
    return {"text": "".join(spans)} if objects == len(items) else "".join(spans)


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


def texts(records: Iterator[Record], asked: Sequence[str], label: str) -> Iterator[str | Record]:
    """Yield each record's texts, and then its other fields. A field that only later holds text is found too."""
    batch = _batch(records)
    words = _mean_words(batch, ())
    fields = _text_fields(words, asked, label)
    known = {*fields, *(name for name in words if words[name] > PROSE_WORDS)}
    unseen, total, empty = set(fields), 0, 0
    while batch:
        late = [] if asked else [name for name, mean in _mean_words(batch, known).items() if mean > LATE_PROSE_WORDS]
        if late:
            is_read = column_name(fields[0]) != "text"
            outcome = "which is read too" if is_read else "which --text-field can name"
            note(f"{label}: after {total:,} records, there is also text in {listed(late)}, {outcome}")
            fields, known = fields + late if is_read else fields, known | {*late}
        for record in batch:
            if unseen:
                unseen -= record.keys()
            values = [value for field in fields if (value := record.pop(field, ""))]
            empty += not values
            yield from values
            yield record
        total, batch = total + len(batch), _batch(records)
    if unseen:
        raise WordspaceError(f"{label}: no record has the field {listed(sorted(unseen))}; it has {listed(words)}")
    if empty:
        note(f"{label}: {empty:,} of {total:,} records have nothing in {listed(fields)}")


def _batch(records: Iterator[Record]) -> list[Record]:
    batch, length = [], 0
    for record in records:
        batch.append(record)
        if len(batch) == BATCH_RECORDS or (length := length + sum(map(len, record.values()))) > BATCH_CHARACTERS:
            break
    return batch


def _text_fields(words: dict[str, float], asked: Sequence[str], label: str) -> list[str]:
    """The fields that were asked for. Or else the one named `text`, or the only one that holds running text."""
    plain = {column_name(name): name for name in reversed(words)}
    if asked:
        return [name if name in words else plain.get(column_name(name), name) for name in asked]
    prose = next((found for least in (PROSE_WORDS, 1, 0) if (found := [n for n in words if words[n] > least])), [])
    # A messenger's export has `messages.text`, and the same again by spans in `messages.text_entities.text`.
    outer = [name for name in prose if all(other.startswith(name) for other in prose) and name.endswith(".text")]
    chosen = [plain["text"]] if "text" in plain else outer or prose
    if len(chosen) != 1:
        cause = f"{listed(prose)} could each be the text" if prose else f"none of {listed(words)} holds text"
        raise WordspaceError(f"{label}: of its fields, {cause}; name one or more with --text-field")
    if others := [name for name in words if words[name] > 1 and name not in chosen]:
        note(f"{label}: reading the field {listed(chosen)}, and not {listed(others)}; --text-field names others")
    return chosen


def _mean_words(batch: list[Record], ignored: Collection[str]) -> dict[str, float]:
    """Count the words in an average value of each field, on a sample of those that are not empty."""
    means = {}
    for name in (name for name in dict.fromkeys(chain.from_iterable(batch)) if name not in ignored):
        values = [value for record in batch if (value := record.get(name))]
        values = values if len(batch) > 1 else "".join(values).split("\n")  # one record may hold whole columns
        counts = [len(WORD.findall(value[:1000])) for value in values[:: len(values) // SAMPLE_VALUES + 1] if value]
        means[name] = sum(counts) / max(len(counts), 1)
    return means


def listed(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    shown = ", ".join(repr(name[:40]) for name in distinct[:12])
    return f"{shown}, ..." if len(distinct) > 12 else shown
