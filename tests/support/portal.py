"""The loopback stand-in, with what a host meets: the portal's settings, servers and outages."""

import asyncio
import json
from datetime import UTC, datetime

from aiohttp import web

from tests.support.discord_server import APP, respond, user
from tests.support.loopback import Loopback

VIEW, SEND = 1 << 10, 1 << 11


def as_discord_keeps(part):
    """Without what is false or empty, and with fields of Discord's own."""
    kept = {k: v for k, v in part.items() if v is not False and v is not None and v != []}
    if "options" in kept:
        kept["options"] = [as_discord_keeps(option) for option in kept["options"]]
    return kept | {"name_localizations": None}


def server(id, channels, system=None, joined=None):
    """`channels` gives, by id from the top down, the permissions denied in each."""
    everyone = {"id": str(id), "name": "@everyone", "permissions": str(VIEW | SEND)}
    joined = joined or datetime.now(UTC)
    return {
        "id": str(id),
        "name": "New server",
        "owner_id": "1",
        "member_count": 2,
        "system_channel_id": system and str(system),
        "roles": [everyone],
        "members": [{"user": user(APP), "roles": [], "flags": 0, "joined_at": joined.isoformat()}],
        "channels": [
            {"id": str(channel), "type": 0, "name": "chat", "position": position}
            | {"permission_overwrites": [{"id": str(id), "type": 0, "allow": 0, "deny": denied}]}
            for position, (channel, denied) in enumerate(channels.items())
        ],
    }


class Portal(Loopback):
    def __init__(self, database):
        super().__init__(database)
        self.application, self.registered = {}, []
        self.shards, self.remaining = 1, [1000]
        """`remaining` is the connections left at each asking. The last one stays."""
        self.outages = []
        self.sync_may_end = asyncio.Event()
        self.sync_may_end.set()

    async def rest(self, request):
        if request.method == "PUT" and request.path.endswith("/commands"):
            await self.sync_may_end.wait()
        return await super().rest(request)

    def route(self, method, path, body):
        match method, *path:
            case "GET", *_, "applications", "@me":
                usual = json.loads(super().route(method, path, body).body)
                return respond(usual | self.application)
            case "GET", "applications", _, "commands":
                return respond(self.registered[::-1])
            case "PUT", "applications", _, "commands":
                self.registered = [as_discord_keeps(c) | {"id": "1", "version": "1"} for c in body]
            case "GET", "gateway", "bot":
                left = self.remaining.pop(0) if self.remaining[1:] else self.remaining[0]
                limit = {"total": 1000, "remaining": left, "reset_after": 10, "max_concurrency": 1}
                gateway = {"url": self.url, "shards": self.shards}
                return respond(gateway | {"session_start_limit": limit})
        return super().route(method, path, body)

    async def gateway(self, request):
        if not self.outages:
            return await super().gateway(request)
        if self.outages.pop(0) == "unavailable":
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.close(code=4000)
        return socket
