"""Opens a database: a script in memory, or a file for reading only."""

from __future__ import annotations

import sqlite3
import sys
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote


class BrokenDatabase(Exception):
    pass


class Database(NamedTuple):
    script: str | None
    file: str

    def open(self) -> sqlite3.Connection:
        if self.script is None:
            return connect(f"file:{quote(self.file)}?mode=ro&immutable=1")
        try:
            return connect().executescript(self.script).connection
        except (sqlite3.Error, ValueError) as error:
            raise BrokenDatabase(f"{error}{locate_error(self.script)}") from None


def connect(address: str = ":memory:") -> sqlite3.Connection:
    connection = sqlite3.connect(address, uri=True, isolation_level=None)
    connection.text_factory = lambda text: text.decode(errors="replace")
    connection.set_authorizer(authorize)
    if sys.version_info >= (3, 12):
        # Some builds refuse a text in double quotes, which Spider's own queries have.
        connection.setconfig(sqlite3.SQLITE_DBCONFIG_DQS_DML, True)
    return connection


def authorize(action: int, *_: str | None) -> int:
    """ATTACH is the only way to another file, also for VACUUM INTO. Extensions are off unless they are turned on."""
    return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_ATTACH else sqlite3.SQLITE_OK


def locate_error(script: str) -> str:
    connection = connect()
    line = 1
    for statement in split_statements(script):
        try:
            connection.execute(statement)
        except (sqlite3.Error, ValueError):
            line += statement.removesuffix(statement.lstrip()).count("\n")
            return f", in the statement at line {line}"
        line += statement.count("\n")
    return ""


def split_statements(code: str) -> Iterator[str]:
    start, end = 0, code.find(";")
    while end >= 0 and "\0" not in code[start:end]:
        if sqlite3.complete_statement(code[start : end + 1]):
            yield code[start : end + 1]
            start = end + 1
        end = code.find(";", end + 1)
    if code[start:].strip():
        yield code[start:]


def quote_name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
