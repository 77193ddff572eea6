"""Runs jobs one at a time for Assize, each in a confined child. It ends, and takes them along, when its input closes."""

from __future__ import annotations

import gc
import importlib
import json
import os
import signal
import sys
from typing import Any, Callable

import warden_linux as linux
from warden_channel import Channel, ChannelClosed
from warden_confine import Confinement
from warden_job import Warden
from warden_scratch import empty

THREAD_STACK_BYTES = 8 << 20


def serve(setup: dict[str, Any], scratch: str) -> None:
    # With no handler, the first process of a namespace ignores what its children send it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.chdir(scratch)
    os.environ.update(HOME=scratch, TMPDIR=scratch)
    # A site's start-up code may have chosen the temporary folder already.
    if "tempfile" in sys.modules:
        vars(sys.modules["tempfile"])["tempdir"] = None
    if sys.platform == "linux":
        linux.prctl(linux.PR_SET_CHILD_SUBREAPER, 1)
        linux.prctl(linux.PR_SET_DUMPABLE, 0)
    del sys.path[0]
    forked = load_main(setup["script"]) if setup.get("script") else None
    # What libraries wrote as they were loaded is no part of the first job.
    empty(scratch)
    channel = Channel()
    warden = Warden(channel, Confinement(setup, scratch), scratch, forked)
    # Children then copy fewer pages.
    gc.freeze()
    try:
        while True:
            warden.run_next()
    except (ChannelClosed, BrokenPipeError):
        pass


def load_main(script: str) -> Callable[[list[str]], None]:
    if sys.platform == "linux":
        linux.set_stack_of_threads(THREAD_STACK_BYTES)
    folder, name = os.path.split(script)
    sys.path.insert(0, folder)
    main: Callable[[list[str]], None] = importlib.import_module(name.removesuffix(".py")).main
    sys.path.remove(folder)
    return main


def main() -> None:
    setup = json.loads(sys.argv[1])
    if setup["isolation"] == "bubblewrap":
        serve(setup, setup["scratch"])
        return
    scratch = os.path.realpath(setup["scratch"])
    os.mkdir(scratch, 0o700)
    try:
        if setup["namespaces"]:
            linux.in_new_namespaces(scratch, setup["scratchBytes"], lambda: serve(setup, scratch))
        else:
            serve(setup, scratch)
    finally:
        empty(scratch)
        os.rmdir(scratch)


main()
# Assize waits for this process, and the interpreter's own way out is slow.
os._exit(0)
