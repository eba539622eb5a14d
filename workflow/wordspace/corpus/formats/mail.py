"""The bodies of e-mail, as one message or as a mailbox, through Python's `email`."""

import email
import re
from collections.abc import Iterable
from email.message import Message

from wordspace.corpus.documents import Visible
from wordspace.corpus.formats import html
from wordspace.data.decoding import web_codec
from wordspace.errors import WordspaceError

SUFFIXES = (".eml", ".mbox")
HEADER = r"[!-9;-~]++:.*\n(?:[ \t].*\n)*+"
SENDER_LINE = rf"From \S.*\d:\d\d.*\n(?={HEADER})"  # it starts each message of a mailbox
START = re.compile(rf"{SENDER_LINE}|(?=(?:{HEADER})*?From:)(?:{HEADER})*?(?i:Subject|Message-ID|MIME-Version):")
NEXT_MESSAGE = re.compile(rf"\n(?={SENDER_LINE})".encode())
LARGEST_MESSAGE = 2**28  # bytes, with its attachments


def bodies(chunks: Iterable[bytes], encoding: str, label: str) -> Visible:
    """Yield the text of each message, without headers and attachments. A part that names no encoding has `encoding`."""
    held = bytearray()
    for chunk in chunks:
        searched = max(len(held) - 2000, 0)
        held += chunk
        start = 0
        for border in list(NEXT_MESSAGE.finditer(bytes(held[searched:]))):
            end = searched + border.end()
            yield from _message(held[start:end], encoding, label)
            start = end
        del held[:start]
        if len(held) > LARGEST_MESSAGE:
            raise WordspaceError(f"{label}: a message is larger than the limit of {LARGEST_MESSAGE // 2**20} MiB")
    yield from _message(held, encoding, label)


def _message(raw: bytearray, encoding: str, label: str) -> Visible:
    """Spaces at the end of a line mean nothing, and would keep quoted-printable from joining it to the next."""
    lines = raw.removeprefix(b"\xef\xbb\xbf").splitlines()
    message = email.message_from_bytes(b"\n".join(line.rstrip() for line in lines))
    columns = {name: str(message[name]) for name in ("from", "date") if name in message}
    return [*_texts(message, encoding, label), columns]


def _texts(part: Message, encoding: str, label: str) -> list[str]:
    if isinstance(inner := part.get_payload(), list):
        found = [_texts(own, encoding, label) for own in inner if isinstance(own, Message)]
        if part.get_content_subtype() == "alternative":  # the plainest form comes first
            return next(filter(None, found), [])
        return [text for texts in found for text in texts]
    is_text = part.get_content_type() in ("text/plain", "text/html") or part.get_content_maintype() == "multipart"
    if not is_text or part.get_content_disposition() == "attachment":
        return []
    body: bytes = part.get_payload(decode=True)  # type: ignore[assignment]
    text = body.decode(web_codec(part.get_content_charset("")) or encoding, errors="replace")
    text = "".join(html.prose([text], label)) if part.get_content_subtype() == "html" else text
    return [text] if text.strip() else []
