import asyncio
import socket
import sqlite3
from contextlib import closing, suppress

import aiohttp
import pytest

pytestmark = pytest.mark.usefixtures("made_database")


@pytest.fixture
def port():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        return unused.getsockname()[1]


async def until_it_says(port, status, text):
    async with asyncio.timeout(30), aiohttp.ClientSession() as session:
        while True:
            with suppress(aiohttp.ClientConnectorError):
                response = await session.get(f"http://127.0.0.1:{port}/healthz")
                if response.status == status and text in await response.text():
                    return
            await asyncio.sleep(0.05)


async def test_it_follows_the_gateway_and_the_database(discord, tmp_path, port):
    bot = await discord.start(tmp_path, HEALTH_PORT=str(port))
    await until_it_says(port, 200, "ok")
    with pytest.raises(ConnectionRefusedError):  # another address of this machine
        await asyncio.open_connection("127.0.0.2", port)
    with closing(sqlite3.connect(tmp_path / "bot.db")) as db:
        db.execute("ALTER TABLE alembic_version RENAME TO gone")
        await until_it_says(port, 503, "database")
        db.execute("ALTER TABLE gone RENAME TO alembic_version")
    discord.is_open.clear()
    await discord.sockets[0].close(code=4000)
    await until_it_says(port, 503, "gateway")
    discord.is_open.set()
    await until_it_says(port, 200, "ok")
    assert await bot.stop() == 0


async def test_a_port_that_is_taken_gives_one_sentence(discord, tmp_path):
    bot = await discord.spawn(tmp_path, HEALTH_PORT=str(discord.port), LOG_LEVEL="WARNING")
    assert (await bot.exit_status(), bot.log.count("\n"), "a free port" in bot.log) == (1, 1, True)
