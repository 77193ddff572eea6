"""Runs a sample's statements. The result is what they changed, or else the rows of the last query."""

from __future__ import annotations

import sqlite3
from collections import Counter
from typing import Any

from sql_database import Database, authorize, connect, quote_name, split_statements

MOST_ROWS = 200_000
WRITES = (sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_DELETE)
CREATES = (sqlite3.SQLITE_CREATE_TABLE, sqlite3.SQLITE_CREATE_VIEW)


def run_query(code: str, connection: sqlite3.Connection, database: Database) -> list[Any]:
    try:
        return run_statements(code, connection, database)
    except sqlite3.OperationalError as error:
        if "readonly database" not in str(error):
            raise
    # Only code that writes pays for a copy of the file.
    copy = connect()
    database.open().backup(copy)
    return run_statements(code, copy, database)


def run_statements(code: str, connection: sqlite3.Connection, database: Database) -> list[Any]:
    written: set[str] = set()
    created: list[str] = []

    def watch(action: int, first: str | None, second: str | None, schema: str | None, _: str | None) -> int:
        table = (second if action == sqlite3.SQLITE_ALTER_TABLE else first) or ""
        if not table.startswith("sqlite_"):
            if action == sqlite3.SQLITE_ALTER_TABLE or (action in WRITES and schema == "main"):
                written.add(table)
            elif action in CREATES:
                created.append(table)
        return authorize(action)

    connection.set_authorizer(watch)
    result = None
    for statement in split_statements(code):
        cursor = connection.execute(statement)
        if cursor.description:
            result = read_rows(cursor)
    if written:
        before = database.open()
        changed = sorted(written & list_tables(before))
        if changed:
            rows = [row for table in changed for row in list_changes(table, before, connection)]
            return ["changes", 0, rows] if len(rows) <= MOST_ROWS else ["too many", MOST_ROWS]
    if result is None and created:
        return read_rows(connection.execute(f"SELECT * FROM {quote_name(created[-1])}"))
    return result or ["rows", 0, []]


def read_rows(cursor: sqlite3.Cursor) -> list[Any]:
    width = len(cursor.description)
    rows = [list(row) for row in cursor.fetchmany(MOST_ROWS + 1)]
    return ["rows", width, rows] if len(rows) <= MOST_ROWS else ["too many", MOST_ROWS]


def list_tables(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def list_changes(table: str, before: sqlite3.Connection, after: sqlite3.Connection) -> list[list[Any]]:
    """Each row that went or came, after the words for that. An updated row does both."""
    everything = f"SELECT * FROM {quote_name(table)}"
    old = Counter(before.execute(everything))
    new = Counter(after.execute(everything) if table in list_tables(after) else [])
    return [
        *([f"removed from {table}", *row] for row in (old - new).elements()),
        *([f"added to {table}", *row] for row in (new - old).elements()),
    ]
