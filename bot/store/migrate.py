"""Opens a database and brings it up to this release."""

import logging
import os
import time

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect
from sqlalchemy.exc import DBAPIError

from bot.config import SetupError
from bot.store.backup import back_up
from bot.store.database import Connection, Database, StoreUnavailable

log = logging.getLogger(__name__)
MIGRATIONS = "bot.store:migrations"


def open_database(url: str, migrations: str = MIGRATIONS) -> Database:
    database = Database(url)
    config = Config()
    config.set_main_option("script_location", migrations)
    try:
        if database.file and not database.file.exists():
            database.file.touch(mode=0o600)
        if database.file and not all(
            os.access(each, os.W_OK) for each in (database.file, database.file.parent)
        ):
            raise SetupError(
                f"The database ({database}) cannot be written: give it and its folder to this user."
            )
        with database.engine.connect() as db:
            _migrate(database, db, config)
    except DBAPIError as error:
        raise SetupError(f"The database ({database}) cannot be opened: {StoreUnavailable(error)}.") from None
    except OSError as error:
        raise SetupError(f"The database ({database}) cannot be opened: {error.strerror}.") from None
    finally:
        if database.file or not database.is_sqlite:
            database.close()  # the next connection gets the usual settings again
    return database


def _migrate(database: Database, db: Connection, config: Config) -> None:
    scripts = ScriptDirectory.from_config(config)
    _revision(database, db, scripts)  # refuses before the journal mode changes the file
    if database.is_sqlite:
        db.exec_driver_sql("PRAGMA journal_mode=WAL")
        db.exec_driver_sql("PRAGMA foreign_keys=OFF")  # or rebuilding a table would empty its children
        db.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        db.rollback()
        db.exec_driver_sql("SET LOCAL lock_timeout = 0")
        db.exec_driver_sql("SELECT pg_advisory_xact_lock(0, 0)")  # processes that start together take turns
    revision, head = _revision(database, db, scripts), scripts.get_current_head()
    if revision != head:
        if revision and database.file:
            copy = database.file.with_name(f"{database.file.name}.{revision}.{time.time_ns()}.bak")
            back_up(database, copy)
            log.info("Saved a copy of the database as %s", copy)
        config.attributes["connection"] = db
        command.upgrade(config, "head")
        log.info("Migrated the database from %s to %s", revision or "nothing", head)
    db.commit()
    if database.is_sqlite:
        db.exec_driver_sql("PRAGMA foreign_keys=ON")


def _revision(database: Database, db: Connection, scripts: ScriptDirectory) -> str | None:
    revision = MigrationContext.configure(db).get_current_revision()
    if revision and revision not in {script.revision for script in scripts.walk_revisions()}:
        raise SetupError(
            f"The database ({database}) is from a newer release: upgrade ventura-bot to open it."
        )
    if not revision and database.is_sqlite and inspect(db).get_table_names() not in ([], ["alembic_version"]):
        raise SetupError(f"The database ({database}) belongs to another program: choose another file.")
    return revision
