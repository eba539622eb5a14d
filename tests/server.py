"""A local HTTP server whose paths misbehave in known ways."""

import threading
from collections import Counter
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


@contextmanager
def serving(content):
    """/whole/, /truncated/, /wrong/ and /missing/ ignore ranges, and so does /flaky/, which breaks off once.

    /dribbling/ honours them and sends a fifth of the content at a time. /stalling/ does, and hangs in its first answer.
    """
    state = SimpleNamespace(requests=Counter(), starts=[], stalled=threading.Event(), closing=threading.Event())

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            mode = self.path.split("/")[1]
            state.requests[mode] += 1
            first, ranged = state.requests[mode] == 1, mode in ("dribbling", "stalling") and "Range" in self.headers
            state.starts.append(start := int(self.headers["Range"][6:-1]) if ranged else 0)
            body = content[::-1] if mode == "wrong" else content[start:]
            self.send_response(404 if mode == "missing" else (206 if body else 416) if ranged else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            cut = mode == "truncated" or (first and mode in ("flaky", "stalling"))
            with suppress(ConnectionError):
                self.wfile.write(body[: len(content) // (2 if cut else 5 if mode == "dribbling" else 1)])
            if cut and mode == "stalling":
                state.stalled.set()
                state.closing.wait(60)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        state.url = lambda mode, name="data.txt": f"http://127.0.0.1:{server.server_port}/{mode}/{name}"
        try:
            yield state
        finally:
            state.closing.set()
            server.shutdown()
