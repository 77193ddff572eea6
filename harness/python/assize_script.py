"""Standard input: runs a sample as a program, as the interpreter would."""

from __future__ import annotations

import atexit
import contextlib
import gc
import os
import sys

from assize_frames import describe_error
from assize_load import load


def open_streams(*numbers: int) -> None:
    """Of the standard three."""
    for number in numbers:
        name = ("stdin", "stdout", "stderr")[number]
        stream = open(number, "w" if number else "r", encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def run_script(source: bytes, path: str, implied: list[str]) -> int:
    status = 0
    try:
        load(source, "__main__", path, implied)
    except SystemExit as stop:
        status = stop.code % 256 if isinstance(stop.code, int) else int(stop.code is not None)
    except BaseException as error:
        os.write(2, b"\n" + describe_error(error) + b"\n")
        status = 1
    # What the interpreter would do on its way out. Contest programs often work in a thread, or write through a file of their own.
    # This also ends the pools that were left open, and then waits for the threads.
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    vars(sys.modules["__main__"]).clear()
    gc.collect()
    flush()
    return status


def print_marker(marker: bytes) -> None:
    """It parts what one call printed from what the next one does."""
    flush()
    # The sample may have closed it.
    with contextlib.suppress(OSError):
        os.write(1, marker)


def flush() -> None:
    for stream in sys.stdout, sys.__stdout__, sys.stderr:
        try:
            if stream:
                stream.flush()
        except (OSError, ValueError, AttributeError):
            pass  # The sample has closed or replaced it.
