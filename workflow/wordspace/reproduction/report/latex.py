"""Write a sheet as a LaTeX table and a picture as a figure, which pdflatex compiles whatever a user typed."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator

from wordspace.reproduction.report.charts import Picture
from wordspace.reproduction.report.sheet import Entry, Sheet, anchor_of

HEADING_WIDTH, LABEL_WIDTH = 11, 34  # characters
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
    """Escape any text for LaTeX."""
    quoted = re.sub(r'"([^"]*)"', r"“\1”", unicodedata.normalize("NFC", " ".join(text.split())))
    return "-{}".join("".join(map(_character, piece)) for piece in re.split(r"-(?=-)", quoted))


def _stacked(lines: list[str], side: str, baseline: str) -> str:
    """Stack some lines in one cell, aligned to a `side` and to the top or bottom `baseline`."""
    if len(lines) < 2:
        return "".join(lines)
    return rf"\begin{{tabular}}[{baseline}]{{@{{}}{side}@{{}}}}" + r"\\".join(lines) + r"\end{tabular}"


def _wrapped(text: str, width: int) -> list[str]:
    return list(map(latex_text, textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)))


def _side(entry: Entry) -> str:
    return "l" if entry.decimals is None else "r"


def _cell(entry: Entry, best: bool) -> str:
    """Return a cell. Long labels and spreads take further lines, since a wide table would have to shrink."""
    lines = [rf"\textbf{{{line}}}" if best else line for line in _wrapped(entry.text, LABEL_WIDTH)]
    if entry.small_text:
        lines.append(rf"{{\scriptsize {latex_text(entry.small_text)}}}")
    return _stacked(lines, _side(entry), "t")


def _tabular(sheet: Sheet) -> Iterator[str]:
    yield rf"\begin{{tabular}}{{@{{}}{''.join(map(_side, sheet.columns))}@{{}}}}"
    yield r"\toprule"
    headings = (_stacked(_wrapped(column.heading, HEADING_WIDTH), _side(column), "b") for column in sheet.columns)
    yield " & ".join(headings) + r" \\"
    for number, line in enumerate(sheet.lines):
        if number == 0 or number in sheet.breaks:
            yield r"\midrule"
        cells = " & ".join(_cell(entry, (number, column) in sheet.best) for column, entry in enumerate(line.printed))
        yield "{}" + cells + r" \\"  # without the braces, a rule would take "(" for its option
        if r"\begin{tabular}" in cells:
            yield r"\addlinespace[2pt]"
    yield from (r"\bottomrule", r"\end{tabular}%")


def latex_table(sheet: Sheet) -> str:
    """Return the text of a table's .tex file."""
    lines = [
        r"% Needs \usepackage{booktabs,graphicx}.",
        r"\begin{table*}",
        r"\centering",
        rf"\caption{{{latex_text(sheet.title)}}}",
        rf"\label{{tab:{sheet.anchor}}}",
        r"\smallskip\small\setlength{\tabcolsep}{4pt}",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        *_tabular(sheet),
        "}",
        r"\par\smallskip",
        r"\parbox{\linewidth}{\footnotesize\raggedright",
        *map(latex_text, sheet.all_notes),
        "}",
        r"\end{table*}",
    ]
    return "\n".join([*filter(None, lines), ""])


def latex_figure(picture: Picture) -> str:
    """Return the text of a figure's .figure.tex file, which includes its PDF."""
    caption = latex_text(f"{picture.title}. {picture.caption} {picture.small_print}")
    lines = [
        r"% Needs \usepackage{graphicx}, and the study's folder in \graphicspath.",
        r"\begin{figure*}",
        r"\centering",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        r"\resizebox*{!}{\ifdim\height>0.7\textheight 0.7\textheight\else\height\fi}{%",
        rf"\includegraphics{{{picture.stem}.pdf}}}}}}",
        rf"\caption[{{{latex_text(picture.title)}}}]{{{caption}}}",
        rf"\label{{fig:{anchor_of(picture.stem)}}}",
        r"\end{figure*}",
    ]
    return "\n".join([*lines, ""])
