"""Makes a consistent copy of a database that may be in use."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from bot.config import SetupError
from bot.store.database import PATIENCE_SECONDS, Database


def back_up(database: Database, target: Path) -> None:
    if target.exists():
        raise SetupError(f"{target} already exists: choose a new file for the backup.")
    partial = target.with_name(f"{target.name}.partial")  # a failed copy must not look like a backup
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        try:
            (_copy_sqlite if database.is_sqlite else _dump_postgres)(database, partial)
            partial.rename(target)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(
            f"The backup {target} cannot be written: {getattr(error, 'strerror', error)}."
        ) from None


def _copy_sqlite(database: Database, target: Path) -> None:
    if not database.file or not database.file.is_file():
        raise SetupError(f"There is no database at {database} to back up: check DATABASE_URL.")
    with (
        closing(sqlite3.connect(database.file, timeout=PATIENCE_SECONDS)) as source,
        closing(sqlite3.connect(target)) as copy,
    ):
        source.backup(copy)  # which copies pages without looking at them
        try:
            is_sound = copy.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
        except sqlite3.DatabaseError:
            is_sound = False
    if not is_sound:
        raise SetupError(
            f"The database ({database}) is damaged, so no copy was made: restore an earlier backup."
        )


def _dump_postgres(database: Database, target: Path) -> None:
    from psycopg.conninfo import make_conninfo  # an extra, which this database has already needed

    program = shutil.which("pg_dump")
    if not program:
        raise SetupError("Backing up PostgreSQL needs its pg_dump program on the PATH.")
    # Other users can read a command line, so the password goes in the environment.
    _arguments, settings = database.engine.dialect.create_connect_args(database.url)
    password = settings.pop("password", None)
    settings.pop("context", None)  # psycopg's own
    dump = subprocess.run(
        [
            program,
            "--format=custom",
            "--no-password",
            f"--file={target}",
            f"--dbname={make_conninfo(**settings)}",
        ],
        env={**os.environ, **({"PGPASSWORD": str(password)} if password else {})},
        capture_output=True,
        text=True,
    )
    if dump.returncode:
        reason = dump.stderr.partition("\n")[0]
        raise SetupError(f"The backup failed: {reason}.")
