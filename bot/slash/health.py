"""Serves `/healthz`, for whatever restarts the bot."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.config import SetupError
from bot.slash.client import Client

_PATIENCE_SECONDS = 3


@asynccontextmanager
async def serving_health(client: Client, host: str, port: int) -> AsyncIterator[None]:
    asking: asyncio.Task[bool] | None = None

    async def check(request: web.Request) -> web.Response:
        nonlocal asking
        if not client.is_connected:
            return web.Response(status=503, text="The gateway is not connected.\n")
        if (
            asking is None or asking.done()
        ):  # so that a stuck database holds one thread, however often we are asked
            asking = asyncio.create_task(asyncio.to_thread(client.worker.runner.database.answers))
        done, _waiting = await asyncio.wait([asking], timeout=_PATIENCE_SECONDS)
        if done and done.pop().result():
            return web.Response(text="ok\n")
        return web.Response(status=503, text="The database does not answer.\n")

    app = web.Application()
    app.router.add_get("/healthz", check)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError):
            raise SetupError(
                "HEALTH_HOST and HEALTH_PORT must be an address of this machine and a free port."
            ) from None
        yield
    finally:
        await runner.cleanup()
