"""Vectors whose numbers share one cell, as in `cat<TAB>0.5,1.5` or pandas' `cat,"[0.5, 1.5]"`."""

import re

NUMBER = r"[-+]?\d++\.\d*+(?:[eE][-+]?\d++)?|[-+]?\d++[eE][-+]?\d++"
LISTED = re.compile(
    rf'(?P<word>"(?:[^"]|"")*+"|[^\t ,;]++)(?P<after>[\t ,;])(?P<open>"?\[? *+)'
    rf'(?P<values>(?:{NUMBER})(?P<between>, ?| ++)(?:(?:{NUMBER})[, ]*+)++)\]?"?\s*+'
)


def is_listed(line: str) -> bool:
    match = LISTED.fullmatch(line)
    return bool(match and (match["open"].strip() or (match["after"] == ",") != (match["between"][0] == ",")))


def listed_cells(line: str) -> tuple[str | None, list[str]]:
    if not (match := LISTED.fullmatch(line)):
        return None, []
    word = match["word"]
    return word[1:-1].replace('""', '"') if len(word) > 2 and word[0] == '"' else word, re.findall(
        NUMBER, match["values"]
    )
