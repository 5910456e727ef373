import asyncio
import threading

from bot.engine.declarations import Handler
from bot.engine.requests import Request
from bot.slash.worker import Worker
from bot.wording.reply import Reply
from tests.support.game import ANA, BEN, MAIN


async def test_a_members_queue_takes_turns_with_everyone_elses(game, monkeypatch):
    monkeypatch.setattr("bot.engine.runner._BATCH_SECONDS", 0)  # as if every command were slow
    worker, order, started, resume = Worker(game.runner), [], threading.Event(), threading.Event()

    def act(ctx, number):
        started.set()
        resume.wait()
        order.append(f"{ctx.member.name} {number}")
        return Reply(order[-1])

    def run(member, number):
        return asyncio.create_task(
            worker.run(Request(member, MAIN, Handler(act), {"number": number}, member.id * 10 + number))
        )

    tasks = [run(ANA, number) for number in range(4)]
    await asyncio.to_thread(started.wait)
    tasks += [run(BEN, number) for number in range(2)]
    await asyncio.sleep(0)
    resume.set()
    answers = await asyncio.gather(*tasks)
    worker.close()
    assert order == ["ana 0", "ben 0", "ana 1", "ben 1", "ana 2", "ana 3"]
    assert [answer.line for answer in answers] == sorted(order)


async def test_a_quick_answer_does_not_wait_for_a_slow_members_next_command(game):
    worker, started, answered = Worker(game.runner), threading.Event(), threading.Event()

    def slow(ctx, waits):
        started.set()
        return Reply(str(answered.wait(waits)))

    def run(member, function, **options):
        return asyncio.create_task(worker.run(Request(member, MAIN, Handler(function), options)))

    tasks = [run(ANA, slow, waits=0.3), run(ANA, slow, waits=10)]
    await asyncio.to_thread(started.wait)
    await run(BEN, lambda ctx: Reply("quick"))
    answered.set()
    assert [answer.line for answer in await asyncio.gather(*tasks)] == ["False", "True"]
    worker.close()
