"""A local HTTP server whose paths misbehave in known ways."""

import threading
from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


@contextmanager
def serving(content):
    """/whole/, /truncated/, /wrong/, /missing/; /flaky/ and /stalling/ misbehave on the first request only."""
    state = SimpleNamespace(requests=Counter(), stalled=threading.Event(), closing=threading.Event())

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            mode = self.path.split("/")[1]
            state.requests[mode] += 1
            first = state.requests[mode] == 1
            self.send_response(404 if mode == "missing" else 200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            cut = mode == "truncated" or (first and mode in ("flaky", "stalling"))
            self.wfile.write(content[: len(content) // 2] if cut else content[::-1] if mode == "wrong" else content)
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
