"""Opening the SQLite file."""

import fcntl
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.table.folder import DataFolder

# A folder in memory, which has room when the disk has none.
MEMORY = Path("/dev/shm")
# Each script brings the file to the next format. A released one is never edited.
SCHEMAS = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        uid TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(8)))),
        game TEXT NOT NULL,
        players TEXT NOT NULL,
        options TEXT NOT NULL,
        date TEXT NOT NULL,
        seconds INTEGER NOT NULL DEFAULT 0,
        ended TEXT,
        result TEXT,
        bookmark TEXT
    );
    CREATE INDEX unfinished ON games (id) WHERE result IS NULL;
    CREATE INDEX kinds ON games (game, date, id);
    CREATE TABLE logs (game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, steps BLOB NOT NULL);
    CREATE TABLE steps (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        position INTEGER NOT NULL,
        step TEXT NOT NULL,
        PRIMARY KEY (game, position)
    ) WITHOUT ROWID;
    CREATE TABLE states (
        game INTEGER NOT NULL,
        position INTEGER NOT NULL,
        version INTEGER NOT NULL,
        state TEXT NOT NULL,
        PRIMARY KEY (game, position),
        FOREIGN KEY (game, position) REFERENCES steps ON DELETE CASCADE
    );
    CREATE TABLE commands (sequence INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE);
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE keys (holder TEXT PRIMARY KEY, key TEXT NOT NULL);
    """,
)


class UnusableFolder(Exception):
    """Its text is a sentence for whoever started the companion."""


@contextmanager
def exclusive(folder: DataFolder) -> Iterator[None]:
    """Hold the folder for writing: against a second companion, and only if its database is sound."""
    with explained(folder):
        folder.path.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock = (folder.path / "lock").open("a")
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UnusableFolder(f"Another companion is already running on the data folder {folder.path}.") from None
        check(folder)
        yield


def check(folder: DataFolder) -> None:
    """Writing to a damaged file would spread the damage. Read-only, not even a checkpoint touches it."""
    if not folder.database.exists():
        return
    with explained(folder), open_read_only(folder) as connection:
        _version(connection, folder)
        (finding,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if finding != "ok":
            raise sqlite3.DatabaseError(finding.splitlines()[-1])


def in_use(folder: DataFolder) -> bool:
    """Whether a companion is running on the folder. Asking makes nothing."""
    try:
        with (folder.path / "lock").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


@contextmanager
def connect(folder: DataFolder) -> Iterator[sqlite3.Connection]:
    with explained(folder):
        folder.path.mkdir(parents=True, exist_ok=True, mode=0o700)
        # It holds the keys. SQLite gives its side files the same permissions.
        if not folder.database.exists():
            folder.database.touch(mode=0o600)
        try:
            connection = _open(folder, "mode=rw", _prepare)
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_IOERR_SHM"):
                raise
            # A full disk has no room for SQLite's shared index. This way keeps it in memory, and other programs out.
            connection = _open(folder, "vfs=unix-excl", _prepare)
    with closing(connection):
        yield connection


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


@contextmanager
def reading(folder: DataFolder) -> Iterator[sqlite3.Connection]:
    """The file as it is at one moment, whatever the table writes meanwhile. Nothing is written to it."""
    with ExitStack() as stack:
        with explained(folder):
            connection = stack.enter_context(open_read_only(folder))
            if _version(connection, folder) < len(SCHEMAS):
                copy = stack.enter_context(closing(sqlite3.connect(":memory:", isolation_level=None)))
                connection.backup(copy)
                connection = copy
                _prepare(connection, folder)
        # A large sort would otherwise need a temporary file, and the disk may be full.
        connection.execute("PRAGMA temp_store = MEMORY")
        connection.execute("BEGIN")
        yield connection


@contextmanager
def open_read_only(folder: DataFolder) -> Iterator[sqlite3.Connection]:
    """Any other connection would write what a crash left in the log into the file, even into a damaged one."""
    with ExitStack() as stack:
        try:
            connection = _open(folder, "mode=ro", _touch)
        except sqlite3.OperationalError:
            # SQLite needs side files even to read, which a full or read-only folder refuses. So read a copy.
            scratch = TemporaryDirectory(dir=MEMORY if MEMORY.is_dir() else None)
            copy = DataFolder(Path(stack.enter_context(scratch)))
            for file in (folder.database, *folder.path.glob(f"{folder.database.name}-wal")):
                shutil.copyfile(file, copy.path / file.name)
            connection = _open(copy, "mode=ro", _touch)
        yield stack.enter_context(closing(connection))


def _open(
    folder: DataFolder, options: str, first_use: Callable[[sqlite3.Connection, DataFolder], object]
) -> sqlite3.Connection:
    """SQLite touches the file only when it is first used."""
    uri = f"{folder.database.absolute().as_uri()}?{options}"
    connection = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
    try:
        first_use(connection, folder)
    except Exception:
        connection.close()
        raise
    return connection


def _touch(connection: sqlite3.Connection, _folder: DataFolder) -> None:
    connection.execute("PRAGMA user_version")


def _version(connection: sqlite3.Connection, folder: DataFolder) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(SCHEMAS):
        raise UnusableFolder(f"{folder.database} was written by a newer release of the companion; update this one.")
    return version


def _prepare(connection: sqlite3.Connection, folder: DataFolder) -> None:
    version = _version(connection, folder)
    connection.execute("PRAGMA journal_mode = WAL")
    # Under NORMAL a power cut can undo a commit.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
    if version < len(SCHEMAS):
        with transaction(connection):
            # Another process may have got here first.
            for statement in "".join(SCHEMAS[_version(connection, folder) :]).split(";"):
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(SCHEMAS)}")


@contextmanager
def explained(folder: DataFolder) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise UnusableFolder(f"The data folder {folder.path} cannot be written: it is a file.") from None
    except OSError as error:
        raise UnusableFolder(f"The data folder {folder.path} cannot be written: {error.strerror}.") from None
    except sqlite3.OperationalError as error:
        cause = "the disk is full" if error.sqlite_errorcode == sqlite3.SQLITE_FULL else error
        raise UnusableFolder(f"The data folder {folder.path} cannot be written: {cause}.") from None
    except sqlite3.DatabaseError as error:
        raise UnusableFolder(
            f"{folder.database} is damaged ({error}), and has been left as it is. `companion backup` saves what can"
            " still be read. Then move the folder aside, and `companion restore` that or an earlier backup."
        ) from None
