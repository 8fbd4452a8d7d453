"""What players do in Discord's apps: type commands, click and submit forms.

It has two habits of those apps. A select keeps its choice until its message is updated, and sends
nothing for the same choice. A form is shown as it first was under its id.
"""

import asyncio
from contextlib import suppress

from tests.support.discord_server import APP, GUILD, DiscordServer, Exchange, user

CHANNEL = 500
COMMAND, CLICK, SUBMISSION = 2, 3, 5
INVITED_WITH = 2252074691709952


def choices_of(message):
    """By label, what Discord sends when that button is pressed or that option chosen."""
    found = {}
    for control in (each for row in message["components"] for each in row["components"]):
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if "label" in control:
            found.setdefault(control["label"], data)
        for option in control.get("options", ()):
            found.setdefault(option["label"], data | {"values": [option["value"]]})
    return found


async def until(condition, seconds=20):
    async with asyncio.timeout(seconds):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return value


class DiscordWithPlayers(DiscordServer):
    def __init__(self, round_trip=0.0):
        super().__init__(round_trip)
        self.app_permissions, self.channel_fields = INVITED_WITH, {}

    async def send(self, command, /, player=1, channel=CHANNEL, permissions=0, **options):
        """Deliver a slash command, without waiting for its answer. Bytes go as an attachment."""
        kinds = {str: 3, int: 4, bool: 5, bytes: 11}
        given, attachments = [], {}
        for name, value in options.items():
            option = {"name": name, "type": kinds[type(value)], "value": value}
            if isinstance(value, bytes):
                attachment = self.upload(value)
                option["value"], attachments[attachment["id"]] = attachment["id"], attachment
            given.append(option)
        name, _, subcommand = command.partition(" ")
        if subcommand:
            given = [{"name": subcommand, "type": 1, "options": given}]
        data = {"id": self.commands[name], "name": name, "type": 1, "options": given}
        if attachments:
            data["resolved"] = {"attachments": attachments}
        return await self.interact({"type": COMMAND, "data": data}, player, channel, permissions)

    async def panel(self, channel=CHANNEL):
        """After a hand-over it comes in a message of its own, a moment after the answer."""
        return await until(lambda: self.panels.get(channel))

    async def press(self, label, on=None, player=1, channel=CHANNEL):
        """Deliver a click on the first label that starts so, without waiting for its answer."""
        message = on or await self.panel(channel)
        choices = choices_of(message)
        found = [label] if label in choices else [x for x in choices if x.startswith(label)]
        assert found, f"No {label} among {list(choices)}"
        data = choices[found[0]]
        if "values" in data:
            shown, select = self.chosen.setdefault(message["id"], {}), (player, data["custom_id"])
            # A player takes a moment to choose again, in which an update may still arrive.
            with suppress(TimeoutError):
                await until(lambda: shown.get(select) != data["values"], 3)
            assert shown.get(select) != data["values"], f"{label} is still chosen: nothing is sent"
        click = {"type": CLICK, "data": data, "message": message}
        return await self.interact(click, player, channel)

    async def submit(self, opened, **typed):
        """Submit the form that an exchange opened. Other text fields stay as they are shown."""
        fields = []
        for label in opened.form["components"]:
            shown, name = label["component"], label["component"]["custom_id"]
            value = typed.get(name, shown.get("value", ""))
            entered = {"type": shown["type"], "custom_id": name, "value": value}
            fields.append({"type": label["type"], "component": entered})
        data = {"custom_id": opened.form["custom_id"], "components": fields}
        source = {key: opened.payload[key] for key in opened.payload.keys() & {"message"}}
        player, channel = opened.payload["member"]["user"]["id"], opened.payload["channel"]["id"]
        submission = {"type": SUBMISSION, "data": data, **source}
        return await (await self.interact(submission, int(player), int(channel))).answer()

    async def interact(self, what, player, channel, permissions=0):
        id = str(next(self.ids))
        member = {"user": user(player), "roles": [], "flags": 0, "permissions": str(permissions)}
        where = {"id": str(channel), "type": 0, "name": "table", "position": 0}
        self.exchanges[id] = exchange = Exchange(
            {
                "id": id,
                "token": id,
                "version": 1,
                "application_id": str(APP),
                "guild_id": str(GUILD),
                "channel": where | self.channel_fields,
                "app_permissions": str(self.app_permissions),
                "member": member | {"joined_at": None},
                "attachment_size_limit": 10 << 20,
                **what,
            }
        )
        await asyncio.sleep(self.round_trip / 2)
        await self.dispatch("INTERACTION_CREATE", exchange.payload)
        return exchange

    async def slash(self, command, /, **options):
        return await (await self.send(command, **options)).answer()

    async def click(self, label, **options):
        return await (await self.press(label, **options)).answer()
