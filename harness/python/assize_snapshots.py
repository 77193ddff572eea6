"""Values as the snapshots of src/execution/trace.ts, bounded in size and depth."""

from __future__ import annotations

import collections
import contextlib
import datetime
import enum
import io
import json
import math
import os
import re
import sys
import types
from collections.abc import (
    AsyncIterator,
    Awaitable,
    ItemsView,
    Iterable,
    Iterator,
    KeysView,
    Mapping,
    Sequence,
    ValuesView,
)
from hashlib import sha256
from itertools import islice
from typing import Any, Callable

from assize_fields import fields_of, is_own, linked
from assize_library_values import describe_library_value

LONGEST_TEXT = 5_000
MOST_ITEMS, LAST_ITEMS, FEW_ITEMS, MOST_DRAWN = 300, 20, 8, 100
MOST_PARTS, DEEPEST = 5_000, 16
SAFE_INTEGER = 2**53
ADDRESS = re.compile(r"(?<= at 0x)[0-9a-f]{6,}")
# By the module and the name of a class, for values that their text describes.
KIND_OF_TEXT = {"decimal.Decimal": "decimal", "fractions.Fraction": "fraction"}
FUNCTIONS = (types.FunctionType, types.BuiltinFunctionType, types.MethodType)


class Callback:
    """The notes of a function that a scenario hands to the program."""

    def __init__(self) -> None:
        self.function: Any = None
        self.calls: list[Any] = []


class Snapshots:
    """Takes one. Only with `wait_for`, which awaits, does it draw from iterators and so use them up."""

    def __init__(self, wait_for: Callable[[Awaitable[Any]], Any] | None = None) -> None:
        self.wait_for = wait_for
        self.room = MOST_PARTS
        self.above: list[int] = []

    def of(self, value: Any) -> Any:
        self.room -= 1
        kind = type(value)
        if value is None or kind is bool or (kind is int and -SAFE_INTEGER <= value <= SAFE_INTEGER):
            return value
        if kind in (str, float, int):
            return scalar(value)
        if id(value) in self.above:
            return {"kind": "cycle"}
        if self.room < 0 or len(self.above) > DEEPEST:
            return {"kind": "more"}
        is_plain = kind in (list, dict, tuple)
        if not is_plain and isinstance(value, (Iterator, AsyncIterator)) and not isinstance(value, io.IOBase):
            # What it raises as it is drawn from is the line's exception.
            if self.wait_for and type(value).__name__ != "Cursor":
                return {"kind": "iterator", "items": self.drawn(value, self.wait_for)}
            if not is_own(type(value)):
                return {"kind": "iterator"}
        self.above.append(id(value))
        try:
            return self.container(value, {}) if is_plain else self.describe(value)
        except Exception:
            return {"kind": "object", "name": type(value).__name__}
        finally:
            self.above.pop()

    def drawn(self, source: Any, wait_for: Callable[[Awaitable[Any]], Any]) -> list[Any]:
        items: list[Any] = []
        with contextlib.suppress(StopIteration, StopAsyncIteration):
            while len(items) < MOST_DRAWN:
                items.append(self.of(next(source) if isinstance(source, Iterator) else wait_for(source.__anext__())))
            items.append({"kind": "more"})
        return items

    def items(self, values: Any) -> list[Any]:
        """Of a long sequence: its start, how many are left out, and its end."""
        if len(values) <= MOST_ITEMS:
            return self.each_of(list(values))
        gap = {"kind": "more", "text": str(len(values) - MOST_ITEMS)}
        return [*self.items(values[: MOST_ITEMS - LAST_ITEMS]), gap, *self.items(values[-LAST_ITEMS:])]

    def entries(self, pairs: Iterable[tuple[Any, Any]]) -> list[list[Any]]:
        kept = list(islice(pairs, MOST_ITEMS))
        return [[self.of(key), item] for (key, _), item in zip(kept, self.each_of([item for _, item in kept]))]

    def each_of(self, values: list[Any]) -> list[Any]:
        """A large one must not use up the room of the few that follow it."""
        found = []
        for at, value in enumerate(values):
            reserved = max(0, self.room // 2) if len(values) <= FEW_ITEMS and at + 1 < len(values) else 0
            self.room -= reserved
            found.append(self.of(value))
            self.room = max(self.room, 0) + reserved if reserved else self.room
        return found

    def describe(self, value: Any) -> Any:
        kind = type(value)
        named = {} if kind.__module__ == "builtins" else {"name": kind.__name__}
        if isinstance(value, enum.Enum):
            return {"kind": "enum", **named, "text": str(value.name)}
        if (known := describe_library_value(value, self)) is not NotImplemented:
            return known
        for base in int, float, str:
            if isinstance(value, base):
                return scalar(base(value))
        if isinstance(value, complex):
            return (
                {"kind": "complex", "items": self.items([value.real, value.imag])} if value.imag else scalar(value.real)
            )
        if isinstance(value, (bytes, bytearray)):
            return {"kind": "bytes", "text": shortened(repr(bytes(value)))}
        if isinstance(value, (list, tuple)):
            return self.container(value, named)
        if isinstance(value, (range, KeysView, ValuesView, ItemsView)):
            return {"kind": "iterator", "items": self.items(value if isinstance(value, range) else list(value))}
        if isinstance(value, (set, frozenset)):
            return {"kind": "set", "items": sorted(map(self.of, islice(value, MOST_PARTS)), key=order_in_set)}
        if isinstance(value, dict) or (isinstance(value, Mapping) and not is_own(kind)):
            return self.container(value, named)
        if isinstance(value, (collections.deque, Sequence)) and not is_own(kind):
            return self.items(list(value))
        return self.callable(value) or by_text(value) or self.instance(value)

    def container(self, value: Any, named: dict[str, str]) -> Any:
        if isinstance(value, list):
            return self.items(value)
        if isinstance(value, tuple):
            return {"kind": "tuple", **named, "items": self.items(value)}
        size = {"text": f"{len(value)} entries"} if len(value) > MOST_ITEMS else {}
        return {"kind": "map", **named, **size, "entries": self.entries(value.items())}

    def callable(self, value: Any) -> Any:
        if not isinstance(value, FUNCTIONS):
            return None
        # `functools.wraps` copies the notes to the program's wrapper.
        noted = getattr(value, "assize_noted", None)
        if isinstance(noted, Callback) and noted.function is value:
            return {"kind": "callback", "items": noted.calls[:MOST_ITEMS]}
        return {"kind": "function"}

    def instance(self, value: Any) -> Any:
        kind = type(value)
        if not is_own(kind) and not isinstance(value, types.SimpleNamespace):
            return {"kind": "object", "name": kind.__name__, "text": shown(value)}
        fields = fields_of(value)
        if nodes := linked(value, fields, MOST_PARTS):
            shape, values, has_cycle = nodes
            return {"kind": shape, "items": self.items(values) + [{"kind": "cycle"}] * has_cycle}
        # An iterator in a field is the object's own, and still in use.
        wait_for, self.wait_for = self.wait_for, None
        try:
            return {"kind": "object", "name": kind.__name__, "entries": self.entries(fields.items())}
        finally:
            self.wait_for = wait_for


def scalar(value: Any) -> Any:
    if isinstance(value, str):
        return shortened(value)
    if isinstance(value, float) and not math.isfinite(value):
        return {"kind": "number", "text": json.dumps(value)}
    if isinstance(value, int) and abs(value) > SAFE_INTEGER:
        return {"kind": "integer", "text": str(value) if value.bit_length() < 10_000 else shortened(hex(value))}
    return value


def by_text(value: Any) -> Any:
    name = type(value).__name__
    for base in datetime.datetime, datetime.date, datetime.time:
        if isinstance(value, base):
            return {"kind": base.__name__, "text": value.isoformat()}
    if isinstance(value, datetime.timedelta):
        return {"kind": "duration", "text": f"{value.total_seconds():.15g}"}
    if isinstance(value, os.PathLike):
        return {"kind": "path", "text": os.fsdecode(value)}
    if isinstance(value, re.Pattern):
        return {"kind": "pattern", "text": str(value.pattern)}
    if isinstance(value, BaseException):
        return {"kind": "error", "name": name, "text": shown(value, str)}
    if isinstance(value, (type, types.ModuleType)):
        return {"kind": "class" if isinstance(value, type) else "module", "text": value.__name__}
    if isinstance(value, (io.StringIO, io.BytesIO)):
        return {"kind": "object", "name": name, "text": shown(value.getvalue())}
    if type(value).__module__ == "xml.etree.ElementTree" and name == "Element":
        return {"kind": "object", "name": name, "text": shown(sys.modules[type(value).__module__].tostring(value))}
    kind = KIND_OF_TEXT.get(f"{type(value).__module__}.{name}")
    return kind and {"kind": kind, "text": shown(value, str)}


def order_in_set(snapshot: Any) -> tuple[float, str]:
    return (snapshot, "") if isinstance(snapshot, (int, float)) else (math.inf, json.dumps(snapshot))


def shown(value: Any, show: Callable[[Any], str] = repr) -> str:
    try:
        return shortened(ADDRESS.sub("...", show(value)))
    except Exception:
        return f"<{type(value).__name__}>"


def shortened(text: str) -> str:
    if len(text) <= LONGEST_TEXT:
        return text
    digest = sha256(text.encode(errors="replace")).hexdigest()[:16]
    return f"{text[:LONGEST_TEXT]}… <{len(text)} characters, SHA-256 {digest}>"
