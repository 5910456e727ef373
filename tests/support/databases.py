"""With TEST_POSTGRES_URL set, the tests that take a database run on that server."""

import os
import uuid
from contextlib import closing, contextmanager

from sqlalchemy import select

from bot.store.database import Database
from bot.store.schema import metadata

POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")


@contextmanager
def new_postgres_database():
    name = f"test_{uuid.uuid4().hex}"
    with closing(Database(POSTGRES_URL)) as server, server.engine.connect() as admin:
        admin.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield server.url.set(drivername="postgres", database=name).render_as_string(hide_password=False)
        finally:
            admin.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


def dump(database, skip=("interactions", "prompts"), without=()):
    """Every row, to show that something changed nothing."""
    with database.reading() as db:
        tables = [table for table in metadata.sorted_tables if table.name not in skip]
        return {
            table.name: sorted(
                (
                    tuple(row)
                    for row in db.execute(
                        select(*(column for column in table.c if column.name not in without))
                    )
                ),
                key=repr,
            )
            for table in tables
        }
