"""What the web and terminals leave in text that is otherwise plain: escapes, stray tags and addresses."""

import html
import re
from html.entities import html5

import regex

ESCAPE = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[a-zA-Z]\w{1,31};|(?:amp|nbsp|quot)\b)")
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*+[A-Za-z]")  # a terminal's, as in logs
# These tags can stand inside a word. Any other parts two words.
INLINE_TAGS = {
    *("a", "abbr", "acronym", "b", "bdi", "bdo", "big", "cite", "code", "data", "del", "dfn", "em", "font", "i", "ins"),
    *("kbd", "mark", "nobr", "nowiki", "q", "rb", "ruby", "s", "samp", "small", "span", "strike", "strong", "time"),
    *("sub", "tt", "u", "var", "wbr"),
}
PARTING_TAGS = "h[1-6]|[uod]l|li|d[dt]|p|[bh]r|div|img|sup|pre|center|blockquote|table|tbody|thead|t[rdh]|html|body"
ATTRIBUTE = r"""[ \t]++[\w:-]++=(?:"[^"<\n]*+"|'[^'<\n]*+'|[^\s<>]*+)"""
TAG = re.compile(rf"</?([a-z][a-z0-9]*+)((?:{ATTRIBUTE})*+)[ \t]*+/?>", re.IGNORECASE)
# Text without spaces goes on directly after an address.
REST = r"""[^\s<>"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\u3000-\u303f\uff00-\uffef]*(?<![.,;:!?)\]'])"""
ADDRESS = regex.compile(
    rf"""(?<![\p{{Latin}}0-9_.+@-]) (?:
        (?: [a-z]++:// | www\. | mailto: ) {REST}
        | [\p{{Latin}}0-9_.+-]++ @ [\p{{Latin}}0-9-]++ (?:\.[\p{{Latin}}0-9-]++)++
        | [a-z0-9-]++ (?:\.[a-z0-9-]++)++
          (?: (?<=\.(?-i:com|org|net|edu|gov|co\.uk)) | (?<=\.[a-z]{{2,3}}) (?=/\w) ) (?: /{REST} )?
    ) | https?:// {REST}
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
SIGN_OF_ADDRESS = re.compile(r"[@/.](?:(?<!\.)|(?<=[wW]{3}\.)|com|org|net|edu|gov|co\.uk)")


def without_escapes(text: str) -> str:
    """Undo HTML escapes, and drop a terminal's colour codes.

    Text is often escaped twice. An escape that HTML does not define, as in `R&D;`, stays.
    """
    return ESCAPE.sub(_unescaped, COLOUR_CODE.sub("", text))


def _unescaped(escape: re.Match[str]) -> str:
    if escape[1].startswith("#") or escape[1] in html5:
        return html.unescape(f"&{escape[1]}").replace("\n", " ").replace("\r", " ")
    return f"&{escape[1]}"


def without_tags(text: str) -> str:
    """Remove the tags that HTML defines or that have attributes. Others, such as `<unk>`, are words."""
    return TAG.sub(_untagged, text)


def _untagged(tag: re.Match[str]) -> str:
    if tag[1].lower() in INLINE_TAGS:
        return ""
    return " " if tag[2] or re.fullmatch(PARTING_TAGS, tag[1].lower()) else tag[0]


def without_addresses(lines: str) -> str:
    """Remove web and e-mail addresses. The pattern is slow, so it sees only the lines that may hold one."""
    kept, at = [], 0
    while sign := SIGN_OF_ADDRESS.search(lines, at):
        start, end = max(lines.rfind("\n", at, sign.start()), at), lines.find("\n", sign.end()) + 1 or len(lines)
        kept += [lines[at:start], ADDRESS.sub(" ", lines[start:end])]
        at = end
    return "".join([*kept, lines[at:]])
