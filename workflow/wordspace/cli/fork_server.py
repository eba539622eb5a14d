"""One process that imports and hashes what the jobs of a local run share, and forks itself for each job.

A new interpreter needs a second or two for that, which is more than the work of a small job. A fork is still a process
of its own, with its own streams, CPU time and peak memory. Whenever the server cannot take a job, the client starts it
in the usual way.
"""

import gc
import json
import marshal
import multiprocessing
import os
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module

from wordspace.cli import fork_client
from wordspace.cli.main import main
from wordspace.kernels.code_hash import PACKAGE, modules_used, package_checksum

EVERY_JOB = ("wordspace.cli.step.step", "wordspace.reproduction.jobs.record.recording")
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


@contextmanager
def serving(codes: Iterable[tuple[str, ...]], environment: Mapping[str, str]) -> Iterator[list[str]]:
    """Run a server for jobs with these `code`s, and give the arguments of Python that replace `-m wordspace`."""
    shared = [code for code, jobs in Counter(codes).items() if jobs > 1]
    with tempfile.TemporaryDirectory(prefix="wordspace-") as private, socket.socket(socket.AF_UNIX) as listener:
        address = os.path.join(private, "socket")
        client = ["-I", "-S", fork_client.__file__, address]
        with suppress(OSError):  # the path may be too long for a socket
            listener.bind(address)
        # Elsewhere, the system's libraries do not survive a fork.
        if not (sys.platform == "linux" and shared and listener.getsockname()):
            yield client
            return
        listener.listen(socket.SOMAXCONN)  # The first jobs wait here until the server is ready.
        with subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(listener.fileno()), json.dumps(shared)],
            env={**environment, **ONE_THREAD},
            pass_fds=[listener.fileno()],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,  # A job that cannot import something says so itself.
        ):
            listener.close()
            yield client


def _serve(listener: socket.socket, codes: Sequence[Sequence[str]]) -> None:
    """Stop when standard input closes, as it does even if the run is killed, or when the loaded code is out of date."""
    loaded = package_checksum()
    _load(codes)
    with listener:
        while sys.stdin not in select.select([sys.stdin, listener], [], [])[0] and package_checksum() == loaded:
            with listener.accept()[0] as client:
                multiprocessing.get_context("fork").Process(target=_run_job, args=(client, listener)).start()


def _load(codes: Sequence[Sequence[str]]) -> None:
    gc.disable()
    for code in (EVERY_JOB, *codes):
        for module in modules_used(*code):
            import_module(module)
    if "numba" in sys.modules:
        from wordspace.kernels.numba_internals import load_compiler

        load_compiler()
    gc.freeze()  # A collection in a fork would otherwise copy every page that holds an object.
    gc.enable()


def _run_job(client: socket.socket, listener: socket.socket) -> None:
    listener.close()
    for own, given in enumerate(socket.recv_fds(client, 1, 3)[1]):
        os.dup2(given, own)
    arguments, environment, folder = marshal.load(client.makefile("rb"))
    os.chdir(folder)
    os.environ.update(environment)
    tempfile.tempdir = None
    client.sendall(b"\0")
    threading.Thread(target=_end_with, args=(client,), daemon=True).start()
    with open(0, closefd=False) as sys.stdin:
        status = _status_of(arguments)
    sys.stdout.flush()
    client.sendall(bytes([status]))


def _end_with(client: socket.socket) -> None:
    """To kill the client is to kill the job."""
    with suppress(OSError):
        client.recv(1)
    os.kill(os.getpid(), signal.SIGKILL)


def _status_of(arguments: Sequence[str]) -> int:
    try:
        main(arguments, prog_name=PACKAGE)
    except SystemExit as stop:
        return int(stop.code or 0)
    except Exception:
        sys.excepthook(*sys.exc_info())
    return 1


if __name__ == "__main__":
    _serve(socket.socket(fileno=int(sys.argv[1])), json.loads(sys.argv[2]))
