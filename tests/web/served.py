"""A `kinrow serve` of the test's own, on a free port."""

import os
import re
import subprocess
from pathlib import Path

KINROW = str(Path(os.environ.get("KINROW_BUILD", Path(__file__).parents[2] / "build")) / "kinrow")


class Server:
    def __init__(self, *options: str) -> None:
        self.process = subprocess.Popen([KINROW, "serve", "--port", "0", "--hash", "8", *options],
                                        stdout=subprocess.PIPE, text=True)
        assert self.process.stdout is not None
        address = re.search(r"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline())
        assert address is not None, "the server printed no address"
        self.url = address[0]
        self.port = int(address[1])

    def stop(self) -> None:
        self.process.terminate()
        self.process.communicate(timeout=60)
        assert self.process.returncode == 0, f"the server ended with {self.process.returncode}"
