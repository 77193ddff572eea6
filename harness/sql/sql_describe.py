"""A database's tables and views, as `Schema` in src/languages/parts/queries.ts has them."""

from __future__ import annotations

import sqlite3
from typing import Any

from sql_database import quote_name

ROWS_READ = 200
VALUES_KEPT = 8
LONGEST_VALUE = 60
LARGEST_VALUE = 2**53


def describe(connection: sqlite3.Connection) -> dict[str, Any]:
    def listed(kind: str) -> list[Any]:
        query = "SELECT name, sql FROM sqlite_master WHERE type = ? AND substr(name, 1, 7) != 'sqlite_'"
        return connection.execute(query, (kind,)).fetchall()

    return {
        "tables": [describe_table(connection, name, definition) for name, definition in listed("table")],
        "views": [{"name": name, "definition": definition} for name, definition in listed("view")],
    }


def describe_table(connection: sqlite3.Connection, table: str, definition: str) -> dict[str, Any]:
    def pragma(name: str, subject: str = table) -> list[Any]:
        return connection.execute(f"PRAGMA {name}({quote_name(subject)})").fetchall()

    columns = pragma("table_info")
    names = ", ".join(quote_name(name) for _, name, *_ in columns)
    rows = connection.execute(f"SELECT {names} FROM {quote_name(table)} LIMIT {ROWS_READ}").fetchall()
    primary = [name for _, name, *_, place in columns if place]
    indexes = [index for _, index, is_unique, *_ in pragma("index_list") if is_unique]
    unique = [[name for *_, name in pragma("index_info", index)] for index in indexes]
    return {
        "name": table,
        "definition": definition,
        "hasRows": bool(rows),
        "columns": [
            {
                "name": name,
                "type": declared,
                "isRequired": bool(is_required or place),
                **describe_values([row[at] for row in rows]),
            }
            for at, (_, name, declared, is_required, _, place) in enumerate(columns)
        ],
        "keys": [key for key in [primary, *unique] if key and None not in key],
        "links": [
            {"column": column, "table": parent, "key": key or ""}
            for _, _, parent, column, key, *_ in pragma("foreign_key_list")
        ],
    }


def describe_values(values: list[Any]) -> dict[str, Any]:
    distinct = list(dict.fromkeys(values))
    return {
        "values": [value for value in distinct if is_plain(value)][:VALUES_KEPT],
        "repeats": len(distinct) < len(values),
    }


def is_plain(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= LONGEST_VALUE and "\0" not in value
    return isinstance(value, (int, float)) and abs(value) < LARGEST_VALUE
