"""Drives headless Chromium over its DevTools pipe, so the tests need nothing but the browser."""

import base64
import fcntl
import json
import os
import select
import shutil
import subprocess
import tempfile
import time
from typing import Any, Optional

TIMEOUT_SECONDS = 60
DESKTOP = (900, 640)
KEY_CODES = {"Enter": 13, "Escape": 27, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38,
             "ArrowRight": 39, "ArrowDown": 40}


def find_chromium() -> Optional[str]:
    """The browser that CHROMIUM names, or else one on PATH."""
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


class Browser:
    def __init__(self, program: str) -> None:
        self._profile = tempfile.mkdtemp(prefix="kinrow-browser-")
        its_input, self._commands = os.pipe()
        self._replies, its_output = os.pipe()

        def connect() -> None:
            # Chromium reads descriptor 3 and writes 4. Either end may have one of those numbers.
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (its_input, its_output)]
            os.dup2(ends[0], 3)
            os.dup2(ends[1], 4)

        flags = ["--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic",
                 "--no-first-run", "--disable-background-networking", "--disable-sync",
                 "--disable-component-update", "--disable-extensions", "--hide-scrollbars",
                 f"--user-data-dir={self._profile}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        self._process = subprocess.Popen([program, *flags], preexec_fn=connect, close_fds=False,
                                         stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        os.close(its_input)
        os.close(its_output)
        self._unread = b""
        self._last_id = 0
        self.events: list[dict[str, Any]] = []

    def close(self) -> None:
        self._send({"id": 0, "method": "Browser.close"})
        try:
            self._process.wait(TIMEOUT_SECONDS)
        finally:
            self._process.kill()
            shutil.rmtree(self._profile, ignore_errors=True)

    def call(self, method: str, session: Optional[str] = None, **params: Any) -> Any:
        self._last_id += 1
        self._send({"id": self._last_id, "method": method, "params": params,
                    **({"sessionId": session} if session else {})})
        while (message := self._receive()).get("id") != self._last_id:
            self.events.append(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def _send(self, message: dict[str, Any]) -> None:
        os.write(self._commands, json.dumps(message).encode() + b"\0")

    def _receive(self) -> Any:
        while b"\0" not in self._unread:
            ready = select.select([self._replies], [], [], TIMEOUT_SECONDS)[0]
            chunk = os.read(self._replies, 1 << 20) if ready else b""
            if not chunk:
                raise RuntimeError("Chromium does not answer")
            self._unread += chunk
        text, self._unread = self._unread.split(b"\0", 1)
        return json.loads(text)


class Tab:
    """One page, used as a person would: with real clicks and keys."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._target = browser.call("Target.createTarget", url="about:blank")["targetId"]
        attached = browser.call("Target.attachToTarget", targetId=self._target, flatten=True)
        self._session = attached["sessionId"]
        self._visits = 0
        for domain in ("Runtime", "Network"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.emulate(*DESKTOP)

    def close(self) -> None:
        self._browser.call("Target.closeTarget", targetId=self._target)

    def call(self, method: str, **params: Any) -> Any:
        return self._browser.call(method, self._session, **params)

    def emulate(self, width: int, height: int, scheme: str = "light", scale: float = 1) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=scale, mobile=False)
        self.call("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": scheme},
                            {"name": "prefers-reduced-motion", "value": "reduce"}])

    def open(self, url: str) -> None:
        # A new query makes it a new page, even where only the part after the # differs.
        self._visits += 1
        place, _, fragment = url.partition("#")
        self.call("Page.navigate", url=f"{place}?{self._visits}#{fragment}")
        self.wait_for(f"location.search === '?{self._visits}' && "
                      "document.querySelector('.page:not([hidden])') !== null")

    def evaluate(self, script: str) -> Any:
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{script}: {reply['result'].get('description')}")
        return reply["result"].get("value")

    def wait_for(self, condition: str) -> None:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not self.evaluate(condition):
            if time.monotonic() > deadline or self.errors():
                raise AssertionError(f"never true: {condition}; errors: {self.errors()}")
            time.sleep(0.02)

    def wait_for_text(self, selector: str, text: str) -> None:
        self.wait_for(f"{self._find(selector)}?.textContent.includes({json.dumps(text)})")

    def wait_for_count(self, selector: str, count: int) -> None:
        self.wait_for(f"document.querySelectorAll({json.dumps(selector)}).length === {count}")

    def each(self, selector: str, field: str = "textContent") -> Any:
        nodes = f"document.querySelectorAll({json.dumps(selector)})"
        return self.evaluate(f"[...{nodes}].map((node) => node.{field})")

    def click(self, selector: str) -> None:
        self.evaluate(f"{self._find(selector)}.scrollIntoView({{block: 'nearest'}})")
        box = self.evaluate(f"{self._find(selector)}.getBoundingClientRect().toJSON()")
        self.click_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def click_at(self, x: float, y: float) -> None:
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def press(self, *keys: str) -> None:
        for key in keys:
            for kind in ("keyDown", "keyUp"):
                self.call("Input.dispatchKeyEvent", type=kind, key=key,
                          text="\r" if key == "Enter" else "",
                          windowsVirtualKeyCode=KEY_CODES.get(key) or ord(key.upper()))

    def choose_file(self, selector: str, path: str) -> None:
        node = self.call("Runtime.evaluate", expression=self._find(selector))["result"]
        self.call("DOM.setFileInputFiles", files=[path], objectId=node["objectId"])

    def screenshot(self) -> bytes:
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

    def errors(self) -> list[Any]:
        return [event["exceptionDetails"] for event in self._events("Runtime.exceptionThrown")]

    def requested_urls(self) -> list[str]:
        return [event["request"]["url"] for event in self._events("Network.requestWillBeSent")]

    def _events(self, method: str) -> list[Any]:
        return [event["params"] for event in self._browser.events
                if event.get("method") == method and event.get("sessionId") == self._session]

    @staticmethod
    def _find(selector: str) -> str:
        return f"document.querySelector({json.dumps(selector)})"
