"""Runs the bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
import ssl
from contextlib import AsyncExitStack

import aiohttp
import discord

from bot.config import Config, SetupError
from bot.engine.runner import Runner
from bot.slash.client import Client
from bot.store.database import PATIENCE_SECONDS, StoreUnavailable

log = logging.getLogger(__name__)
_WRONG_TOKEN = (
    "Discord rejected DISCORD_TOKEN: reset it on the Bot page of the developer portal and copy it again."
)
_BAD_CERTIFICATE = (
    "Discord's certificate cannot be verified: update this machine's root certificates, and check its clock."
)
_CLOSE_CODES = {
    4004: _WRONG_TOKEN,
    4010: "Discord rejected the shards: check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for SHARD_COUNT: raise it, or leave it unset.",
}


def serve(config: Config, runner: Runner) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    log.info("The data is in %s", runner.database)
    gc.freeze()  # what is loaded by now lives for ever, so the collector need not walk it in each burst
    try:
        asyncio.run(_serve(config, runner))
    except discord.LoginFailure:
        raise SetupError(_WRONG_TOKEN) from None
    except discord.ConnectionClosed as error:
        raise SetupError(
            _CLOSE_CODES.get(error.code, f"Discord closed the connection with code {error.code}.")
        ) from None
    except discord.HTTPException as error:
        if config.guild_id and error.status in (403, 404):
            raise SetupError(
                "The bot is not in the server of DISCORD_GUILD_ID: unset that until it is invited."
            ) from None
        raise SetupError(
            f"Discord refused to start the bot (status {error.status}, code {error.code})."
        ) from None
    except ssl.SSLCertVerificationError:
        raise SetupError(_BAD_CERTIFICATE) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound):
        raise SetupError("Discord cannot be reached: check this machine's network.") from None
    except StoreUnavailable as error:
        raise SetupError(f"The database cannot be used: {error}.") from None


async def _serve(config: Config, runner: Runner) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):  # add_signal_handler does not exist on Windows
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    try:
        async with Client(config, runner) as client, AsyncExitStack() as stack:
            if config.health_port:
                from bot.slash.health import serving_health  # aiohttp's server costs memory

                await stack.enter_async_context(
                    serving_health(client, config.health_host, config.health_port)
                )
            running, stopping = (
                asyncio.create_task(client.start(config.token)),
                asyncio.create_task(stop.wait()),
            )
            await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
            stopping.cancel()
            if running.done():
                return running.result()
            log.info("Finishing the work in hand")
            await client.responder.finish(PATIENCE_SECONDS + 5)
            running.cancel()
    finally:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_IGN)  # the loop is closing, and so is the process
