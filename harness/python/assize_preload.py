"""Loads heavy libraries into the fork server. No sample runs there, so each gets them as they are after an import."""

from __future__ import annotations

import contextlib
import importlib
import os
import sys


def preload(modules: list[str]) -> None:
    # The server's standard output is its channel to Assize.
    channel, nowhere = os.dup(1), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    for name in modules:
        # A sample that imports a broken library meets the error itself.
        with contextlib.suppress(Exception):
            importlib.import_module(name)
    with contextlib.suppress(Exception):
        rehearse()
    sys.stdout.flush()
    os.dup2(channel, 1)
    os.close(channel)
    os.close(nowhere)
    # Every fork would otherwise draw the same random numbers.
    if "numpy.random" in sys.modules:
        os.register_at_fork(after_in_child=sys.modules["numpy.random"].seed)


def rehearse() -> None:
    """These libraries load much of themselves only when they are first used."""
    pyplot, pandas = sys.modules.get("matplotlib.pyplot"), sys.modules.get("pandas")
    if pandas:
        frame = pandas.DataFrame({"a": [1.0, 2.0], "b": [1, 2], "c": ["x", "y"]})
        repr((frame, frame["a"], frame.groupby("c").mean()))
    if pyplot:
        figure, axes = pyplot.subplots()
        axes.plot([1, 2])
        figure.canvas.draw()
        pyplot.close(figure)
    if pandas and pyplot:
        importlib.import_module("pandas.plotting._matplotlib")
