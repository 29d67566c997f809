"""Runs a C function on a thread of its own, so that the caller's can take Ctrl-C and callbacks."""

from __future__ import annotations

import atexit
import ctypes
import operator
import os
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from . import _c


class CheckFailed(RuntimeError):
    """Results that must agree do not."""


class Progress(NamedTuple):
    fraction: float  # of the work, including what a checkpoint already held
    seconds_left: float | None


def whole(name: str, value: Any, bits: int = 31) -> int:
    """ctypes would wrap a large number in silence."""
    if not hasattr(value, "__index__") or not 0 <= operator.index(value) < 1 << bits:
        raise ValueError(f"{name} must be a whole number in range, not {value!r}")
    return operator.index(value)


def _text(name: str, value: Any) -> bytes | None:
    if value is None:
        return None
    if not isinstance(value, (str, os.PathLike)) or b"\0" in os.fsencode(value):
        raise ValueError(f"{name} must be text, not {value!r}")
    return os.fsencode(value)


def _array(name: str, values: Iterable[Any], width: int) -> tuple[Any, int]:
    try:
        items = [(value,) if width == 1 else tuple(value) for value in values]
    except TypeError:
        raise ValueError(f"{name} must be a list of columns or squares, not {values!r}") from None
    if any(len(item) != width for item in items):
        raise ValueError(f"each of {name} must be a row and a column")
    numbers = [whole(name, number) for item in items for number in item]
    return (ctypes.c_int * len(numbers))(*numbers), len(items)


class Call:
    """Use it in a `with`, which stops the function if it is still running."""

    live: set[Call] = set()

    def __init__(self, function: Any, n: int, keywords: dict[str, Any], *rest: Any) -> None:
        self._progress: Callable[[Progress], object] | None = keywords.get("progress")
        self._reports: deque[Progress] = deque(maxlen=1)
        self._warnings: deque[str] = deque()
        self._outcome = (0, "")
        self._done = threading.Event()
        self.stopping = False
        self._options = self._convert(keywords)
        arguments = (whole("n", n), ctypes.byref(self._options), *rest)
        self._options.stop = _c.library.nqueens_stop_new()
        Call.live.add(self)
        if function is _c.library.nqueens_count and n <= _c.LARGEST_TINY_BOARD and not (
                self._options.checkpoint):
            self._run(function, arguments)  # it ends sooner than a thread starts
        else:
            threading.Thread(target=self._run, args=(function, arguments), daemon=True).start()

    def _convert(self, keywords: dict[str, Any]) -> _c.Options:
        options = _c.Options(unique=bool(keywords.get("unique")))
        options.memory = whole("memory", keywords.get("memory", 0), bits=63)
        for name in ("threads", "shard", "shards"):
            setattr(options, name, whole(name, keywords.get(name, 0)))
        for name in ("engine", "simd", "symmetry", "checkpoint"):
            setattr(options, name, _text(name, keywords.get(name)))
        options.prefix, options.prefix_length = _array("prefix", keywords["prefix"], 1)
        options.queens, options.queens_length = _array("queens", keywords["queens"], 2)
        options.blocks, options.blocks_length = _array("blocks", keywords["blocks"], 2)
        options.warning = _c.Warn(lambda text, _: self._warnings.append(os.fsdecode(text)))
        if self._progress is not None:
            options.progress = _c.Progress(lambda done, left, _: self._reports.append(
                Progress(done, left if left >= 0 else None)))
        return options

    def _run(self, function: Any, arguments: tuple[Any, ...]) -> None:
        try:
            self._outcome = function(*arguments), os.fsdecode(_c.library.nqueens_message())
        finally:
            self._done.set()

    def poll(self, seconds: float) -> bool:
        """Passes on progress and warnings. Returns whether the function has ended well."""
        done = self._done.wait(seconds)
        while self._warnings:
            warnings.warn(self._warnings.popleft(), RuntimeWarning, stacklevel=4)
        if self._reports and self._progress is not None:
            self._progress(self._reports.pop())
        status, message = self._outcome
        if done and status != 0:
            kinds = {_c.BAD_ARGUMENT: ValueError, _c.CHECK_FAILED: CheckFailed}
            raise kinds.get(status, OSError)(message)
        return done

    def wait(self) -> None:
        while not self.poll(0.05):
            pass
        if self._progress is not None:
            self._progress(Progress(1.0, 0.0))

    def __enter__(self) -> Call:
        return self

    def __exit__(self, *_: object) -> None:
        if self in Call.live:
            self.stopping = True
            _c.library.nqueens_stop_request(self._options.stop)
            self._done.wait()
            Call.live.remove(self)
            _c.library.nqueens_stop_free(self._options.stop)


@atexit.register
def _stop_abandoned_calls() -> None:
    """A callback must not come into an interpreter that is shutting down."""
    for call in list(Call.live):
        call.__exit__()
