"""What a table's cell holds: a number, a missing value or a column's name."""

import re

TEXT_COLUMNS = ("text", "sentence", "review", "phrase", "content")
MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "none")
NUMBER = re.compile(r"[-+]?(\d++([.,]\d*+)?|[.,]\d++)([eE][-+]?\d++)?", re.ASCII)


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None


def has_letter(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not is_number(cell)


def column_name(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.lower())
