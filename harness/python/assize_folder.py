"""A scenario's own folder, and what the scenario made of the files in it."""

from __future__ import annotations

import contextlib
import os
import shutil
from hashlib import sha256

NAME = "assize-scenario"
SHOWN_PATH = "/scenario"
MOST_FILES = 200
LONGEST_TEXT = 20_000
MOST_READ = 8 << 20
DAY = 86_400
# Two right programs hardly ever draw the same pixels.
PICTURES = {b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG", b"%PDF": "PDF", b"GIF8": "GIF"}


class Folder:
    def __init__(self) -> None:
        self.of_program = os.getcwd()
        self.path = os.path.join(self.of_program, NAME)
        # The program may count on its data files, and on what it made as it loaded.
        self.kept = [name for name in os.listdir() if not name.startswith((".", "assize-")) and not holds_code(name)]
        self.before: dict[str, bytes] = {}

    def enter(self, files: dict[str, str], now: float) -> None:
        os.makedirs(self.path, exist_ok=True)
        os.chdir(self.path)
        for name in self.kept:
            source = os.path.join(self.of_program, name)
            with contextlib.suppress(OSError):
                (shutil.copytree if os.path.isdir(source) else shutil.copy)(source, name)
        for name, text in files.items():
            if not os.path.abspath(name).startswith(self.path + os.sep):
                continue
            # A path that cannot be made is a file that the scenario does not find.
            with contextlib.suppress(OSError, ValueError):
                os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
                with open(name, "w", encoding="utf-8", errors="replace", newline="") as file:
                    file.write(text)
                os.utime(name, (now - DAY, now - DAY))
        self.before = self.contents() if files or self.kept else {}

    def contents(self) -> dict[str, bytes]:
        """An empty folder is there too, with a slash after its name."""
        found: dict[str, bytes] = {}
        for parent, folders, names in os.walk(self.path):
            folders.sort()
            if not folders and not names and parent != self.path:
                found[os.path.relpath(parent, self.path) + "/"] = b""
            for path in (os.path.join(parent, name) for name in sorted(names)):
                if len(found) < MOST_FILES and os.path.isfile(path):
                    with contextlib.suppress(OSError), open(path, "rb") as file:
                        found[os.path.relpath(path, self.path)] = file.read(MOST_READ)
        return found

    def changes(self) -> dict[str, str | None]:
        after = self.contents()
        gone = [name for name in self.before if not os.path.lexists(os.path.join(self.path, name))]
        changed = {name: data for name, data in after.items() if self.before.get(name) != data}
        return {**dict.fromkeys(gone), **{n: as_text(os.path.join(self.path, n), data) for n, data in changed.items()}}

    def without_path(self, text: str) -> str:
        """The real path differs from one sandbox to the next."""
        return text.replace(self.path, SHOWN_PATH)

    def remove(self) -> None:
        with contextlib.suppress(OSError):
            # Most are empty.
            os.rmdir(self.path)
            return
        shutil.rmtree(self.path, ignore_errors=True)
        # The scenario may have locked a part of it.
        with contextlib.suppress(OSError):
            os.rename(self.path, f"{self.path}-{len(os.listdir(self.of_program))}")


def holds_code(name: str) -> bool:
    return name.endswith(".py") or any(file.endswith((".py", ".pyc")) for *_, files in os.walk(name) for file in files)


def nameless_file(folder: str = ".") -> int:
    path = os.path.join(folder, "assize-nameless")
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND, 0o600)
    os.unlink(path)
    return descriptor


def as_text(path: str, data: bytes) -> str:
    for start, kind in PICTURES.items():
        if data.startswith(start):
            return f"<a {kind} file>"
    try:
        text = (unpacked(path, data) or data.decode()).replace("\r\n", "\n")
    except Exception:
        return digest(data)
    return text if len(text) <= LONGEST_TEXT else digest(text.encode())


def unpacked(path: str, data: bytes) -> str | None:
    """What a database or an archive holds. Its bytes also depend on when and how it was written."""
    if data.startswith(b"SQLite format 3"):
        import sqlite3

        with contextlib.closing(sqlite3.connect(path, timeout=0)) as database:
            listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name"
            tables = {name: database.execute(f'SELECT * FROM "{name}"') for (name,) in database.execute(listing)}
            return "".join(
                f"{name}({', '.join(column[0] for column in rows.description)}): {rows.fetchmany(LONGEST_TEXT)}\n"
                for name, rows in tables.items()
            )
    if data.startswith(b"PK"):
        import zipfile

        with zipfile.ZipFile(path) as archive:
            # An office document keeps its dates in docProps.
            members = [each for each in archive.infolist() if not each.filename.startswith("docProps/")]
            return "".join(sorted(f"{each.filename}: {each.file_size} bytes, CRC {each.CRC:x}\n" for each in members))
    if data.startswith(b"\x1f\x8b"):
        import gzip

        with gzip.open(path) as file:
            return "gzip: " + file.read(MOST_READ).decode(errors="replace")
    return None


def digest(data: bytes) -> str:
    return f"<{len(data)} bytes, SHA-256 {sha256(data).hexdigest()[:16]}>"
