"""One game on disk: an append-only SQLite table of the protocol's rows, for the owner's eyes only.

Each row's checksum also covers the one before it, so a changed or missing row is noticed. Rows
lost from the end cannot be noticed here; the protocol stops signing when it meets one of them.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, Self

from pgnet.errors import Failure

STORE_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"pgnt")
_TABLE, _LOCAL = 0, 1
_SCHEMA = f"""
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {STORE_VERSION};
    CREATE TABLE rows (kind INTEGER NOT NULL, data BLOB NOT NULL, checksum BLOB NOT NULL);
    PRAGMA journal_mode = WAL;
"""


class InUse(Failure):
    pass


class Contents(NamedTuple):
    rows: list[bytes]
    #: The latest of this machine's own settings for the game, such as its network keys.
    local: bytes | None
    checksum: bytes


class Store:
    """A game opened for writing. Only one process at a time can hold it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._checksum = b""
        self._syncing: bool | None = None
        with _explained(path):
            self._lock = _lock(path)
            self._db = sqlite3.connect(path, isolation_level=None)

    @classmethod
    def create(cls, path: Path) -> Self:
        with _explained(path):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft = path.with_suffix(".new")  # a half-made store must not look like a damaged one
            draft.touch(mode=0o600)
            with closing(sqlite3.connect(draft, isolation_level=None)) as db:
                db.executescript(_SCHEMA)
            draft.replace(path)
        return cls(path)

    @classmethod
    def open(cls, path: Path) -> tuple[Self, Contents]:
        store = cls(path)
        try:
            with _explained(path):
                contents = _contents(store._db, path)
        except Failure:
            store.close()
            raise
        store._checksum = contents.checksum
        return store, contents

    def append(self, rows: Sequence[bytes], *, sync: bool, local: bytes | None = None) -> None:
        """Add all of the rows or none. With `sync`, all rows so far survive a power cut."""
        tagged = [(_LOCAL, local)] if local else []
        checksum, values = self._checksum, []
        for kind, data in tagged + [(_TABLE, row) for row in rows]:
            checksum = _chained(checksum, kind, data)
            values.append((kind, data, checksum))
        with _explained(self.path):
            if sync != self._syncing:
                self._db.execute("PRAGMA fullfsync = ON")
                self._db.execute(f"PRAGMA synchronous = {'FULL' if sync else 'NORMAL'}")
                self._syncing = sync
            with self._db:
                self._db.execute("BEGIN")
                self._db.executemany("INSERT INTO rows VALUES (?, ?, ?)", values)
        self._checksum = checksum

    def close(self) -> None:
        self._db.close()
        self._lock.close()


def read(path: Path) -> Contents:
    """What a store holds now, even while it is being played."""
    with _explained(path), closing(sqlite3.connect(_read_only(path), uri=True)) as db:
        return _contents(db, path)


def is_open(path: Path) -> bool:
    try:
        with _explained(path):
            _lock(path, patience=0).close()
    except InUse:
        return True
    return False


def _read_only(path: Path) -> str:
    """A writer would tidy up after a crash, and so make an old game look like the latest."""
    address = path.resolve().as_uri().removeprefix("file:")
    # SQLite refuses a host in a URI, so a Windows share's //host must be part of the path.
    return f"file:{'' if address.startswith('///') else '//'}{address}?mode=ro"


def _lock(path: Path, patience: float = 0.5) -> sqlite3.Connection:
    """SQLite's file lock works on every system, and ends with the process however that ends."""
    file = path.resolve().with_suffix(".lock")
    if not file.exists():  # on POSIX, closing any handle would drop this process's lock
        file.touch(mode=0o600)
    lock = sqlite3.connect(file, timeout=patience, isolation_level=None)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise InUse(
            f"The game {path.stem} is open in another pgnet; quit that one first."
        ) from None
    return lock


def _contents(db: sqlite3.Connection, path: Path) -> Contents:
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if application == _APPLICATION_ID and version > STORE_VERSION:
        raise Failure(f"{path} was saved by a newer pgnet; upgrade pgnet to open it.")
    if (application, version) != (_APPLICATION_ID, STORE_VERSION):
        raise damaged(path, "it is not a saved game")
    rows, local, checksum = [], None, b""
    query = "SELECT kind, data, checksum FROM rows ORDER BY rowid"
    for number, (kind, data, expected) in enumerate(db.execute(query), 1):
        known = type(kind) is int and kind in (_TABLE, _LOCAL) and isinstance(data, bytes)
        if not known or (checksum := _chained(checksum, kind, data)) != expected:
            raise damaged(path, f"row {number} does not match its checksum")
        if kind == _LOCAL:
            local = data
        else:
            rows.append(data)
    return Contents(rows, local, checksum)


def _chained(before: bytes, kind: int, data: bytes) -> bytes:
    return sha256(before + bytes([kind]) + data).digest()[:16]


def damaged(path: Path, cause: object) -> Failure:
    return Failure(
        f"The saved game {path} is damaged ({cause}), so nothing more is signed from it; "
        "ask another player for an invite, and for your seat with 'pgnet join --take-over INVITE'."
    )


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    """Turn the errors of SQLite and the system into a player's sentence."""
    try:
        yield
    except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        unusable = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
        denied = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM, sqlite3.SQLITE_BUSY)
        if not isinstance(error, OSError) and code not in unusable + denied:
            raise damaged(path, error) from None
        raise Failure(
            f"Cannot use {path} ({getattr(error, 'strerror', None) or error}), so the game is "
            "paused and nothing unsaved was sent; free some disk space or check the folder's "
            "permissions, then run 'pgnet resume'."
        ) from None
