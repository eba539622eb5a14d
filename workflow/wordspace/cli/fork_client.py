"""Stand in for `python -m wordspace`, and have the run's fork server do the work.

This is run as a script, and imports as little as it can, since it starts once for every job.
"""

import marshal
import os
import signal
import socket
import sys

KILLED = 128 + signal.SIGKILL


def main(address: str, *arguments: str) -> None:
    with socket.socket(socket.AF_UNIX) as server:
        # The server's BLAS was loaded for one thread. A job with more is long enough to start by itself.
        if os.environ.get("OMP_NUM_THREADS") == "1" and _is_taken(server, address, arguments):
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the job too, which then tidies up.
            if status := server.recv(1):
                sys.exit(status[0])
            print("Error: the job was killed, perhaps for lack of memory", file=sys.stderr)
            sys.exit(KILLED)
    os.execv(sys.executable, [sys.executable, "-P", "-m", "wordspace", *arguments])


def _is_taken(server: socket.socket, address: str, arguments: tuple[str, ...]) -> bool:
    try:
        server.connect(address)
        socket.send_fds(server, [b"\0"], [0, 1, 2])
        server.sendall(marshal.dumps((arguments, dict(os.environ), os.getcwd())))
        return bool(server.recv(1))
    except OSError:
        return False


if __name__ == "__main__":
    main(*sys.argv[1:])
