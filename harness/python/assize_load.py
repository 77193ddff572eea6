"""Runs a sample's source as a module."""

from __future__ import annotations

import contextlib
import sys
import types
from codecs import BOM_UTF8

from assize_frames import SAMPLE_FILE
from assize_imports import prepare_namespace


def module_name(path: str) -> str:
    return path.removesuffix(".py").replace("/", ".")


def load(
    source: bytes, name: str, path: str, implied: list[str], tests: bytes = b"", prelude: bytes = b""
) -> dict[str, object]:
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = path
    module.__package__ = module_name(path).rpartition(".")[0] or module.__package__
    # The program's other files may import it.
    if path != SAMPLE_FILE and name != "__main__":
        sys.modules.setdefault(module_name(path), module)
    # As text, so that a coding comment cannot change what the sample's characters are.
    code = compile(source.removeprefix(BOM_UTF8).decode("utf-8", "replace"), SAMPLE_FILE, "exec", dont_inherit=True)
    prepare_namespace(vars(module), implied, source + b"\n" + tests)
    if prelude:
        run_prelude(prelude, vars(module))
    exec(code, vars(module))
    return vars(module)


def run_prelude(prelude: bytes, namespace: dict[str, object]) -> None:
    """It comes from the statement, so what fails in it is not the sample's fault."""
    import ast

    with contextlib.suppress(SyntaxError, ValueError):
        for statement in ast.parse(prelude).body:
            with contextlib.suppress(Exception):
                exec(compile(ast.Module([statement], []), "<prelude>", "exec", dont_inherit=True), namespace)
