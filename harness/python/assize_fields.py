"""What an object of the program's own shows to its user: its public fields, or the values of linked nodes."""

from __future__ import annotations

import contextlib
import os
import sys
import types
from typing import Any

from assize_loading import own_folder

SHAPES = {"chain": ("next",), "tree": ("left", "right")}
BACK_LINKS = {"prev", "parent"}


def is_own(kind: type) -> bool:
    """Whether the program or the scenario defines it, and no library."""
    if kind.__module__ in ("scenario", "assize_givens"):
        return True
    file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    return file is not None and (not os.path.isabs(file) or file.startswith(own_folder + os.sep))


def fields_of(value: Any) -> dict[str, Any]:
    """`_size` counts as `size` behind a property of that name. No property is run, since that could change the object."""
    stored = dict(getattr(value, "__dict__", {}))
    # The last is `object`, which has many names and no field.
    for kind in type(value).__mro__[:-1]:
        for name, slot in vars(kind).items():
            if isinstance(slot, types.MemberDescriptorType):
                with contextlib.suppress(AttributeError):
                    stored[name] = slot.__get__(value)
    fields = {name: item for name, item in stored.items() if not name.startswith("_")}
    for name, item in stored.items():
        if isinstance(getattr(type(value), name[1:], None), property) and name.startswith("_"):
            fields[name[1:]] = item
    return dict(sorted(fields.items(), key=lambda field: field[0]))


def linked(root: Any, own: dict[str, Any], most: int) -> tuple[str, list[Any], bool] | None:
    """For a node with one value: "chain" or "tree", the values in level order, and whether a link leads back."""
    fields = own.keys() - BACK_LINKS
    for shape, links in SHAPES.items():
        if fields > set(links) and len(fields) == len(links) + 1:
            (field,) = fields - set(links)
            values, has_cycle = walk(root, field, links, most)
            return shape, values, has_cycle
    return None


def walk(root: Any, field: str, links: tuple[str, ...], most: int) -> tuple[list[Any], bool]:
    nodes, seen, has_cycle = [root], {id(root)}, False
    for node in nodes:
        for child in (getattr(node, link) for link in links if node is not None and len(nodes) < most):
            has_cycle |= id(child) in seen
            nodes.append(None if id(child) in seen else child)
            if child is not None:
                seen.add(id(child))
    while nodes[-1] is None:
        nodes.pop()
    return [None if node is None else getattr(node, field) for node in nodes], has_cycle
