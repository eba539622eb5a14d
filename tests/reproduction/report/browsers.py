"""Drive Chromium and Firefox alike, through WebDriver BiDi."""

import itertools
import json
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest
from websockets.sync.client import connect

CHROMIUM_FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
CHROMIUM_FLAGS += ["--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND"]
FIREFOX_SETTINGS = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
}
KEYS = {"Tab": "\ue004", "Enter": "\ue007", "Escape": "\ue00c"}


def program(*names):
    """A missing one skips the test, except under .ci/run."""
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    return (pytest.fail if os.environ.get("WORDSPACE_TEST_EVERYTHING") else pytest.skip)(f"{names[0]} is not installed")


def _launch(name, profile):
    """Its command, what it prints once it listens, and its capabilities."""
    if name == "firefox":
        lines = (f"user_pref({json.dumps(key)}, {json.dumps(value)});\n" for key, value in FIREFOX_SETTINGS.items())
        (profile / "user.js").write_text("".join(lines))
        options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
        return [program("firefox-esr", "firefox"), *options], r"BiDi listening on ws://[\d.]+:(\d+)", {}
    flags = [*CHROMIUM_FLAGS, f"--user-data-dir={profile}"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0 or "CI" in os.environ)  # Ubuntu's runners forbid the sandbox
    options = {"goog:chromeOptions": {"binary": program("chromium"), "args": flags}}
    return [program("chromedriver"), "--port=0"], r"successfully on port (\d+)", options


@contextmanager
def browser(name, profile):
    command, ready, capabilities = _launch(name, profile)
    log = profile / "log.txt"
    with log.open("w") as file:
        process = subprocess.Popen(command, stdout=file, stderr=file, start_new_session=True)
    try:
        port = waited_for(lambda: re.search(ready, log.read_text()), log.read_text)[1]
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None, ping_interval=None) as socket:
            yield Tab(socket, capabilities)
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def waited_for(condition, describe, seconds=90):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.05)
    return found


class Tab:
    def __init__(self, socket, capabilities):
        self.socket, self.numbers, self.errors = socket, itertools.count(), []
        self.send("session.new", capabilities={"alwaysMatch": capabilities})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(timeout=180)))["type"] == "event":
            if message["params"]["level"] in ("error", "warn"):
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def resize(self, width, height):
        self.send("browsingContext.setViewport", context=self.context, viewport={"width": width, "height": height})

    def open(self, address):
        for url in ("about:blank", address):  # so that the same file loads afresh
            self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def value(self, expression):
        """That of some JavaScript, which may await."""
        script = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        found = self.send("script.evaluate", expression=script, target={"context": self.context}, awaitPromise=True)
        assert found["type"] == "success", found["exceptionDetails"]["text"]
        return json.loads(found["result"]["value"])

    def until(self, expression):
        return waited_for(lambda: self.value(expression), lambda: (expression, self.errors), seconds=30)

    def press(self, *keys):
        actions = [{"type": way, "value": KEYS.get(key, key)} for key in keys for way in ("keyDown", "keyUp")]
        self.send(
            "input.performActions", context=self.context, actions=[{"type": "key", "id": "k", "actions": actions}]
        )

    def touch(self, x, y):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": way, "button": 0} for way in ("pointerDown", "pointerUp")]
        finger = {"type": "pointer", "id": "f", "parameters": {"pointerType": "touch"}, "actions": steps}
        self.send("input.performActions", context=self.context, actions=[finger])
