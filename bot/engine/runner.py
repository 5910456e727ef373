"""Runs commands in transactions, and turns whatever they raise into a private reply."""

import logging
import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.engine import fixes, live
from bot.engine.context import Context
from bot.engine.jobs import Dropped, Job
from bot.engine.requests import Request
from bot.store import interactions
from bot.store.database import Connection, Database, StoreUnavailable, undone_on_error
from bot.wording.language import _, figure, speaking
from bot.wording.refusals import Refusal, why
from bot.wording.reply import Answer, Reply
from rules import Dice, RulesError

log = logging.getLogger(__name__)
_BATCH_SECONDS = 0.05


@dataclass(frozen=True)
class Runner:
    database: Database
    dice: Dice
    clock: Callable[[], float] = time.time

    def run(self, request: Request) -> Answer | None:
        """Run one request to its end. None means that it was delivered before, or has expired."""
        handler = request.handler
        if not (handler.is_job or handler.reads_only):
            return self.write([request])[0]
        job = Job(request, self.database, self.dice, int(self.clock()))
        with speaking(request.language):
            try:
                return _act(request, job) if handler.is_job else self._read(job)
            except Dropped:
                return None
            except Exception as error:
                return reply_to(error)

    def write(self, requests: Sequence[Request]) -> list[Answer | None]:
        """Run requests in order under one commit. No answer exists before all of them are on disk.

        If they turn out slow, only the first few are run and answered, so that others need not wait.
        """
        ids = [request.id for request in requests if request.id is not None]
        try:
            with self.database.writing(request.place.lock_id for request in requests) as db:
                unanswered = interactions.claim(db, ids, int(self.clock()))
                answers, deadline = [], time.monotonic() + _BATCH_SECONDS
                for request in requests:
                    is_new = request.id is None or request.id in unanswered
                    unanswered.discard(request.id)
                    answers.append(
                        self._attempt(db, request) if is_new and not request.is_expired() else None
                    )
                    if time.monotonic() > deadline:
                        break
                interactions.release(db, unanswered)
            return answers
        except StoreUnavailable as error:
            return [_unavailable(error, request) for request in requests]

    def _read(self, job: Job) -> Answer:
        with job.reading() as ctx:
            try:
                return _act(job.request, ctx)
            except Refusal as error:
                refusal, working = error, fixes.working(ctx, error.fixes)
        if not working:
            return refusal.reply()
        with job.writing() as ctx:
            return fixes.offer(ctx, refusal, working)

    def _context(self, db: Connection, request: Request) -> Context:
        return request.context(db, self.dice, int(self.clock()), is_writing=True)

    def _attempt(self, db: Connection, request: Request) -> Answer:
        with speaking(request.language):
            try:
                try:
                    with undone_on_error(db):
                        answer = _act(request, ctx := self._context(db, request))
                        return live.kept_current(ctx, answer) if isinstance(answer, Reply) else answer
                except Refusal as refusal:
                    if not refusal.fixes:
                        raise
                    with undone_on_error(db):
                        ctx = self._context(db, request)
                        return fixes.offer(ctx, refusal, fixes.working(ctx, refusal.fixes))
            except StoreUnavailable:
                raise
            except Exception as error:
                return reply_to(error)


def _act(request: Request, first: Context | Job) -> Answer:
    options = dict(request.options)
    for option in request.handler.options:
        if isinstance(text := options.get(option.name), str):
            if len(text) > option.longest:
                raise Refusal(_("That is longer than {limit} characters.", limit=figure(option.longest)))
            # JSON can carry half of a character and a null, which no database or message can.
            options[option.name] = text.encode(errors="ignore").decode().replace("\0", "")
    answer: Answer = request.handler.function(first, **options)
    return answer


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
