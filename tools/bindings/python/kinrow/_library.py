"""The C API. ctypes releases the GIL for each call."""

from __future__ import annotations

import ctypes
import json
import operator
import os
import sys
import weakref
from collections.abc import Callable, Mapping
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any

Json = dict[str, Any]

_OK, _BAD_INPUT = 0, 1
_SUFFIX = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")
_c = ctypes.CDLL(os.environ.get("KINROW_LIBRARY")
                 or str(Path(__file__).resolve().with_name("libkinrow_c" + _SUFFIX)))

_Progress = ctypes.CFUNCTYPE(c_int, c_void_p, c_char_p)
_Text = POINTER(c_char_p)
_c.kinrow_version.restype = c_char_p
_c.kinrow_query.argtypes = [c_char_p, c_char_p, c_char_p, c_size_t, _Text]
_c.kinrow_open.argtypes = [c_char_p, POINTER(c_void_p), _Text]
_c.kinrow_run.argtypes = [c_void_p, c_char_p, c_char_p, c_void_p, c_void_p, c_void_p, _Text]
for _function in (_c.kinrow_stop, _c.kinrow_close, _c.kinrow_free):
    _function.argtypes = [c_void_p]
    _function.restype = None

# NumPy's integers are not ints.
_encoder = json.JSONEncoder(default=operator.index)


def encode(request: Mapping[str, object]) -> bytes:
    return _encoder.encode(request).encode()


def decode(answer: bytes) -> Json:
    form: Json = json.loads(answer.decode())
    return form


def _call(function: Callable[..., int], *arguments: object) -> bytes:
    text = c_char_p()
    try:
        status = function(*arguments, byref(text))
        answer = text.value or b"{}"
    finally:
        _c.kinrow_free(text)
    if status == _OK:
        return answer
    error = ValueError if status == _BAD_INPUT else RuntimeError
    raise error(decode(answer).get("error", "out of memory"))


def version() -> str:
    text: bytes = _c.kinrow_version()
    return text.decode()


def query(operation: str, request: Mapping[str, object], data: bytes = b"") -> Json:
    return decode(_call(_c.kinrow_query, operation.encode(), encode(request), data, len(data)))


class Handle:
    """One C engine. It is freed with the last reference, and so never under a running search."""

    def __init__(self, options: Mapping[str, object]) -> None:
        self._engine = c_void_p()
        _call(_c.kinrow_open, encode(options), byref(self._engine))
        weakref.finalize(self, _c.kinrow_close, self._engine).atexit = False

    def run(self, operation: str, request: bytes,
            on_progress: Callable[[Json], None] | None = None) -> bytes:
        """`on_progress` must not raise."""
        callback = None
        if on_progress is not None:
            report = on_progress

            def forward(context: object, text: bytes) -> int:
                report(decode(text))
                return 0

            callback = _Progress(forward)
        return _call(_c.kinrow_run, self._engine, operation.encode(), request, callback, None, None)

    def stop(self) -> None:
        _c.kinrow_stop(self._engine)
