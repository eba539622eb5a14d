"""A sheet as a LaTeX table that pdflatex compiles, whatever a user typed."""

import re
import textwrap
import unicodedata

from wordspace.report.grid import Entry, Grid
from wordspace.report.sheet import Sheet

HEADING_WIDTH, LABEL_WIDTH, INLINE_ASIDE = 11, 34, 8  # characters
GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho varsigma sigma tau upsilon "
    "varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
SIGNS = "pm times cdot uparrow downarrow leftarrow rightarrow leq geq neq approx infty dagger mu"
MATH = dict(zip("αβγδεζηθικλμνξπρςστυφχψωΓΔΘΛΞΠΣΥΦΨΩ±×·↑↓←→≤≥≠≈∞†µ", f"{GREEK} {SIGNS}".split(), strict=True))
ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)
LETTERS = dict(zip("ßæÆœŒøØłŁı", ("ss", "ae", "AE", "oe", "OE", "o", "O", "l", "L", "i"), strict=True))
ESCAPES = {
    **{character: "\\" + character for character in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}", "`": r"\`{}"},
    **{"−": "$-$", "–": "{--}", "—": "{---}", "“": "{``}", "”": "{''}", "‘": "{`}", "’": "'", '"': "{''}"},
    **{"…": r"\dots{}", "²": "$^2$", "³": "$^3$"},
    **{character: f"$\\{name}$" for character, name in MATH.items()},
    **{character: f"\\{name}{{}}" for character, name in LETTERS.items()},
}


def _character(character: str) -> str:
    if character in ESCAPES or " " <= character <= "~":
        return ESCAPES.get(character, character)
    base, *marks = list(unicodedata.normalize("NFD", character))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in ACCENTS:
        return f"\\{ACCENTS[marks[0]]}{{{base}}}"
    # pdflatex has no font for other scripts and prints the code point. XeLaTeX and LuaLaTeX get the character.
    code = f"{{[}}U+{ord(character):04X}{{]}}"
    return rf"\ifdefined\Umathchar {character}\else {code}\fi{{}}" if character.isprintable() else code


def latex_text(text: str) -> str:
    quoted = re.sub(r'"([^"]*)"', r"“\1”", unicodedata.normalize("NFC", " ".join(text.split())))
    return "-{}".join("".join(map(_character, piece)) for piece in re.split(r"-(?=-)", quoted))


def _stacked(lines: list[str], side: str, baseline: str) -> str:
    if len(lines) < 2:
        return "".join(lines)
    return rf"\begin{{tabular}}[{baseline}]{{@{{}}{side}@{{}}}}" + r"\\".join(lines) + r"\end{tabular}"


def _wrapped(text: str, width: int) -> list[str]:
    return list(map(latex_text, textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)))


def _cell(entry: Entry, side: str) -> str:
    """Long labels and spreads take further lines, since a wide table would have to shrink."""
    lines = [rf"\textbf{{{line}}}" if entry.best else line for line in _wrapped(entry.text, LABEL_WIDTH)]
    if entry.aside:
        small = rf"{{\scriptsize {latex_text(entry.aside)}}}"
        lines = [*lines, small] if len(entry.aside) > INLINE_ASIDE else [*lines[:-1], f"{lines[-1]}\\,{small}"]
    return _stacked(lines, side, "t")


def _tabular(grid: Grid) -> list[str]:
    sides = ["l" if column < grid.text_columns else "r" for column in range(len(grid.headings))]
    head = (_stacked(_wrapped(text, HEADING_WIDTH), side, "b") for text, side in zip(grid.headings, sides, strict=True))
    lines = [rf"\begin{{tabular}}{{@{{}}{''.join(sides)}@{{}}}}", r"\toprule", " & ".join(head) + r" \\"]
    for number, row in enumerate(grid.rows):
        lines += [r"\midrule"] * (number == 0 or number in grid.breaks)
        lines.append("{}" + " & ".join(map(_cell, row, sides)) + r" \\")  # or a rule would take "(" for its option
        lines += [r"\addlinespace[2pt]"] * (r"\begin{tabular}" in lines[-1])
    return [*lines, r"\bottomrule", r"\end{tabular}%"]


def latex_table(sheet: Sheet) -> str:
    lines = [
        r"% Needs \usepackage{booktabs,graphicx}.",
        r"\begin{table*}",
        r"\centering",
        rf"\caption{{{latex_text(sheet.title)}}}",
        rf"\label{{tab:{sheet.anchor}}}",
        r"\smallskip\small\setlength{\tabcolsep}{4pt}",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        *_tabular(sheet.grid),
        "}",
        r"\par\smallskip",
        r"\parbox{\linewidth}{\footnotesize\raggedright",
        *map(latex_text, sheet.all_notes),
        "}",
        r"\end{table*}",
    ]
    return "\n".join([*filter(None, lines), ""])
