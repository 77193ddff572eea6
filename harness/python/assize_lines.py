"""Runs the lines of one scenario, and notes all that each of them did."""

from __future__ import annotations

import os
import re
import sys
import types
from collections.abc import Awaitable
from typing import Any

from assize_alarm import Overrun
from assize_clock import clock
from assize_compile_line import VALUE, Line, compile_line
from assize_folder import nameless_file
from assize_frames import SAMPLE_FILE
from assize_givens import look_up
from assize_script import flush
from assize_snapshots import LONGEST_TEXT, Snapshots, shortened, shown

IS_COROUTINE = 0x80
WORD = re.compile(r"\w+")


class Session:
    """The scenario's variables are apart from the program's, so that its imports cannot make up for missing ones."""

    def __init__(self, program: dict[str, Any], program_folder: str) -> None:
        self.program = program
        self.program_folder = program_folder
        self.names: dict[str, Any] = {"__name__": "scenario"}
        sys.modules["scenario"] = types.ModuleType("scenario")
        self.borrowed: dict[str, Any] = {}
        self.before: dict[str, Any] = {}
        self.loop: Any = None
        self.output = nameless_file(program_folder)
        self.output_read = 0
        os.dup2(self.output, 1)

    def run(self, lines: list[str]) -> list[dict[str, Any]]:
        last_use = {word: at for at, line in enumerate(lines) for word in WORD.findall(line)}
        return [self.trace(line, at, last_use) for at, line in enumerate(lines)]

    def trace(self, line: str, at: int, last_use: dict[str, int]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        assigned: set[str] = set()
        has_value = False
        clock.waited.clear()
        try:
            compiled = compile_line(line)
            assigned = compiled.assigned
            self.borrow(compiled.used, line)
            has_value, value = self.execute(compiled)
            if has_value:
                # To draw from an iterator would leave nothing for the lines that use it.
                is_needed = any(last_use.get(name, at) > at for name in assigned)
                # An object's address says less than its fields.
                if not assigned or vars(object)["__repr__"] is not type(value).__repr__:
                    found["shown"] = shown(value)
                found["value"] = Snapshots(None if is_needed else self.wait_for).of(value)
        except Overrun:
            raise
        except BaseException as error:
            found = {"raised": self.describe(error, was_drawing=has_value)}
        effects = {"printed": self.printed(), "waited": list(clock.waited), "changed": self.changes(assigned)}
        # What the program prints while it is looked at is no line's doing.
        self.printed()
        return {**found, **{name: effect for name, effect in effects.items() if effect}}

    def borrow(self, used: set[str], line: str) -> None:
        # One line may mean the module `datetime`, and the next its class.
        for name in used - (self.variables().keys() - {"datetime"}):
            for value in look_up(name, self.program, line):
                self.names[name] = self.borrowed[name] = value

    def variables(self) -> dict[str, Any]:
        own = {name: value for name, value in self.names.items() if not name.startswith("__")}
        return {name: value for name, value in own.items() if self.borrowed.get(name, self) is not value}

    def execute(self, line: Line) -> tuple[bool, Any]:
        """Gives whether the last statement has a value, and that value."""
        if line.before:
            self.evaluate(line.before)
        if not line.value:
            return False, None
        value = self.evaluate(line.value)
        if isinstance(value, Awaitable):
            value = self.wait_for(value)
        self.names[VALUE] = value
        if line.after:
            self.evaluate(line.after)
        return True, value

    def evaluate(self, code: types.CodeType) -> Any:
        result = eval(code, self.names)
        return self.wait_for(result) if code.co_flags & IS_COROUTINE else result

    def wait_for(self, awaitable: Awaitable[Any]) -> Any:
        import asyncio

        self.loop = self.loop or asyncio.new_event_loop()
        asyncio.set_event_loop(self.loop)
        return self.loop.run_until_complete(awaitable)

    def describe(self, error: BaseException, was_drawing: bool) -> dict[str, Any]:
        files = []
        trace = error.__traceback__
        while trace:
            files.append(trace.tb_frame.f_code.co_filename)
            trace = trace.tb_next
        in_program = was_drawing or any(file == SAMPLE_FILE or file.startswith(self.program_folder) for file in files)
        return {
            "types": [kind.__name__ for kind in type(error).__mro__[:-1]],
            "message": shown(error, str),
            **({} if in_program else {"inScenario": True}),
        }

    def printed(self) -> str:
        flush()
        start, self.output_read = self.output_read, os.fstat(self.output).st_size
        size = min(self.output_read - start, 100 * LONGEST_TEXT)
        return shortened(os.pread(self.output, size, start).decode(errors="replace")) if size else ""

    def changes(self, assigned: set[str]) -> dict[str, Any]:
        watched = {name: value for name, value in self.variables().items() if not isinstance(value, types.ModuleType)}
        before, self.before = self.before, {name: Snapshots().of(value) for name, value in watched.items()}
        return {name: now for name, now in self.before.items() if name not in assigned and before.get(name, now) != now}
