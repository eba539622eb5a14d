"""What a file is, from its start and else from its name."""

import codecs
import re
from contextlib import suppress

import puremagic

from wordspace.corpus.formats import html, mail, markdown, subtitles, wikiextractor, xml
from wordspace.data.archives import format_suffix
from wordspace.data.decoding import codec_name, web_codec
from wordspace.data.records import columnar, delimited, json_values

HEAD_BYTES = 2**14
DUMP_START = re.compile(r"\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(mediawiki\b|page\b.*?<(text|revision)\b)", re.DOTALL)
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
NO_PROSE = {".css": "a style sheet", ".js": "a script", ".map": "a source map", ".svg": "an SVG picture"}
NO_PROSE[".ipynb"] = "a notebook"
STAMP = r"\W{0,2}\d{1,4}[/.]\d\d?[/.]\d{2,4},? \d\d?[:.]\d\d[^\]\n-]{0,12}"
# A line of WhatsApp, IRC or Telegram. A name in capitals is a log's level.
CHAT_LINE = (
    rf"{STAMP}(?:\]| -) (?![A-Z]{{4,}}:)[^:\n]{{1,40}}: |\[?[\d: -]{{5,19}}\]? <[^<>\n]+> |.{{1,40}}, {STAMP}\]$"
)
NEWS_LINE = r"\d+ of \d+ DOCUMENTS?|(?:LOAD-DATE|Load-Date|ProQuest document ID): .*|Document [A-Z\d]{10,}\w{10}"
# These are text, but their dates, names and notices would pass for words.
EXPORTS = {
    "a chat export": re.compile(rf"\A(?:(?:.*\n){{0,20}}?(?:{CHAT_LINE}).*\n){{3}}", re.MULTILINE),
    "an export of a news database": re.compile(rf"^[ \t]*+(?:{NEWS_LINE}) *$", re.MULTILINE),
}


def format_of(name: str, head: str, asked: str | None) -> str:
    head = head.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    is_json, suffix = json_values.START.match(head), format_suffix(name)
    is_xml = suffix in xml.SUFFIXES or head.lstrip().startswith("<?xml")
    if asked:
        return "jsonl" if asked == "wikiextractor" and is_json else asked
    for format, is_it in {
        "wikipedia": DUMP_START.match(head),
        "wikiextractor": wikiextractor.START.match(head),
        "parquet": suffix == ".parquet" or head.startswith(columnar.PARQUET_START),
        "arrow": suffix in columnar.ARROW_SUFFIXES,
        "jsonl": is_json or suffix in json_values.SUFFIXES,
        "markdown": suffix in markdown.SUFFIXES,
        "csv": suffix in delimited.SUFFIXES,
        "html": suffix in html.SUFFIXES or (html.START.match(head) and (not is_xml or "<html" in head.lower())),
        "xml": is_xml or xml.START.match(head),
        "subtitles": suffix in subtitles.SUFFIXES or subtitles.START.match(head),
        "email": suffix in mail.SUFFIXES or mail.START.match(head),
    }.items():
        if is_it:
            return format
    if COLUMN_BORDER.search(head, 0, 1000) and delimited.is_table(head):
        return "csv"
    return "text"


def kind_of_export(head: str) -> str | None:
    return next((kind for kind, sign in EXPORTS.items() if sign.search(head.replace("\r", ""))), None)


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
        return NO_PROSE.get(suffix)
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
        return web_codec(declared[1].decode()) or encoding
    return encoding
