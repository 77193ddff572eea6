"""The Python harness. The warden loads it once, and forks into `main` for each job."""

from __future__ import annotations

import gc
import os
import sys
from functools import partial
from io import FileIO
from typing import Any, Callable

sys.path.insert(0, os.path.dirname(__file__))
from assize_alarm import with_alarms
from assize_calls import Prepare, find_entry_point, make_calls
from assize_fetched import add_fetched
from assize_frames import describe_error, send, silence_copies
from assize_load import load, module_name
from assize_loading import leave_out_loading
from assize_objects import by_target
from assize_preload import preload
from assize_script import flush, open_streams, print_marker, run_script

del sys.path[0]
HARNESS_FOLDER = os.path.dirname(__file__)
add_fetched(os.environ["ASSIZE_PYTHON_LIBRARIES"], os.environ["ASSIZE_WITHHELD_LIBRARIES"].split())


def import_for_test_code() -> None:
    """These modules take a while to compile, so the warden gets them only before its first job of test code."""
    if "assize_test_code" not in sys.modules and is_there("assize-tests"):
        sys.path.insert(0, HARNESS_FOLDER)
        from assize_test_code import prepare_test_code

        del sys.path[0]
        # The interpreter tunes code as it first runs, which each job would otherwise pay for.
        for _ in range(20):
            prepare_test_code(b"def check(f):\n    assert f([1]) == 1\nassert g(1)", b"", b"{}", "g")
        gc.freeze()


def import_for_scenarios() -> None:
    if "assize_scenarios" not in sys.modules and is_there("assize-prelude"):
        sys.path.insert(0, HARNESS_FOLDER)
        __import__("assize_scenarios")
        del sys.path[0]


os.register_at_fork(before=import_for_test_code)
os.register_at_fork(before=import_for_scenarios)


def main(args: list[str]) -> None:
    form, entry_point, path, imports, *own = args
    implied = imports.splitlines()
    sys.argv = [path, *own]
    if "/" in path:
        sys.path.append(os.path.abspath(os.path.dirname(path)))
    sys.path.insert(0, os.getcwd())
    source = read(path)
    if form == "stdin":
        # The inherited one was set up for a pipe.
        open_streams(0)
        os._exit(run_script(source, path, implied))
    silence_copies()
    given = take("assize-input")
    if form == "code":
        from assize_test_code import prepare_test_code

        # A file that the sample writes must not stand in for a module of the tests.
        sys.path.append(sys.path.pop(0))
        tests = take("assize-tests")
        run = prepare_test_code(tests, source, take_if_there("assize-task") or b"{}", entry_point)
        send(run(loaded(lambda: load(source, "solution", path, implied, tests)), given))
        flush()
    elif is_there("assize-prelude"):
        from assize_scenarios import load_for_scenarios

        load_sample = partial(load, source, module_name(path), path, implied, prelude=take("assize-prelude"))
        loaded(lambda: load_for_scenarios(load_sample, given))()
    else:
        marker = take_if_there("assize-observe")
        alarms = take_if_there("assize-alarms")
        prepare = loaded(lambda: load_calls(source, path, implied, entry_point), marker)
        make_calls(with_alarms(prepare, alarms) if alarms else prepare, given, is_there("assize-digests"), marker)
    os._exit(0)


def load_calls(source: bytes, path: str, implied: list[str], entry_point: str) -> Prepare:
    namespace = load(source, module_name(path), path, implied)
    if not entry_point:
        return by_target(namespace)
    function = find_entry_point(namespace, entry_point)
    return lambda args: (function, args)


def loaded(load_sample: Callable[[], Any], marker: bytes = b"") -> Any:
    try:
        result = load_sample()
    except BaseException as error:
        send(b"X" + describe_error(error))
        os._exit(0)
    if marker:
        print_marker(marker)
    send(b"L")
    return result


def read(name: str) -> bytes:
    with FileIO(name) as file:
        return file.readall()


def is_there(name: str) -> bool:
    return os.access(name, os.F_OK)


def take(name: str) -> bytes:
    contents = read(name)
    os.unlink(name)
    return contents


def take_if_there(name: str) -> bytes:
    return take(name) if is_there(name) else b""


if __name__ != "__main__" and os.environ.get("ASSIZE_HEAVY_LIBRARIES"):
    preload(os.environ["ASSIZE_HEAVY_LIBRARIES"].split())
# What is done here, no job has to do. The first compilation sets up the compiler.
open_streams(0, 1, 2)
compile("pass", "", "exec")
# Started by itself, where no fork server may run.
if __name__ == "__main__":
    del sys.path[0]
    import_for_test_code()
    import_for_scenarios()
    leave_out_loading()
    main(sys.argv[1:])
