"""Drives a stock Firefox through WebDriver BiDi. Playwright can drive only its own build."""

import base64
import contextlib
import itertools
import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import websocket

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
KEYS = {"End": "\ue010", "Control": "\ue009"}
PATIENCE = 120  # seconds
# Firefox makes no connection of its own. With no name look-ups, only 127.0.0.1 can be reached.
QUIET = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.startup.page": 0,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "telemetry.fog.test.localhost_port": -1,
}


def eventually(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Firefox never got to {what}"
        time.sleep(0.05)
    return result


class Tab:
    def __init__(self, socket):
        self.socket, self.numbers, self.errors = socket, itertools.count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]
        viewport = {"width": 1280, "height": 800}
        self.send("browsingContext.setViewport", context=self.context, viewport=viewport)

    def send(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv())).get("id") != number:
            if reply["params"]["type"] == "javascript" and reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def reload(self):
        self.send("browsingContext.reload", context=self.context, wait="complete")

    def evaluate(self, code):
        reply = self.send(
            "script.evaluate",
            expression=f"Promise.resolve({code}).then((value) => JSON.stringify(value ?? null))",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def wait_for_text(self, selector, text):
        code = f"document.querySelector({json.dumps(selector)})?.textContent"
        eventually(lambda: text in (self.evaluate(code) or ""), f"{text!r} in {selector}")

    def act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])

    def click(self, selector, drag_by=(0, 0)):
        code = f"""((element) => {{
          element?.scrollIntoView({{ block: "center" }});
          const box = element?.getBoundingClientRect();
          return box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
        }})(document.querySelector({json.dumps(selector)}))"""
        x, y = eventually(lambda: self.evaluate(code), selector)
        there = {"type": "pointerMove", "x": x + drag_by[0], "y": y + drag_by[1]}
        down, up = ({"type": way, "button": 0} for way in ("pointerDown", "pointerUp"))
        self.act("pointer", [{"type": "pointerMove", "x": x, "y": y}, down, there, up])

    def press(self, *keys):
        """Keys that are held down together."""
        ways = [("keyDown", key) for key in keys] + [("keyUp", key) for key in reversed(keys)]
        self.act("key", [{"type": way, "value": KEYS.get(key, key)} for way, key in ways])

    def type(self, text):
        for letter in text:
            self.press(letter)

    def screenshot(self, path):
        shot = self.send(
            "browsingContext.captureScreenshot", context=self.context, origin="document"
        )
        Path(path).write_bytes(base64.b64decode(shot["data"]))


@contextlib.contextmanager
def tab():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        settings = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in QUIET.items())
        Path(profile, "user.js").write_text("".join(settings), encoding="utf-8")
        process = subprocess.Popen(
            [
                FIREFOX,
                "--headless",
                "--no-remote",
                "--profile",
                profile,
                "--remote-debugging-port=0",
            ],
            env=os.environ | {"HOME": profile, "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            server = Path(profile, "WebDriverBiDiServer.json")
            text = eventually(lambda: server.exists() and server.read_bytes(), "listen")
            socket = websocket.create_connection(
                f"ws://127.0.0.1:{json.loads(text)['ws_port']}/session",
                timeout=PATIENCE,
                suppress_origin=True,
                http_no_proxy=["127.0.0.1"],
            )
            with contextlib.closing(socket):
                yield Tab(socket)
        finally:
            process.terminate()
            process.wait()
