"""Runs commands in transactions, and turns whatever they raise into a private reply."""

import logging
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.engine.context import Context
from bot.engine.declarations import Handler
from bot.records import Member, Place
from bot.store import interactions, tables
from bot.store.database import Connection, Database, StoreUnavailable, undone_on_error
from bot.wording.language import Language, _, language_for, speaking
from bot.wording.refusals import Refusal, why
from bot.wording.reply import Answer, Reply
from rules import Dice, RulesError

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Request:
    member: Member
    place: Place
    handler: Handler
    options: Mapping[str, object] = field(default_factory=dict)
    id: int | None = None  # a request that has one is acted on once

    @property
    def language(self) -> Language:
        return language_for(self.member.locale)


@dataclass(frozen=True)
class Runner:
    database: Database
    dice: Dice
    clock: Callable[[], float] = time.time

    def run(self, request: Request) -> Answer | None:
        """Run one request to its end. None means that it was delivered before."""
        step = self.read(request) if request.handler.reads_only else request
        return self.write([step])[0] if isinstance(step, Request) else step

    def read(self, request: Request) -> Any:
        """The answer of a read-only command, or the write that it asks for as a new `Request`."""
        try:
            with self.database.reading() as db:
                answer = self._attempt(db, request)
        except StoreUnavailable as error:
            return _unavailable(error, request)
        return replace(request, handler=Handler(answer), options={}) if callable(answer) else answer

    def write(self, requests: Sequence[Request]) -> list[Answer | None]:
        """Run requests in order under one commit. No answer exists before all of them are on disk."""
        ids = [request.id for request in requests if request.id is not None]
        try:
            with self.database.writing(request.place.table_id for request in requests) as db:
                unanswered = interactions.claim(db, ids, int(self.clock()))
                answers = []
                for request in requests:
                    is_new = request.id is None or request.id in unanswered
                    unanswered.discard(request.id)
                    answers.append(self._attempt(db, request) if is_new else None)
            return answers
        except StoreUnavailable as error:
            return [_unavailable(error, request) for request in requests]

    def _attempt(self, db: Connection, request: Request) -> Any:
        with speaking(request.language):
            try:
                with undone_on_error(db):
                    table = tables.load(db, request.place)
                    if not table.exists and not request.handler.reads_only:
                        tables.create(db, request.place)
                    ctx = Context(request.member, request.place, table, db, self.dice, int(self.clock()))
                    return request.handler.function(ctx, **request.options)
            except StoreUnavailable:
                raise
            except Exception as error:
                return reply_to(error)


def reply_to(error: BaseException) -> Reply:
    if isinstance(error, Refusal):
        return error.reply()
    if isinstance(error, RulesError):
        return Refusal(why(error)).reply()
    if isinstance(error, StoreUnavailable):
        log.error("The database is unavailable: %s", error)
        return Refusal(
            _("I cannot save anything just now, so nothing was rolled or changed. Try again shortly.")
        ).reply()
    log_failure(error)
    return Refusal(_("Sorry, something went wrong on my side. Nothing was rolled or changed.")).reply()


def log_failure(error: BaseException) -> None:
    """The error's own message is left out, since it may quote a token or what someone typed."""
    log.error("Failed with %s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))


def _unavailable(error: StoreUnavailable, request: Request) -> Reply:
    with speaking(request.language):
        return reply_to(error)
