"""Archives, killed commands and spelled corpora, for tests in several folders."""

import bz2
import gzip
import io
import lzma
import signal
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

from wordspace.corpus.stored import spell

ROOT = Path(__file__).parents[1]
# Runs the command, and sends itself SIGKILL at the nth file operation of one kind on a matching path.
KILLER = """
import os, signal, sys
event, pattern, left = sys.argv[1], sys.argv[2], [int(sys.argv[3])]
def hook(name, arguments):
    if name == event and pattern in str(arguments[0]):
        left[0] -= 1
        if not left[0]:
            os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(hook)
from wordspace.cli.main import main
main(sys.argv[4:])
"""


def kill_at(event, pattern, occurrence, *arguments):
    killed = subprocess.run([sys.executable, "-c", KILLER, event, pattern, str(occurrence), *map(str, arguments)])
    assert killed.returncode == -signal.SIGKILL


def lines(corpus, offsets=None):
    offsets = corpus.paragraphs if offsets is None else offsets
    return [" ".join(line) for line in spell(corpus.types, corpus.tokens, offsets)]


def pack(path, files):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
    elif ".tar" in path.suffixes:
        with tarfile.open(path, "w:" + path.suffix.removeprefix(".tar").lstrip(".")) as archive:
            for name, data in files.items():
                entry = tarfile.TarInfo(name)
                entry.size = len(data)
                archive.addfile(entry, io.BytesIO(data))
    else:
        compress = {".gz": gzip, ".bz2": bz2, ".xz": lzma}[path.suffix.lower()].compress
        path.write_bytes(compress(b"".join(files[name] for name in sorted(files))))
    return path


def worked_out(visible):
    return [item() if callable(item) else item for item in visible]
