"""Just enough of Discord's gateway and API, on 127.0.0.1, to serve a bot and to fail on demand."""

import asyncio
import json
import re
import time
from dataclasses import dataclass, field
from itertools import count

from aiohttp import WSMsgType, web
from discord.utils import time_snowflake, utcnow

from cogs.ui.messages import LOCK

APP, GUILD = 11, 1 << 22
DEADLINE = 3.0
DEFERRALS, EDITS = (5, 6), (6, 7)
FORM = 9
EPHEMERAL = 64
HANG = 0
"""As a fault's status: from that call on, the process hears nothing about that channel."""


def user(id):
    return {"id": str(id), "username": f"player{id}", "discriminator": "0", "avatar": None}


def respond(body, status=200):
    # discord.py takes a 429 without Via for a ban, and anything with a charset for plain text.
    headers = {"Content-Type": "application/json", "Via": "loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def failure(status, code):
    return respond({"code": code, "message": "failed", "retry_after": 0.05}, status)


def message_in(form):
    """The JSON part of an upload. aiohttp's own reader would spool the picture to disk."""
    part = form.split(b'name="payload_json"', 1)[1].split(b"\r\n\r\n", 1)[1]
    return json.loads(part.split(b"\r\n--", 1)[0])


@dataclass
class Exchange:
    """One interaction, and what came of it."""

    payload: dict
    sent: float = field(default_factory=time.perf_counter)
    acknowledged: float | None = None
    deferred: bool = False
    edits: bool = False
    """Whether its answer replaces the clicked message."""
    deferred_in_private: bool = False
    form: dict | None = None
    """The form that it opened, as the player's client shows it."""
    seconds: float | None = None
    """Until the answer proper, after any deferral."""
    messages: list = field(default_factory=list)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def text(self):
        return "\n".join(message["content"] for message in self.messages)

    @property
    def private(self):
        return bool(self.messages[-1]["flags"] & EPHEMERAL)

    async def answer(self):
        await asyncio.wait_for(self.answered.wait(), 30)
        return self


@dataclass
class Fault:
    call: str
    status: int
    code: int = 0
    times: float = 1
    after_doing_it: bool = False
    channel: int | None = None

    def strikes(self, call, channel):
        return self.times and self.channel in (None, channel) and re.search(self.call, call)


class DiscordServer:
    def __init__(self, round_trip=0.0):
        self.round_trip = round_trip
        self.calls, self.faults, self.posts, self.pins = [], [], [], set()
        self.commands, self.exchanges, self.nonces = {}, {}, {}
        self.sent, self.files, self.hung = {}, {}, set()
        self.panels = {}
        """By channel, the latest public message that has buttons."""
        self.close_code = self.socket = None
        self.upload_seconds, self.may_upload = 0.0, True
        self.upload_error = None
        """A status and a code, with which every upload is refused."""
        self.chosen = {}
        """By message, and then by player and select, the choice that a client still shows."""
        self.forms = {}
        self.ids, self.sequence = count(time_snowflake(utcnow())), count(1)

    async def __aenter__(self):
        app = web.Application(client_max_size=10 << 20)
        app.router.add_get("/gateway", self.gateway)
        app.router.add_get("/files/{id}", self.download)
        app.router.add_route("*", "/api/{path:.*}", self.rest)
        self.runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0, backlog=4096).start()
        self.port = self.runner.addresses[0][1]
        self.url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *error):
        await self.runner.cleanup()

    async def hang(self):
        """Hold a call for as long as its caller lives."""
        await asyncio.Event().wait()

    def fail(self, *fault, **more):
        self.faults.append(Fault(*fault, **more))

    def posted(self, text):
        return [message for message in self.posts if text in message["content"]]

    def upload(self, data):
        id = str(next(self.ids))
        self.files[id], url = data, f"http://127.0.0.1:{self.port}/files/{id}"
        return {"id": id, "filename": "file", "size": len(data), "url": url, "proxy_url": url}

    async def download(self, request):
        if fault := next((f for f in self.faults if f.strikes("download", None)), None):
            fault.times -= 1
            return failure(fault.status, fault.code)
        return web.Response(body=self.files[request.match_info["id"]])

    async def dispatch(self, event, data):
        await self.socket.send_json({"op": 0, "t": event, "s": next(self.sequence), "d": data})

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            operation = frame.json()["op"] if frame.type is WSMsgType.TEXT else None
            if operation == 1:
                await socket.send_json({"op": 11, "d": None})
            elif operation == 2 and self.close_code:
                await socket.close(code=self.close_code)
            elif operation == 2:
                self.socket = socket
                await self.welcome()
        return socket

    async def welcome(self):
        guild = {"id": str(GUILD), "name": "Server", "member_count": 1}
        ready = {"user": user(APP), "session_id": "one", "resume_gateway_url": self.url}
        ready |= {"guilds": [guild | {"unavailable": True}], "shard": [0, 1]}
        await self.dispatch("READY", ready | {"application": {"id": str(APP), "flags": 0}})
        await self.dispatch("GUILD_CREATE", guild | {"unavailable": False})

    async def rest(self, request):
        call = f"{request.method} {request.match_info['path']}"
        if request.content_type == "multipart/form-data":
            body = message_in(await request.read())
            if self.upload_seconds:
                await asyncio.sleep(self.upload_seconds)
            if self.upload_error:
                return failure(*self.upload_error)
            if "channels" in call and not self.may_upload:
                return failure(403, 50013)
        else:
            body = await request.json() if request.can_read_body else {}
        body = dict(request.query) if request.method == "GET" else body
        self.calls.append(call)
        if self.round_trip:
            await asyncio.sleep(self.round_trip / 2)
        path = request.match_info["path"].split("/")
        channel = self.channel_of(path)
        fault = next((f for f in self.faults if f.strikes(call, channel)), None)
        if channel not in self.hung and (not fault or fault.after_doing_it):
            response = self.route(request.method, path, body)
        if fault:
            fault.times -= 1
            response = failure(fault.status, fault.code)
            if fault.status == HANG:
                self.hung.add(channel)
        if channel in self.hung:
            await self.hang()
            return failure(503, 0)
        if self.round_trip:
            await asyncio.sleep(self.round_trip / 2)
        return response

    def channel_of(self, path):
        match path:
            case ("interactions", id, *_) | ("webhooks", _, id, *_):
                return int(self.exchanges[id].payload["channel"]["id"])
            case "channels", channel, *_:
                return int(channel)
        return None

    def message(self, body, channel, before=None):
        """With `before`, that message as `body` edits it."""
        blank = {"content": "", "embeds": [], "components": [], "flags": 0}
        unused = {"attachments": [], "mentions": [], "mention_roles": [], "edited_timestamp": None}
        flags = {"type": 0, "pinned": False, "tts": False, "mention_everyone": False}
        origin = {"id": str(next(self.ids)), "channel_id": str(channel), "author": user(APP)}
        given = {key: value for key, value in body.items() if value is not None}
        message = (before or blank | origin) | given | unused | flags
        self.sent[message["id"]] = message
        self.chosen.get(message["id"], {}).clear()
        if message["components"] and not message["flags"] & EPHEMERAL:
            self.panels[int(channel)] = message
        elif self.panels.get(int(channel), {}).get("id") == message["id"]:
            del self.panels[int(channel)]
        return message

    def answer(self, exchange, body, original=False):
        payload = exchange.payload
        before = payload["message"] if original and exchange.edits else None
        if original and exchange.deferred_in_private:
            body = body | {"flags": EPHEMERAL}
        exchange.messages.append(self.message(body, payload["channel"]["id"], before))
        exchange.seconds = exchange.seconds or time.perf_counter() - exchange.sent
        exchange.answered.set()
        return exchange.messages[-1]

    def route(self, method, path, body):
        match method, *path:
            case "GET", "users", "@me":
                return respond(user(APP))
            case "GET", *_, "applications", "@me":
                about = {"name": "bot", "description": "", "icon": None, "verify_key": ""}
                access = {"bot_public": True, "bot_require_code_grant": False}
                return respond({"id": str(APP), "owner": user(1)} | about | access)
            case "GET", "gateway", "bot":
                limit = dict.fromkeys(("total", "remaining", "reset_after", "max_concurrency"), 1)
                return respond({"url": self.url, "shards": 1, "session_start_limit": limit})
            case "PUT", "applications", _, "commands":
                self.commands = {command["name"]: str(next(self.ids)) for command in body}
                owner = {"application_id": str(APP)}
                return respond([c | owner | {"id": self.commands[c["name"]]} for c in body])
            case "POST", "interactions", id, _, "callback":
                return self.callback(self.exchanges[id], body)
            case "POST", "webhooks", _, id:
                return respond(self.answer(self.exchanges[id], body))
            case "PATCH", "webhooks", _, _, "messages", id if id in self.sent:
                return respond(self.message(body, self.sent[id]["channel_id"], self.sent[id]))
            case "PATCH", "webhooks", _, id, "messages", _ if body.get("content") == LOCK:
                # It only ends the "thinking", and the private answer is yet to come.
                return respond(self.message(body, self.exchanges[id].payload["channel"]["id"]))
            case "PATCH", "webhooks", _, id, "messages", _:
                return respond(self.answer(self.exchanges[id], body, original=True))
            case "POST", "channels", channel, "messages":
                if body["nonce"] not in self.nonces:
                    self.nonces[body["nonce"]] = self.message(body, channel)
                    self.posts.append(self.nonces[body["nonce"]])
                return respond(self.nonces[body["nonce"]])
            case "GET", "channels", channel, "messages":
                here = (post for post in reversed(self.posts) if post["channel_id"] == channel)
                return respond([post for post in here if int(post["id"]) > int(body["after"])])
            case "PATCH", "channels", _, "messages", id:
                message = self.sent[id]
                self.chosen.get(id, {}).clear()
                editable = body.keys() & {"content", "embeds", "components"}
                message.update({key: body[key] for key in editable})
                return respond(message | {"pinned": id in self.pins})
            case "PUT", "channels", _, "messages", "pins", id:
                self.pins.add(id)
                return web.Response(status=204)
            case "DELETE", *_:
                return web.Response(status=204)
        return failure(404, 0)

    def keep_choice(self, payload):
        """A client keeps a choice once it is acknowledged, and drops one that failed."""
        if "values" in (data := payload["data"]):
            select = int(payload["member"]["user"]["id"]), data["custom_id"]
            self.chosen.setdefault(payload["message"]["id"], {})[select] = data["values"]

    def callback(self, exchange, body):
        waited = time.perf_counter() - exchange.sent
        if exchange.acknowledged is not None:
            return failure(400, 40060)
        if waited > DEADLINE:
            exchange.answered.set()
            return failure(404, 10062)
        exchange.acknowledged, exchange.deferred = waited, body["type"] in DEFERRALS
        exchange.edits = body["type"] in EDITS
        self.keep_choice(exchange.payload)
        result = {"interaction": {"id": exchange.payload["id"]}}
        data = body.get("data") or {}
        if body["type"] == FORM:
            player = exchange.payload["member"]["user"]["id"]
            exchange.form = self.forms.setdefault((player, data["custom_id"]), data)
            exchange.answered.set()
        elif exchange.deferred:
            exchange.deferred_in_private = bool(data.get("flags", 0) & EPHEMERAL)
        else:
            message = self.answer(exchange, data, original=True)
            result["resource"] = {"type": body["type"], "message": message}
        return respond(result)
