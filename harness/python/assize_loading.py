"""Keeps the time that installed libraries take to load off the sample's clock, whenever they are imported."""

from __future__ import annotations

import contextlib
import sys
from importlib.machinery import ModuleSpec
from os import getcwd, write
from struct import Struct
from time import process_time, thread_time
from typing import Any, Callable

CHANNEL = 4
REPORT = Struct("<d")
BEGUN = -1.0

# Every import that runs a module's code goes through this function of the interpreter's.
machinery: Any = sys.modules["_frozen_importlib"]
load_module = machinery._load_unlocked
own_folder = getcwd()
# The names, in order.
loaded: dict[str, None] = {}
loading_seconds = 0.0
# Each is called whenever a library has loaded.
after_loading: list[Callable[[], None]] = []


def own_time() -> float:
    """The process's CPU seconds, without those of loading."""
    return process_time() - loading_seconds


def leave_out_loading() -> None:
    machinery._load_unlocked = load_off_the_clock


def load_off_the_clock(spec: ModuleSpec) -> Any:
    global loading_seconds
    origin = spec.origin or ""
    # What the sample has written itself, or loads over and over, is its own work.
    if spec.name in loaded or not origin.startswith("/") or origin.startswith(own_folder):
        return load_module(spec)
    loaded[spec.name] = None
    # The library's own imports are part of this one.
    machinery._load_unlocked = load_module
    report(BEGUN)
    began = thread_time()
    try:
        return load_module(spec)
    finally:
        seconds = thread_time() - began
        loading_seconds += seconds
        report(seconds)
        leave_out_loading()
        for action in after_loading:
            action()


def report(seconds: float) -> None:
    # The sample may have closed it.
    with contextlib.suppress(OSError):
        write(CHANNEL, REPORT.pack(seconds))
