"""Interrupts a call that overruns. The warden does that too, but needs a fifth of a second and a new process for it."""

from __future__ import annotations

import signal
from functools import partial
from struct import iter_unpack
from time import process_time
from types import FrameType
from typing import TYPE_CHECKING, Any, Callable

if TYPE_CHECKING:
    from assize_calls import Prepare

TICK_SECONDS = 0.004


class Overrun(BaseException):
    pass


def with_alarms(prepare: Prepare, limits: bytes) -> Prepare:
    """`limits` holds the CPU seconds of each call, as doubles."""
    each_limit = iter_unpack("<d", limits)
    limit = 0.0
    deadline: float | None = None
    has_rung = False

    def on_tick(_: int, frame: FrameType | None) -> None:
        nonlocal deadline, has_rung
        if deadline is None:
            return
        if is_importing(frame):
            deadline = process_time() + limit
        elif process_time() > deadline:
            has_rung = True
            raise Overrun

    def prepare_with_alarm(given: list[Any]) -> tuple[Callable[..., Any], list[Any]]:
        nonlocal limit
        (limit,) = next(each_limit)
        function, args = prepare(given)
        return partial(call, function), args

    def call(function: Callable[..., Any], *args: Any) -> Any:
        nonlocal deadline, has_rung
        has_rung = False
        deadline = process_time() + limit
        try:
            return function(*args)
        finally:
            deadline = None
            # The sample may have caught it.
            if has_rung:
                raise Overrun

    signal.signal(signal.SIGVTALRM, on_tick)
    signal.setitimer(signal.ITIMER_VIRTUAL, TICK_SECONDS, TICK_SECONDS)
    return prepare_with_alarm


def is_importing(frame: FrameType | None) -> bool:
    """An import is paid for once, and one that is cut short leaves a broken module."""
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return frame is not None
