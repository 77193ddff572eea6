"""Calls that say what they call: a function, a class, or a method of an object that an earlier one made."""

from __future__ import annotations

from typing import Any, Callable

from assize_calls import Prepare, find_entry_point


def by_target(namespace: dict[str, Any]) -> Prepare:
    objects: dict[str, Any] = {}

    def construct(name: str, key: str) -> Callable[..., None]:
        objects.pop(key, None)
        if name not in namespace:
            raise NameError(f"the code defines no class {name}")
        return lambda *args: objects.update({key: namespace[name](*args)})

    def prepare(given: list[Any]) -> tuple[Callable[..., Any], list[Any]]:
        kind, name, key, args = given
        if kind == "call":
            return find_entry_point(namespace, name), args
        if kind == "construct":
            return construct(name, key), args
        if key not in objects:
            raise NameError(f"there is no object on which to call {name}")
        return getattr(objects[key], name), args

    return prepare
