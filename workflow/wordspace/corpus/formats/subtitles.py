"""The spoken words of SubRip, WebVTT and SubStation subtitles."""

import re
from collections.abc import Iterable, Iterator

from wordspace.data.pieces import cut_after

SUFFIXES = (".srt", ".vtt", ".ass", ".ssa")
TIMING = r"[\d:.,]{7,13} ?--> ?[\d:.,]{7,13}"
START = re.compile(rf"\s*+(?:WEBVTT\b|\[Script Info\]|(?:\d+\s+)?{TIMING})")
NO_SPEECH = re.compile(
    rf"^(?:WEBVTT|NOTE|STYLE|REGION)\b(?:[ \t].*)?\n(?:(?!{TIMING}).+\n)*+"
    rf"|(?:^\ufeff?\d++\s*\n|^\n.+\n)?^{TIMING}.*"  # a cue's number or name, and its times
    r"|</?[a-zA-Z\d][^<>\n]*+>|\{\\[^{}\n]*+\}",
    re.MULTILINE,
)
DIALOGUE = re.compile(r"^Dialogue:(?:[^,\n]*+,){9}(.*)", re.MULTILINE)
MOST_LINES = 100  # in a paragraph, since automatic captions have no punctuation
SENTENCE_END = re.compile(r"[.!?。…♪\])\"]\Z")


def speech(chunks: Iterable[str], label: str) -> Iterator[str]:
    """Yield the lines, joined until one ends a sentence. Rolling captions repeat each line, which counts once."""
    held: list[str] = []
    for line in filter(None, map(str.strip, _lines(chunks, label))):
        held += [line] if held[-1:] != [line] else []
        if SENTENCE_END.search(line) or len(held) == MOST_LINES:
            yield " ".join(held)
            held = []
    yield " ".join(held)


def _lines(chunks: Iterable[str], label: str) -> Iterator[str]:
    is_substation = False
    for piece in cut_after(chunks, ("\n\n", "\n"), label):
        if is_substation := is_substation or piece.lstrip().startswith("[Script Info]"):
            piece = re.sub(r"\\[Nnh]", " ", "\n".join(DIALOGUE.findall(piece)))
        yield from NO_SPEECH.sub("", piece).split("\n")
