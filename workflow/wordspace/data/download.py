"""Fetch a data set from its address, a mirror folder or gensim's bundle, and verify it."""

import gzip
import hashlib
import shutil
import time
import zlib
from contextlib import suppress
from fnmatch import fnmatchcase
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

import requests
import urllib3

from wordspace import __version__
from wordspace.data.archives import first_bytes, members
from wordspace.data.bundled import bundled_file
from wordspace.data.sentence_sets import training_text
from wordspace.data.sources import Source
from wordspace.errors import WordspaceError
from wordspace.progress import note, progress
from wordspace.storage.outputs import beside, replacing_file

RETRIES = 2  # how often an attempt that gains nothing is repeated
LONGEST_WAIT = 600  # seconds; a server that asks for more is given up
USER_AGENT = f"wordspace/{__version__} (fetches public data sets for word vector research)"
GZIP_SUFFIXES, GZIP_MAGIC = (".gz", ".tgz"), b"\x1f\x8b"
TRANSFER_ERRORS = (requests.RequestException, urllib3.exceptions.HTTPError)
CONNECT_AND_READ_TIMEOUT = (20, 60)  # seconds
CHUNK_BYTES = 2**16
MIRROR_ADVICE = "Put a copy in a folder, and name that with `--config mirror=FOLDER` or the variable WORDSPACE_MIRROR"


def fetch(source: Source, target: Path, mirror: Path | None = None) -> None:
    with replacing_file(target) as new:
        if source.bundled:
            _unpack(source, bundled_file(source.file), new)
        elif not mirror:
            _download(source, beside(target, "download"), new)
        elif found := _in_mirror(source, mirror):
            _unpack(source, found, new)
        else:
            raise WordspaceError(str(why_missing(source, mirror)))
        if source.training_text:
            new.write_text(training_text(new), encoding="utf-8", newline="\n")


def why_missing(source: Source, mirror: Path | None) -> str | None:
    """Say why the source cannot be had, if it cannot. This reads no content, and leaves passing faults to `fetch`."""
    if source.bundled or (mirror and _in_mirror(source, mirror)):
        return None
    if mirror:
        names, urls = " or ".join(source.names_in_mirror), " or ".join(source.urls)
        return f"{mirror}: the mirror has no {names}; get it from {urls}"
    failures = []
    for url in source.urls:
        try:
            with _request(url, 0) as response:
                may_pass = response.status_code >= HTTPStatus.TOO_MANY_REQUESTS and _asked_wait(response) is None
                if response.ok or may_pass:
                    return None
                response.raise_for_status()
        except TRANSFER_ERRORS as error:
            failures.append(f"{url} ({_cause(error)})")
    return f"{source.names_in_mirror[-1]} from {' or '.join(failures) or 'no address'}"


def _in_mirror(source: Source, mirror: Path) -> Path | None:
    return next((mirror / name for name in source.names_in_mirror if (mirror / name).is_file()), None)


def _download(source: Source, folder: Path, new: Path) -> None:
    """Try each address in turn.

    What has arrived stays in `folder` until the file is whole, so that a later attempt or run goes on from there.
    """
    failures = []
    for url in source.urls:
        name = PurePosixPath(urlsplit(url).path).name or "file"
        partial = folder / hashlib.sha256(url.encode()).hexdigest()[:16] / name
        partial.parent.mkdir(parents=True, exist_ok=True)
        if not (cause := _from_address(source, url, partial, new)):
            shutil.rmtree(folder)
            return
        failures.append(f"{url} ({cause})")
    if not any(path.is_file() for path in folder.rglob("*")):
        shutil.rmtree(folder, ignore_errors=True)
    raise WordspaceError(f"cannot download {source.names_in_mirror[-1]} from {' or '.join(failures)}. {MIRROR_ADVICE}")


def _from_address(source: Source, url: str, partial: Path, new: Path) -> str | None:
    """Download from one address, and return the cause if that fails."""
    wasted, most = 0, _length(partial)
    is_gzip = any(name.lower().endswith(GZIP_SUFFIXES) for name in (partial.name, source.file))
    while True:
        if not source.checksum:  # nothing would show that two pieces are of different versions
            partial.unlink(missing_ok=True)
        try:
            _append(url, partial, is_gzip)
            _unpack(source, partial, new)
            return None
        except TRANSFER_ERRORS as error:
            cause = _cause(error)
            if isinstance(error, requests.HTTPError) and _asked_wait(error.response) is not None:
                return cause  # `_request` has waited as long as it will
        except WordspaceError:
            cause = "wrong checksum"
            partial.unlink()
        if _length(partial) <= most and (wasted := wasted + 1) > RETRIES:
            return cause
        most = max(most, _length(partial))
        time.sleep(wasted)


def _length(file: Path) -> int:
    return file.stat().st_size if file.exists() else 0


def _request(url: str, start: int) -> requests.Response:
    """Ask for the file from byte `start` on, and ask again after as long as a busy server says."""
    headers = {"User-Agent": USER_AGENT, "Accept-Encoding": "identity"}
    headers |= {"Range": f"bytes={start}-"} if start else {}
    for attempt in range(1 + RETRIES):
        response = requests.get(url, headers=headers, stream=True, timeout=CONNECT_AND_READ_TIMEOUT)
        if (wait := _asked_wait(response)) is None or wait > LONGEST_WAIT or attempt == RETRIES:
            break
        response.close()
        note(f"{url}: the server is busy, and asks to wait {wait:.0f} s")
        time.sleep(wait)
    return response


def _asked_wait(response: requests.Response) -> float | None:
    """Return the seconds that the header Retry-After of a failed request names."""
    with suppress(urllib3.exceptions.InvalidHeader):
        return None if response.ok else urllib3.Retry().get_retry_after(response.raw)
    return None


def _append(url: str, partial: Path, is_gzip: bool) -> None:
    """Download what `partial` still lacks.

    Many servers send a .gz file as it is and call gzip its Content-Encoding, which must then not be undone.
    """
    with _request(url, _length(partial)) as response:
        if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE and partial.exists():
            return  # all of it is here
        response.raise_for_status()
        mode = "ab" if response.status_code == HTTPStatus.PARTIAL_CONTENT else "wb"
        coming = int(response.headers.get("Content-Length", 0)) or None
        kept_packed = is_gzip and "gzip" in response.headers.get("Content-Encoding", "").lower()
        with open(partial, mode) as file, progress(partial.name, coming, "B") as bar:
            for chunk in response.raw.stream(CHUNK_BYTES, decode_content=not kept_packed):
                bar.update(file.write(chunk))
    if kept_packed:
        _remove_second_gzip(partial)


def _remove_second_gzip(file: Path) -> None:
    """Undo the second compression that some servers give to a .gz file."""
    inner = file.with_name(f"{file.name}.inner")
    with suppress(gzip.BadGzipFile, EOFError, zlib.error), gzip.open(file) as unpacked:
        if unpacked.peek(2).startswith(GZIP_MAGIC):
            with open(inner, "wb") as target:
                shutil.copyfileobj(unpacked, target)
            inner.replace(file)


def _cause(error: Exception) -> str:
    if isinstance(error, requests.HTTPError):
        status, wait = error.response.status_code, _asked_wait(error.response)
        if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
            return f"HTTP {status}: the proxy asks for a login"
        return f"HTTP {status}" if wait is None else f"HTTP {status}: the server is busy, and asks to come back later"
    if isinstance(error, requests.exceptions.ProxyError | requests.exceptions.InvalidProxyURL):
        return "the proxy is unreachable or refuses; see the variables HTTPS_PROXY and HTTP_PROXY"
    if isinstance(error, requests.exceptions.SSLError):
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            return "its certificate is not trusted; the variable REQUESTS_CA_BUNDLE can name an authority of your own"
        return "no secure connection (TLS) could be agreed"
    if isinstance(error, requests.ConnectionError | requests.Timeout):
        return "no connection"
    return "not a usable address" if isinstance(error, ValueError) else "the transfer broke off"


def _unpack(source: Source, fetched: Path, new: Path) -> None:
    _verify(fetched, source.sha256, str(fetched))
    if source.members is not None:
        wanted = (member for member in members(fetched) if fnmatchcase(member.name, source.members))
        with open(new, "wb") as file:
            file.writelines(first_bytes((chunk for member in wanted for chunk in member.chunks), source.first_bytes))
        _verify(new, source.members_sha256, f"{fetched}, unpacked")
    if source.members is None or source.keep_archive:
        shutil.copyfile(fetched, new)


def _verify(path: Path, expected: str | None, label: str) -> None:
    if expected is not None and (found := sha256(path)) != expected:
        raise WordspaceError(f"{label}: wrong checksum: its SHA-256 is {found}, and should be {expected}")


def sha256(path: Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
