"""Draw labelled dots, with every label legible."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib.style
import numpy as np
import regex
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from numpy.typing import NDArray

from wordspace.analysis.placement import DOT, place_labels
from wordspace.drawing.canvas import COLOURS, FORMATS, STYLE
from wordspace.drawing.fonts import any_weight, characters_by_family, drawn_characters, families_for
from wordspace.errors import WordspaceError
from wordspace.progress import note

DPI = 216
PADDING = 3  # in points, as are all lengths here
MARGIN = 12
SMALLEST_SIDE = 260
ROOM = 9  # the area of the map, over that of its labels
ALIGNMENTS = {-1: "right", 0: "center", 1: "left"}
LONGEST_LABEL = 40  # in letters
# Controls, changes of direction, what is no character, and a word that would not be seen.
UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\p{NChar}]|^[\s\p{DI}]+$")
ADVICE = "install one, such as Noto (on Debian, fonts-noto-core and fonts-noto-cjk; for emoji, fonts-symbola)"


@matplotlib.style.context(["default", STYLE])  # a user's style could hand the words to LaTeX
@any_weight()
def draw(words: Sequence[str], places: NDArray, groups: Sequence[int], asked: int, path: Path) -> None:
    """Save a map with a colour for each group, in which the first `asked` words stand out."""
    labels = [_shortened(UNPRINTABLE.sub(lambda found: _code_points(found[0]), word)) for word in words]
    fonts = characters_by_family([*labels, "<U+0123456789ABCDEF>"])  # which may stand in for a character
    missing = drawn_characters("".join(labels)).difference(*fonts.values())
    left_to_viewer = bool(missing) and path.suffix.lower() == ".svg"
    if missing:
        labels = _despite_missing(labels, missing, asked, path.name, left_to_viewer)
    with warnings.catch_warnings(), matplotlib.rc_context({"svg.fonttype": "none" if left_to_viewer else "path"}):
        if left_to_viewer:
            warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = _figure(labels, [families_for(label, fonts) for label in labels], places, groups, asked)
        figure.savefig(path, metadata=FORMATS[path.suffix.lower()])


def _code_points(text: str) -> str:
    return "".join(f"<U+{ord(character):04X}>" for character in text)


def _shortened(label: str) -> str:
    letters = regex.findall(r"\X", label)
    return label if len(letters) <= LONGEST_LABEL else "".join(letters[: LONGEST_LABEL - 1]) + "…"


def _despite_missing(labels: list[str], missing: set[str], asked: int, name: str, left_to_viewer: bool) -> list[str]:
    lacking = [at for at, label in enumerate(labels) if missing & set(label)]
    others = f" or {len(lacking) - 1:,} more of the words" if lacking[1:] else ""
    cause = f"{name}: no installed font can draw {labels[lacking[0]]!r}{others}"
    if left_to_viewer:
        note(f"{cause}, so the file holds text, and its viewer needs such a font")
        return labels
    if lacking[0] < asked:
        raise WordspaceError(f"{cause}; {ADVICE}, or write an .svg file")
    note(f"{cause}, so code points stand in; {ADVICE}")
    return [label.translate({ord(character): _code_points(character) for character in missing}) for label in labels]


def _figure(labels: list[str], families: list[list[str]], places: NDArray, groups: Sequence[int], asked: int) -> Figure:
    figure = Figure(dpi=DPI)
    renderer, axes = FigureCanvasAgg(figure).get_renderer(), figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    colours = [COLOURS[group % len(COLOURS)] for group in groups]
    # Chinese and Japanese write some of their shared characters differently.
    language = "ja" if regex.search(r"[\p{Hiragana}\p{Katakana}]", "".join(labels)) else "zh"
    texts = []
    for at, (label, family) in enumerate(zip(labels, families, strict=True)):
        look: dict[str, Any] = {"size": 13, "color": colours[at]} if at < asked else {"size": 9, "color": "#222222"}
        look |= {"language": language} if regex.search(r"\p{Han}", label) else {}
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 0}  # lines pass behind a label
        texts.append(axes.text(0, 0, label, family=[*family, "sans-serif"], va="center", bbox=backing, **look))
    sizes = np.array([text.get_window_extent(renderer).size for text in texts]) * 72 / DPI + PADDING

    side = max((ROOM * sizes.prod(axis=1).sum()) ** 0.5, SMALLEST_SIDE)
    dots = places * side / (np.ptp(places, axis=0).max() or 1)
    centres = place_labels(dots, sizes)
    corners = np.array([centres - sizes / 2, centres + sizes / 2])
    for at, (dot, centre, edge) in enumerate(zip(dots, centres, dots.clip(*corners), strict=True)):
        # A label holds on to the side of its dot, since a viewer's font may be narrower than the one that was measured.
        way = int(np.sign(edge[0] - dot[0]))
        texts[at].set(x=centre[0] - way * (sizes[at, 0] - PADDING) / 2, y=centre[1], ha=ALIGNMENTS[way])
        if np.linalg.norm(edge - dot) > DOT + 1:  # the label is not right beside its dot
            end = dot.clip(corners[0, at] + PADDING, corners[1, at] - PADDING)
            axes.plot(*np.transpose([dot, end]), color=colours[at], linewidth=0.5, zorder=1)
    areas = np.where(np.arange(len(dots)) < asked, 60, 18)
    axes.scatter(dots[:, 0], dots[:, 1], s=areas, c=colours, linewidths=0, zorder=2)

    everything = np.vstack([*corners, dots])
    low, high = everything.min(axis=0) - MARGIN, everything.max(axis=0) + MARGIN
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    figure.set_size_inches((high - low) / 72)
    return figure
