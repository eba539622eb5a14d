"""A table, and its CSV, Markdown and LaTeX forms. Whatever a user typed stays text in each."""

import csv
import io
import re
from dataclasses import dataclass, field
from typing import Any

LATEX = {
    **{character: "\\" + character for character in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}", "\n": " ", "\r": " "},
    **{"θ": r"$\theta$", "ρ": r"$\rho$", "±": r"$\pm$", "↑": r"$\uparrow$", "↓": r"$\downarrow$", "−": "$-$"},
}


@dataclass(frozen=True)
class Table:
    stem: str
    title: str
    records: list[dict[str, Any]]  # for programs: the CSV file
    shown: list[dict[str, str]]  # for people: the cells under their headings
    notes: list[str] = field(default_factory=list)
    text_columns: int = 1  # these come first, and are set flush left
    key_columns: int | None = None  # those of them that name a row; by default all

    @property
    def headings(self) -> list[str]:
        return list(self.shown[0])

    def grid(self) -> str:
        rule = ["---" if column < self.text_columns else "--:" for column in range(len(self.headings))]
        rows = [map(markdown_text, self.headings), rule, *(map(markdown_text, row.values()) for row in self.shown)]
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)

    def markdown(self) -> str:
        notes = "\n".join(f"- {markdown_text(note)}" for note in self.notes)
        return f"### {markdown_text(self.title)}\n\n{self.grid()}\n\n{notes}\n"

    def latex(self) -> str:
        head, *body = (
            " & ".join(map(latex_text, row)) + r" \\" for row in [self.headings, *(row.values() for row in self.shown)]
        )
        columns = "l" * self.text_columns + "r" * (len(self.headings) - self.text_columns)
        caption = latex_text(" ".join([f"{self.title}.", *self.notes]))
        lines = [
            r"% Needs \usepackage{booktabs,adjustbox}.",
            r"\begin{table}",
            r"\centering",
            r"\begin{adjustbox}{max width=\linewidth}",
        ]
        lines += [
            rf"\begin{{tabular}}{{{columns}}}",
            r"\toprule",
            head,
            r"\midrule",
            *body,
            r"\bottomrule",
            r"\end{tabular}",
        ]
        return "\n".join([*lines, r"\end{adjustbox}", rf"\caption{{{caption}}}", r"\end{table}", ""])


def latex_text(text: str) -> str:
    return text.translate(str.maketrans(LATEX))


def markdown_text(text: str) -> str:
    escaped = re.sub(r"([\\`*\[\]<>|#~$&]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", " ".join(text.split()))
    return re.sub(r"^([-+](?= )|\d+[.)](?= ))", lambda start: f"{start[0][:-1]}\\{start[0][-1]}", escaped)


def csv_text(records: list[dict[str, Any]]) -> str:
    def cell(value: Any) -> Any:
        if isinstance(value, float):
            return round(value, 4)
        # A spreadsheet would run these as formulas.
        return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value

    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows(map(cell, row) for row in [list(records[0]), *(list(record.values()) for record in records)])
    return text.getvalue()
