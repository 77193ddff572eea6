"""Scenarios: loads the sample once, and runs each scenario in a fork of that process."""

from __future__ import annotations

import contextlib
import gc
import importlib
import json
import os
import signal
import sys
from marshal import dumps, loads
from struct import pack
from typing import Any, Callable

import assize_loading
from assize_alarm import Overrun, with_alarms
from assize_calls import MARSHAL_VERSION, TAG_AND_NUMBER, split_frames
from assize_clock import clock
from assize_compile_line import compile_line
from assize_folder import Folder, nameless_file
from assize_frames import describe_error, send
from assize_givens import offer_nodes
from assize_lines import Session
from assize_script import flush
from assize_seeds import seeds


def load_for_scenarios(load_sample: Callable[[], dict[str, Any]], given: bytes) -> Callable[[], None]:
    """Gives the function that runs them."""
    scenarios = [json.loads(loads(frame)[0]) for frame in split_frames(given)]
    for line in {line for scenario in scenarios for line in scenario["lines"]}:
        # The scenario meets the error again, and tells of it.
        with contextlib.suppress(Exception):
            compile_line(line)
    for source in clock, seeds:
        source.install()
        source.reset(scenarios[0]["variant"])
    offer_nodes()
    program = load_sample()
    folder = Folder()

    def run_all() -> None:
        for scenario in scenarios:
            frame, libraries = run_in_copy(program, scenario, folder)
            send(frame)
            folder.remove()
            # What one copy had to load, the later ones find loaded.
            for name in libraries if scenario is not scenarios[-1] else []:
                with contextlib.suppress(BaseException):
                    importlib.import_module(name)

    return run_all


def run_in_copy(program: dict[str, Any], scenario: dict[str, Any], folder: Folder) -> tuple[bytes, list[str]]:
    """Gives the frame to send, and the libraries that the scenario loaded."""
    answer = nameless_file()
    flush()
    # A collection in the copy would touch, and so copy, every page.
    gc.freeze()
    seeds.remember()
    child = os.fork()
    if child == 0:
        try:
            own_id, known = os.getpid(), len(assize_loading.loaded)
            with contextlib.suppress(OSError):
                os.setpgid(0, 0)
            frame = frame_for(program, scenario, folder)
            # Going through all modules would touch, and so copy, a page for each.
            new = list(assize_loading.loaded)[known:] if len(assize_loading.loaded) > known else []
            libraries = [name for name in new if name in sys.modules]
            # The sample may have forked too.
            if os.getpid() == own_id:
                os.write(answer, dumps((frame, libraries)))
        finally:
            os._exit(0)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    with contextlib.suppress(OSError):
        os.killpg(child, 0)
        os.killpg(child, signal.SIGKILL)
    written = os.pread(answer, os.fstat(answer).st_size, 0)
    os.close(answer)
    with contextlib.suppress(EOFError, ValueError, TypeError):
        frame, libraries = loads(written)
        return frame, libraries
    how = f"crashed with {signal.Signals(-status).name}" if status < 0 else f"exited with status {status}"
    return f"Eit {how}".encode(), []


def frame_for(program: dict[str, Any], scenario: dict[str, Any], folder: Folder) -> bytes:
    def trace() -> str:
        lines = Session(program, folder.of_program).run(scenario["lines"])
        return folder.without_path(json.dumps({"lines": lines, "files": folder.changes()}))

    try:
        for source in clock, seeds:
            source.reset(scenario["variant"])
        folder.enter(scenario["files"], clock.start)
        timed, _ = with_alarms(lambda _: (trace, []), pack("<d", scenario["seconds"]))([])
        began = assize_loading.own_time()
        text = timed()
        return TAG_AND_NUMBER.pack(b"V", assize_loading.own_time() - began) + dumps(text, MARSHAL_VERSION)
    except Overrun:
        return b"O"
    except BaseException as error:
        return b"E" + describe_error(error)
