"""Runs a C function on a thread of its own, so that the caller's can take Ctrl-C and callbacks."""

from __future__ import annotations

import atexit
import ctypes
import os
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator
from typing import Any, NamedTuple

from . import _arguments, _c

_MOST_WAITING = 1 << 14  # results that have been found and not yet taken

# Each result passes this gate. A fork closes it; see _rest_before_fork.
_gate = threading.Lock()


class CheckFailed(RuntimeError):
    """Results that must agree do not."""


class Unfinished(RuntimeError):
    """The time limit came first. A checkpoint keeps the work, and the same call goes on from it."""


class Progress(NamedTuple):
    fraction: float  # of the work, including what a checkpoint already held
    seconds_left: float | None


class Call:
    """Use it in a `with`, which stops the function if it is still running."""

    live: set[Call] = set()

    def __init__(self, function: Any, first: Any, keywords: dict[str, Any], *rest: Any,
                 at_once: bool = False) -> None:
        """A call that ends sooner than a thread would start is made `at_once`, on this thread."""
        self._progress: Callable[[Progress], object] | None = keywords.get("progress")
        self._reports: deque[Progress] = deque(maxlen=1)
        self._warnings: deque[str] = deque()
        self._outcome = (0, "")
        self._done = threading.Event()
        self.stopping = self.forked = False
        self._options = options = _arguments.options(keywords)
        options.warning = _c.Warn(lambda text, _: self._warnings.append(os.fsdecode(text)))
        if self._progress is not None:
            options.progress = _c.Progress(lambda done, left, _: self._reports.append(
                Progress(done, left if left >= 0 else None)))
        arguments = (first, ctypes.byref(options), *rest)
        if at_once:
            self._run(function, arguments)
            return
        options.stop = _c.library.nqueens_stop_new()
        try:
            threading.Thread(target=self._run, args=(function, arguments), daemon=True).start()
        except RuntimeError:
            _c.library.nqueens_stop_free(options.stop)
            raise
        Call.live.add(self)

    def _run(self, function: Any, arguments: tuple[Any, ...]) -> None:
        try:
            self._outcome = function(*arguments), os.fsdecode(_c.library.nqueens_message())
        finally:
            self._done.set()

    def check_process(self) -> None:
        if self.forked:
            raise RuntimeError("this search belongs to the parent process; start a new one here")

    def poll(self, seconds: float) -> bool:
        """Passes on progress and warnings. Returns whether the function has ended well."""
        self.check_process()
        done = self._done.wait(seconds)
        while self._warnings:
            warnings.warn(self._warnings.popleft(), RuntimeWarning, stacklevel=4)
        if self._reports and self._progress is not None:
            self._progress(self._reports.pop())
        status, message = self._outcome
        if done and status == _c.STOPPED:
            raise Unfinished("the work is saved; the same call goes on from here"
                             if self._options.checkpoint else "nothing was finished in the time")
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


def stream(start: Callable[[Callable[[Any], bool]], Call]) -> Generator[Any, None, None]:
    """The results of a call, in bounded memory. `start` makes the call, given where to put each."""
    waiting: deque[Any] = deque()
    calls: list[Call] = []

    def put(result: Any) -> bool:
        while len(waiting) >= _MOST_WAITING and not (calls and calls[0].stopping):
            time.sleep(0.005)
        with _gate:
            waiting.append(result)
        return not (calls and calls[0].stopping)

    def results() -> Generator[Any, None, None]:
        with start(put) as call:
            calls.append(call)
            # The library checks its arguments at once. A late refusal comes from `next`.
            done = call.poll(0.02)
            yield None
            while waiting or not done:
                done = done or call.poll(0 if waiting else 0.002)
                for _ in range(len(waiting)):
                    call.check_process()
                    yield waiting.popleft()

    generator = results()
    next(generator)  # so that bad arguments raise now
    return generator


@atexit.register
def _stop_abandoned_calls() -> None:
    """A callback must not come into an interpreter that is shutting down."""
    for call in list(Call.live):
        call.__exit__()


def _rest_before_fork() -> None:
    """Gives each stream's callback a moment to reach the gate, and wait there. A callback from the
    library's threads briefly takes a lock inside the interpreter, and Python 3.11 hangs in a child
    that is forked just then."""
    _gate.acquire()
    if Call.live:
        time.sleep(0.02)


def _disown_calls() -> None:
    """A forked child has none of their threads, and must not wait for them."""
    while Call.live:
        Call.live.pop().forked = True
    _gate.release()


os.register_at_fork(before=_rest_before_fork, after_in_parent=_gate.release,
                    after_in_child=_disown_calls)
