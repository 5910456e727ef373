import logging
import shutil
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from bot.store.database import Database
from bot.store.migrate import open_database
from bot.store.schema import metadata
from tests.support.databases import POSTGRES_URL, new_postgres_database
from tests.support.offline import forbid_the_network

pytest.register_assert_rewrite("tests.support.game")
from tests.support.crowd import seat_the_crowd  # noqa: E402
from tests.support.game import Game  # noqa: E402

forbid_the_network()
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_errors_logged(caplog):
    """Commands turn a bug into an apology, so only the log shows it. Clear the log to expect one."""
    yield
    assert [
        record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR
    ] == []


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    if POSTGRES_URL:
        with new_postgres_database() as url, closing(open_database(url)) as database:
            yield database
    else:
        with closing(open_database(f"sqlite:///{tmp_path_factory.mktemp('template')}/bot.db")) as database:
            yield database


@pytest.fixture
def database(migrated, tmp_path):
    if POSTGRES_URL:
        with migrated.writing() as db:
            for table in reversed(metadata.sorted_tables):
                db.execute(table.delete())
        yield migrated
    else:
        with closing(Database(f"sqlite:///{shutil.copy(migrated.file, tmp_path)}")) as copy:
            yield copy


@pytest.fixture
def empty_url(tmp_path):
    """The URL of a database that has yet to be made."""
    if POSTGRES_URL:
        with new_postgres_database() as url:
            yield url
    else:
        yield f"sqlite:///{tmp_path}/new.db"


@pytest.fixture
def game(database):
    """A table where nothing is set up."""
    return Game(database)


@pytest.fixture
def party(game):
    """A table with a GM, Ana's Mira, Ben's Brand and an Ogre."""
    return game.seat_the_party()


@pytest.fixture
def crowd(game):
    """A d14 table with Mira, Brand, Cato the Younger, Sentry and its three copies, Ogre and Robot 2.0."""
    return seat_the_crowd(game)
