"""The SQL harness. The warden loads it once, and forks into `main` for each job. Each call is given a database."""

from __future__ import annotations

import json
import marshal
import os
import sqlite3
import struct
import sys
from collections.abc import Iterator
from time import process_time
from typing import Any

sys.path.insert(0, os.path.dirname(__file__))
from sql_database import BrokenDatabase, Database
from sql_describe import describe
from sql_query import run_query

del sys.path[0]
LENGTH = struct.Struct("<I")
CHANNEL = 3
MARSHAL_VERSION = 2


def main(args: list[str]) -> None:
    function, path, database_file = args
    with open(path, encoding="utf-8", errors="replace") as source:
        code = source.read()
    with open(CHANNEL, "wb") as channel:

        def send(frame: bytes) -> None:
            channel.write(LENGTH.pack(len(frame)) + frame)
            channel.flush()

        send(b"L")
        for (script,) in read_calls():
            send(answer(function, code, Database(script, database_file)))
    os._exit(0)


def read_calls() -> Iterator[Any]:
    with open("assize-input", "rb") as calls:
        while head := calls.read(LENGTH.size):
            yield marshal.loads(calls.read(LENGTH.unpack(head)[0]))


def answer(function: str, code: str, database: Database) -> bytes:
    """The time that the database takes to load is not the query's."""
    result: list[Any]
    try:
        connection = database.open()
        start = process_time()
        try:
            if function == "describe":
                result = ["schema", json.dumps(describe(connection))]
            else:
                result = run_query(code, connection, database)
        finally:
            connection.close()
        seconds = process_time() - start
    except BrokenDatabase as error:
        result, seconds = ["broken", str(error)], 0.0
    except (sqlite3.Error, sqlite3.Warning, ValueError, MemoryError) as error:
        return b"E" + (str(error) or "out of memory")[:600].encode(errors="replace")
    return b"V" + struct.pack("<d", seconds) + marshal.dumps(result, MARSHAL_VERSION)
