"""Deleting what is no longer needed."""

import logging
from collections.abc import Callable

from bot.store import interactions, prompts, servers
from bot.store.database import Database

log = logging.getLogger(__name__)
DAY = 24 * 60 * 60
KEPT_AFTER_REMOVAL = 30 * DAY


def note_servers(database: Database, present: set[int], is_ours: Callable[[int], bool], now: int) -> None:
    """`present` holds every server of our shards that has the bot, even one in an outage."""
    with database.writing() as db:
        known = servers.with_bot(db)
        servers.mark_joined(db, present - known)
        servers.mark_left(db, filter(is_ours, known - present), now)


def sweep(database: Database, present: set[int], is_ours: Callable[[int], bool], now: int) -> None:
    note_servers(database, present, is_ours, now)  # first, so that a server that has the bot again is spared
    with database.writing() as db:
        interactions.remove_before(db, now - DAY)
        prompts.remove_before(db, now - KEPT_AFTER_REMOVAL)
        expired = list(filter(is_ours, servers.left_before(db, now - KEPT_AFTER_REMOVAL)))
    for server_id in expired:
        with database.writing() as db:
            servers.erase(db, server_id)
        log.info("Erased server %d, which removed the bot 30 days ago", server_id)
    database.drop_old_pages()
