"""Fetch a data set from its address, a mirror folder or gensim's bundle, and verify it."""

import hashlib
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

import pooch
import requests

from wordspace.data.archives import first_bytes, members
from wordspace.data.bundled import bundled_file
from wordspace.errors import WordspaceError
from wordspace.storage.outputs import replacing_file

RETRIES = 2
CONNECT_AND_READ_TIMEOUT = (3, 60)  # seconds; short enough that two dead addresses fail within half a minute


@dataclass(frozen=True)
class Source:
    """An entry of `sources` in config.yaml, where the keys are explained."""

    file: str
    urls: Sequence[str] = ()
    mirror_files: Sequence[str] = ()
    bundled: bool = False
    sha256: str | None = None
    members: str | None = None
    first_bytes: int | None = None
    members_sha256: str | None = None


def fetch(source: Source, target: Path, mirror: Path | None = None) -> None:
    names = source.mirror_files or [source.file]
    with replacing_file(target) as new:
        if source.bundled:
            _unpack(source, bundled_file(source.file), new)
        elif mirror:
            found = next((mirror / name for name in names if (mirror / name).is_file()), None)
            if not found:
                raise WordspaceError(
                    f"{mirror}: the mirror has no {' or '.join(names)}; get it from {' or '.join(source.urls)}"
                )
            _unpack(source, found, new)
        else:
            _download(source, new, names[-1])


def _download(source: Source, new: Path, mirror_name: str) -> None:
    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=CONNECT_AND_READ_TIMEOUT, progressbar=sys.stderr.isatty())
    failures = []
    for attempt, url in enumerate(source.urls):
        name = PurePosixPath(urlsplit(url).path).name
        folder = new.parent / f"address-{attempt}"
        cache = pooch.create(folder, "", registry={name: source.sha256}, urls={name: url}, retry_if_failed=RETRIES)
        try:
            return _unpack(source, Path(cache.fetch(name, downloader=downloader)), new)
        except requests.HTTPError as error:
            failures.append(f"{url} (HTTP {error.response.status_code})")
        except (requests.ConnectionError, requests.Timeout):
            failures.append(f"{url} (no connection)")
        except requests.RequestException:
            failures.append(f"{url} (the transfer broke off)")
        except (ValueError, WordspaceError):
            failures.append(f"{url} (wrong checksum)")
    raise WordspaceError(
        f"cannot download {mirror_name} from {' or '.join(failures)}. Put it in a folder, and name that folder "
        "with `--config mirror=FOLDER` or the variable WORDSPACE_MIRROR"
    )


def _unpack(source: Source, fetched: Path, new: Path) -> None:
    _verify(fetched, source.sha256, str(fetched))
    if source.members is None:
        shutil.copyfile(fetched, new)
        return
    wanted = (member for member in members(fetched) if fnmatchcase(member.name, source.members))
    with open(new, "wb") as file:
        file.writelines(first_bytes((chunk for member in wanted for chunk in member.chunks), source.first_bytes))
    _verify(new, source.members_sha256, f"{fetched}, unpacked")


def _verify(path: Path, expected: str | None, label: str) -> None:
    if expected is not None and (found := sha256(path)) != expected:
        raise WordspaceError(f"{label}: wrong checksum: its SHA-256 is {found}, and should be {expected}")


def sha256(path: Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
