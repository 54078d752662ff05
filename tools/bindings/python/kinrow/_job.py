"""Searches on other threads, so that the caller's stays free for Ctrl-C.

Python runs signal handlers only between its own instructions, and ctypes swallows what a callback
raises. So a search on the caller's thread could not be interrupted reliably.
"""

from __future__ import annotations

import queue
import threading
from collections.abc import Callable, Sequence

from ._library import Handle

# Windows cannot interrupt a wait, and a stop that comes just before a search must be repeated.
_WAIT_SECONDS = 0.02


class Job:
    """One call's work, with a thread for each handle. No thread outlasts it, so a fork is safe."""

    def __init__(self, handles: Sequence[Handle]) -> None:
        self._handles = handles
        self._calls: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._unfinished = len(handles)
        self._abandoned = False
        self.stopped = False

    def stop(self) -> None:
        self.stopped = True
        for handle in self._handles:
            handle.stop()

    def post(self, call: Callable[[], object]) -> None:
        """Has the caller's thread make the call."""
        self._calls.put(call)

    def run(self, work: Callable[[Handle], None]) -> None:
        """Raises what the work, a posted call or a signal handler did, once the threads end."""
        threads = [threading.Thread(target=self._serve, args=(work, handle), name="kinrow")
                   for handle in self._handles]
        try:
            for thread in threads:
                thread.start()
            while self._unfinished:
                self._next_call()()
                if self.stopped:
                    self.stop()
        finally:
            self._abandoned = True
            for thread in threads:
                while thread.is_alive():
                    self.stop()
                    thread.join(_WAIT_SECONDS)

    def _next_call(self) -> Callable[[], object]:
        try:
            return self._calls.get(timeout=_WAIT_SECONDS)
        except queue.Empty:
            return lambda: None

    def _serve(self, work: Callable[[Handle], None], handle: Handle) -> None:
        try:
            if not self._abandoned:
                work(handle)
        except BaseException as error:
            failure = error
            self.post(lambda: self._finish(failure))
        else:
            self.post(self._finish)

    def _finish(self, failure: BaseException | None = None) -> None:
        if failure is not None:
            raise failure
        self._unfinished -= 1
