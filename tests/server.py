"""A local HTTP server whose paths misbehave in known ways."""

import gzip
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


@contextmanager
def serving(content, tls=None):
    """/whole/, /truncated/, /wrong/ and /missing/ ignore ranges, and so does /flaky/, which breaks off once.

    /dribbling/ honours them and sends a fifth of the content at a time. /stalling/ does, and hangs in its first answer.
    /busy/ asks once to wait, and /closed/ asks always to wait a day. /labelled/ calls the content gzip-encoded, and
    /encoded/ really compresses it. `tls` is a server's SSL context.
    """
    state = SimpleNamespace(
        requests=Counter(), starts=[], agents=set(), stalled=threading.Event(), closing=threading.Event()
    )

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            mode = self.path.split("/")[1]
            state.requests[mode] += 1
            first, ranged = state.requests[mode] == 1, mode in ("dribbling", "stalling") and "Range" in self.headers
            state.starts.append(start := int(self.headers["Range"][6:-1]) if ranged else 0)
            body = content[::-1] if mode == "wrong" else content[start:]
            body = gzip.compress(body) if mode == "encoded" else body
            state.agents.add(self.headers["User-Agent"])
            if mode == "closed" or (first and mode == "busy"):
                self.send_response(429 if mode == "busy" else 503)
                self.send_header("Retry-After", "7" if mode == "busy" else self.date_time_string(time.time() + 86_400))
            else:
                self.send_response(404 if mode == "missing" else (206 if body else 416) if ranged else 200)
            if mode in ("labelled", "encoded"):
                self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            cut = mode == "truncated" or (first and mode in ("flaky", "stalling"))
            with suppress(ConnectionError):
                self.wfile.write(body[: len(content) // (2 if cut else 5)] if cut or mode == "dribbling" else body)
            if cut and mode == "stalling":
                state.stalled.set()
                state.closing.wait(60)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        origin = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        state.url = lambda mode, name="data.txt": f"{origin}/{mode}/{name}"
        try:
            yield state
        finally:
            state.closing.set()
            server.shutdown()
