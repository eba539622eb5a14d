"""Undo, through ftfy, what exports do to text: backslash escapes, Python's b'...', and UTF-8 that was encoded twice."""

import re

BYTES_LITERAL = re.compile(r"""b(['"])(.*)\1\s*""")
ESCAPE = re.compile(r"""\\(?:[nrt'"\\]|x[0-9a-f]{2}|u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5})""")
SURE_ESCAPE = re.compile(r"""\\[nxuU"]""")
WINDOWS_PATH = re.compile(r"\b[A-Z]:\\")
# Any byte of UTF-8 that continues a character looks like this in Latin-1 or Windows-1252.
ENCODED_TWICE = re.compile("[Â-ð][\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]")


def mended(text: str) -> str:
    """Mend each line that shows one of these faults. Most text has none, and is passed quickly."""
    is_suspect = "\\" in text or "b'" in text or 'b"' in text or (not text.isascii() and ENCODED_TWICE.search(text))
    return "\n".join(map(_mended_line, text.split("\n"))) if is_suspect else text


def _mended_line(line: str) -> str:
    if literal := BYTES_LITERAL.fullmatch(line):
        line = literal[2]
    # A backslash that starts no escape shows that the others are text too, as in LaTeX.
    if "\\" in line and (literal or SURE_ESCAPE.search(line)) and "\\" not in ESCAPE.sub("", line):
        from ftfy.fixes import decode_escapes, fix_surrogates

        escapes = line if WINDOWS_PATH.search(line) else decode_escapes(line.replace("\\\\n", "\\n"))
        line = fix_surrogates(escapes).replace("\r", "\n").replace("\0", " ")
    if not line.isascii() and ENCODED_TWICE.search(line):
        from ftfy import fix_encoding

        return fix_encoding(line)
    return line
