"""What a file is, from its start and else from its name."""

import codecs
import re
from contextlib import suppress

import puremagic

from wordspace.corpus.formats import markup
from wordspace.data.archives import format_suffix
from wordspace.data.decoding import codec_name
from wordspace.data.records import delimited, json_values, parquet

HEAD_BYTES = 2**14
DUMP_START = re.compile(r"\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(mediawiki|page)\b", re.DOTALL)
# These formats are written in ASCII, so nothing but their start tells them from text.
DOCUMENT_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*(\{\\rtf|%PDF-|%!PS)")
DOCUMENT_KINDS = {b"{\\rtf": "an RTF document", b"%PDF-": "a PDF document", b"%!PS": "a PostScript document"}
COLUMN_BORDER = re.compile(r"[\t|]|[,;]\S")  # most prose has none, which spares a slow search for columns
CONTROL_BYTE = re.compile(rb"[\0-\x06]")
# Most of these share a container, such as zip, so their first bytes do not tell them apart.
KINDS_BY_SUFFIX = {
    **dict.fromkeys((".doc", ".docx"), "a Word document"),
    **dict.fromkeys((".xls", ".xlsx", ".xlsm"), "an Excel workbook"),
    **dict.fromkeys((".ppt", ".pptx"), "a PowerPoint presentation"),
    **dict.fromkeys((".odt", ".ods", ".odp"), "an OpenDocument file"),
    ".epub": "an EPUB book",
}
WEB_ASSETS = {".css": "a style sheet", ".js": "a script", ".map": "a source map", ".svg": "an SVG picture"}


def format_of(name: str, head: str, asked: str | None) -> str:
    is_json, suffix = json_values.START.match(head), format_suffix(name)
    if asked:
        return "jsonl" if asked == "wikiextractor" and is_json else asked
    if DUMP_START.match(head):
        return "wikipedia"
    if re.match(r"\s*<doc\s", head):
        return "wikiextractor"
    if suffix == ".parquet" or head.startswith(parquet.START):
        return "parquet"
    if is_json or suffix in json_values.SUFFIXES:
        return "jsonl"
    if suffix in markup.MARKDOWN_SUFFIXES:
        return "markdown"
    if suffix in delimited.SUFFIXES:
        return "csv"
    if suffix in markup.HTML_SUFFIXES or markup.HTML_START.match(head):
        return "html"
    if COLUMN_BORDER.search(head, 0, 1000) and delimited.is_table(re.sub("\r\n?", "\n", head).replace("\0", "")):
        return "csv"
    return "text"


def kind_if_no_text(name: str, head: bytes, encoding: str) -> str | None:
    """What the file is, such as "a PDF document", or None if it may be text in some encoding."""
    suffix = format_suffix(name)
    if start := DOCUMENT_START.match(head):
        return DOCUMENT_KINDS[start[1]]
    if (
        not CONTROL_BYTE.search(head)
        or _is_wide_text(head)
        or (b"\0" not in head and _decodes(head, codec_name(encoding)))
    ):
        return WEB_ASSETS.get(suffix)
    if suffix in KINDS_BY_SUFFIX:
        return KINDS_BY_SUFFIX[suffix]
    with suppress(puremagic.PureError):
        for match in puremagic.magic_string(head, f"file{suffix}"):
            if match.offset >= 0 and len(match.byte_match.strip(b"\0")) > 1:  # shorter signatures match by chance
                noun = "image" if match.mime_type.startswith("image/") else "file"
                return f"a {match.extension.lstrip('.').upper() or match.name} {noun}"
    return "binary data" if len(CONTROL_BYTE.findall(head)) > max(len(head) / 200, 1) else None  # one is only damage


def _is_wide_text(head: bytes) -> bool:
    """Whether the bytes are UTF-16 or UTF-32, which hold NUL bytes as binary data does."""
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        return True
    widths = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
    return any(text and "".join(text.split()).isprintable() for text in (_decodes(head[:400], name) for name in widths))


def _decodes(head: bytes, codec: str) -> str:
    try:
        return codecs.getincrementaldecoder(codec)().decode(head)
    except UnicodeError:
        return ""


def page_encoding(start: bytes, encoding: str) -> str:
    """The encoding that a web page declares, unless the user named one or the page was saved again as UTF-8."""
    declared = re.search(rb"""<(?:meta[^<>]*charset|\?xml[^<>]*encoding)=["']?([\w-]+)""", start[:HEAD_BYTES], re.I)
    if declared and codec_name(encoding) == "utf-8-sig" and not _decodes(start, "utf-8"):
        with suppress(LookupError):
            name = codecs.lookup(declared[1].decode()).name
            return {"iso8859-1": "cp1252", "ascii": "cp1252", "gb2312": "gb18030"}.get(name, name)  # as browsers do
    return encoding
