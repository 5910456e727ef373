"""Keeps a process away from Discord. `offline.py PORT MODULE [ARG...]` runs a bot on loopback."""

import ipaddress
import os
import runpy
import sys


def _is_local(host):
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def forbid_the_network():
    def audit(event, arguments):
        is_lookup = event == "socket.getaddrinfo"
        if is_lookup or (event == "socket.connect" and isinstance(arguments[1], tuple)):
            host = arguments[0] if is_lookup else arguments[1][0]
            if not _is_local(host):
                raise PermissionError(f"tests stay on loopback, but {host} was asked for")

    sys.addaudithook(audit)


if __name__ == "__main__":
    forbid_the_network()
    import discord
    from yarl import URL

    _, port, *sys.argv = sys.argv
    discord.http.Route.BASE = f"{os.getenv('LOOPBACK_SCHEME', 'http')}://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{port}/ws")
    runpy.run_module(sys.argv[0], run_name="__main__")
