"""A table as it is printed, and its CSV, Markdown and LaTeX forms. Whatever a user typed stays text in each."""

import re
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

LATEX = {
    **{character: "\\" + character for character in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}", "\n": " ", "\r": " "},
    **{"θ": r"$\theta$", "ρ": r"$\rho$", "±": r"$\pm$", "↑": r"$\uparrow$", "↓": r"$\downarrow$", "−": "$-$"},
}


@dataclass(frozen=True)
class Sheet:
    stem: str
    title: str
    records: pd.DataFrame  # for programs: the CSV file
    shown: pd.DataFrame  # for people: the cells under their headings
    notes: list[str] = field(default_factory=list)
    text_columns: int = 1  # these come first, and are set flush left
    keys: tuple[str, ...] = ()  # the columns of `records` that name a row

    @property
    def headings(self) -> list[str]:
        return list(self.shown.columns)

    @property
    def cells(self) -> list[list[str]]:
        return self.shown.to_numpy().tolist()

    def grid(self) -> str:
        rule = ["---" if column < self.text_columns else "--:" for column in range(len(self.headings))]
        rows = [map(markdown_text, self.headings), rule, *(map(markdown_text, row) for row in self.cells)]
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)

    def markdown(self) -> str:
        notes = "\n".join(f"- {markdown_text(note)}" for note in self.notes)
        return f"### {markdown_text(self.title)}\n\n{self.grid()}\n\n{notes}\n"

    def latex(self) -> str:
        head, *body = (" & ".join(map(latex_text, row)) + r" \\" for row in [self.headings, *self.cells])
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


def csv_text(records: pd.DataFrame) -> str:
    def cell(value: Any) -> Any:
        if isinstance(value, float):
            return round(float(value), 4)
        # A spreadsheet would run these as formulas.
        return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value

    return records.astype(object).map(cell).rename(columns=cell).to_csv(index=False, lineterminator="\n")
