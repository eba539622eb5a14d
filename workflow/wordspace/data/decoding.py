"""Bytes to text, with one message for the wrong encoding."""

import codecs
import io
from collections.abc import Iterable, Iterator

import webencodings

from wordspace.errors import WordspaceError

ENCODING_HINT = "name its encoding with --encoding (in a study, the key `encoding`), such as cp1252 or utf-16"


def codec_name(encoding: str) -> str:
    try:
        "a".encode(encoding)  # unlike codecs.lookup, this refuses codecs that are not for text
    except LookupError:
        raise WordspaceError(f"unknown encoding {encoding!r}") from None
    name = codecs.lookup(encoding).name
    return "utf-8-sig" if name == "utf-8" else name


def web_codec(label: str) -> str | None:
    """Name the codec that a page's or a message's label means to a browser. ASCII is part of any default."""
    found = None if "ascii" in label.lower() else webencodings.lookup(label)
    if not found or found.name in ("replacement", "x-user-defined"):
        return None
    return "gb18030" if found.name == "gbk" else found.codec_info.name  # the standard decodes both alike


def decode(
    chunks: Iterable[bytes], encoding: str, label: str, may_be_cut: bool = False, errors: str = "strict"
) -> Iterator[str]:
    """Text whose line ends are all LF. With `may_be_cut`, half a character at the very end is dropped."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(codec_name(encoding))(errors), translate=True)
    line = 1
    try:
        for chunk in chunks:
            text = decoder.decode(chunk)
            if "\0" in text:
                raise WordspaceError(
                    f"{label}: holds NUL bytes, so it is not {encoding} text: if it is text, {ENCODING_HINT}"
                )
            line += text.count("\n")
            yield text
        if not may_be_cut:
            yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object[: error.start].count(b"\n")
        raise WordspaceError(f"{label}, line {line}: not valid {encoding}: {ENCODING_HINT}") from None
