"""The names of results, which tie a table's cells to the files under build/ and to the tracked scores."""

from typing import Any

Config = dict[str, Any]


def score_name(table: Config, space: str, data: str, task: str) -> str:
    """`task` is "analogies" or "similarity"."""
    return f"{task}/{table['corpus']}/{space}/{data}"


def fit_name(table: Config, row: Config, data: str) -> str:
    return f"{table['kind']}/{table['corpus']}/{row['spaces'][0]}/{data}"


def search_name(table: Config) -> str:
    parts = "+".join(row["spaces"][0] for row in table["rows"])
    return f"search/{table['corpus']}/search+{parts}/{table['analogies']}"


def run_count(row: Config, classifier: str) -> int:
    return row["runs"][classifier] if isinstance(row["runs"], dict) else row["runs"]


def cell_name(table: Config, row: Config, classifier: str, data: str) -> str:
    updated = "-".join(filter(None, [row["update"], row.get("form")]))
    return f"sentiment/{table['corpus']}/{row['spaces'][0]}/{data}.{classifier}.{updated}.{run_count(row, classifier)}"


def result_names(table: Config) -> list[str]:
    rows, present = table["rows"], [name for name, data in table["data"].items() if data]
    if table["kind"] in ("simlex", "theta"):
        names = [fit_name(table, row, data) for row in rows for data in present]
    elif table["kind"] == "search":
        names = [search_name(table)]
    elif table["kind"] == "sentiment":
        names = [
            cell_name(table, row, classifier, data)
            for classifier in table["classifiers"]
            for row in rows
            for data in present
        ]
    else:
        tasks = {data: "analogies" if data == table.get("analogies") else "similarity" for data in present}
        names = [score_name(table, space, *task) for row in rows for space in row["spaces"] for task in tasks.items()]
    return list(dict.fromkeys(names))
