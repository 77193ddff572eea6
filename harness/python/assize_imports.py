"""The names that a data set's own harness gives a sample without an import."""

from __future__ import annotations

import importlib
import os
import re
import sys
from typing import Any

from assize_loading import leave_out_loading

CONTEST_RECURSION = 50_000


def names_from(everything_of: str, modules: str) -> dict[str, object]:
    names: dict[str, object] = {}
    for name in everything_of.split():
        exec(f"from {name} import *", names)
    names.update({name: importlib.import_module(name) for name in modules.split()})
    return {name: value for name, value in names.items() if not name.startswith("_")}


CONTEST_MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools operator io sys json"
)
IS_CONTEST = os.environ["ASSIZE_PRELOADS"] == "contest"
# The built-in names come back after math's and operator's, since `pow(a, b, m)` must work.
OF_CONTEST = names_from(f"{CONTEST_MODULES} builtins typing", CONTEST_MODULES) if IS_CONTEST else {}
# Most samples import some of these, and each would otherwise pay for that.
names_from("", "typing math collections itertools functools heapq string")
if os.environ["ASSIZE_PRELOADS"] == "usual":
    names_from("", "copy datetime statistics hashlib")


def fork_by_default() -> None:
    """A worker that is not forked starts a new Python, which cannot find the sample's functions."""
    contexts: Any = importlib.import_module("multiprocessing.context")
    # Unlike set_start_method, this leaves the sample free to call that itself.
    contexts._default_context._default_context = contexts._default_context.get_context("fork")


if sys.version_info >= (3, 14) or sys.platform == "darwin":
    fork_by_default()
# Each job is a fork of this process.
os.register_at_fork(after_in_child=leave_out_loading)


def prepare_namespace(namespace: dict[str, object], implied: list[str], source: bytes) -> None:
    """Each of `implied` is like `math`, `typing.*` or `numpy as np`. They are imported here, inside the job's confinement."""
    namespace.update(OF_CONTEST)
    for entry in implied:
        module, _, alias = entry.partition(" as ")
        name = alias or module
        if module.endswith(".*"):
            owner = importlib.import_module(module[:-2])
            namespace.update({each: getattr(owner, each) for each in owner.__all__})
        # A large library is loaded only for code that uses it.
        elif module in sys.modules or is_used(name, source):
            namespace[name] = importlib.import_module(module)
    if IS_CONTEST:
        sys.setrecursionlimit(CONTEST_RECURSION)
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)


def is_used(module: str, source: bytes) -> bool:
    return f"{module}.".encode() in source and bool(re.search(rf"\b{re.escape(module)}\.\w".encode(), source))
