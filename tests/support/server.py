"""The real bot on simcord, with a real database file. simcord's private API is used only here."""

import copy

import simcord
from simcord import components, results
from simcord.backend import serializers

from cogs.client import AllyBot
from cogs.runtime.sending.pacing import UNPACED
from cogs.ui.messages import LOCK
from tests.support.dice import LoadedDice

simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001


def copy_json(value):
    if type(value) is dict:
        return {key: copy_json(each) for key, each in value.items()}
    if type(value) is list:
        return [copy_json(each) for each in value]
    return value if value is None or type(value) in (str, int, bool) else copy.deepcopy(value)


# simcord copies each message many times over, which is slow with the general `deepcopy`.
serializers.deepcopy = components.deepcopy = results.deepcopy = copy_json


def text_of(message):
    parts = [message.content]
    for embed in message.embeds:
        fields = (f"{field.name}\n{field.value}" for field in embed.fields)
        parts += [embed.title, embed.description, *fields, embed.footer.text]
    return "\n".join(filter(None, parts))


def controls_of(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def labels_of(message):
    controls = controls_of(message)
    return [o["label"] for control in controls for o in control.get("options") or [control]]


def posted_for(result):
    """The channel message that announces a move made on a private page, if there is one."""
    env, interaction = result._env, result._interaction
    messages = env.backend.messages.get(interaction.channel_id, {})
    page = messages.get(interaction.source_message_id)
    if page and page.is_ephemeral and interaction.message_id in (None, page.id):
        for message in messages.values():
            later = message.id > interaction.id and not message.is_ephemeral
            if later and not (message.pinned or message.interaction_metadata):
                return results.ResponseMessage(env, message)
    return None


class Answer:
    def __init__(self, result):
        assert result.acknowledged
        followups = [m for m in result.followups if not m.content.startswith(LOCK)]
        self.message = followups[-1] if followups else posted_for(result) or result.response
        self.whisper = next((m.content for m in result.followups if m not in followups), "")
        self.private = self.message.ephemeral
        self.text = text_of(self.message)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r}>"


class Server:
    """Ann plays heroes, Olga the overlord, and Sam only watches."""

    def __init__(self, path):
        self.path, self.dice = path, LoadedDice()
        self.bot = self.new_bot()

    def new_bot(self):
        return AllyBot(self.path, self.dice, UNPACED)

    async def open(self, env):
        self.env, self.guild = env, env.create_guild()
        self.ann, self.olga, self.sam = map(self.member, ("Ann", "Olga", "Sam"))
        self.room = self.channel("table")
        await env.settle()

    def member(self, name, **more):
        return self.guild.add_member(self.env.create_user(name), **more)

    def channel(self, name, **more):
        return Room(self, self.guild.create_text_channel(name, **more))

    async def restart(self):
        await self.bot.close()
        self.bot = self.new_bot()
        await self.env.restart_bot(self.bot)

    async def together(self, *actions):
        """Deliver several interactions before the bot gets a turn."""

        async def no_settling(**_):
            pass

        self.env._settle_internal = no_settling
        try:
            made = [await action for action in actions]
        finally:
            del self.env._settle_internal
        await self.env.settle()
        return [Answer(result) for result in made]


class Room:
    def __init__(self, server, channel):
        self.server, self.channel = server, channel

    async def slash(self, command, /, by=None, **options):
        return Answer(await (by or self.server.ann).slash(self.channel, command, **options))

    async def suggest(self, command, option, typed=""):
        choices = await self.server.ann.autocomplete(self.channel, command, option, typed)
        return [choice["value"] for choice in choices]

    @property
    def history(self):
        messages = self.channel.history(viewer=self.server.sam)
        return [m for m in messages if not m.pinned and not m.is_system()]

    @property
    def panel(self):
        """The last of `history` that has controls, found without building all the others."""
        env, sam = self.server.env, self.server.sam
        stored = env.backend.messages[self.channel.id].values()
        panels = (m for m in stored if m.components and not m.pinned and m.visible_to(sam.id))
        return results.to_discord_message(env, max(panels, key=lambda message: message.id))

    @property
    def text(self):
        return text_of(self.panel)

    def press(self, *labels, by=None, on=None):
        """Press a button, or choose from a select, by the starts of labels."""
        user, message = by or self.server.ann, on or self.panel
        for control in controls_of(message):
            if control.get("label", "\0").startswith(labels[0]):
                return user.click(message, custom_id=control["custom_id"])
            if values := [
                o["value"] for o in control.get("options", ()) if o["label"].startswith(labels)
            ]:
                return user.select(message, values[: len(labels)], custom_id=control["custom_id"])
        raise AssertionError(f"No {labels} among {labels_of(message)}")

    async def click(self, *labels, by=None, on=None):
        return Answer(await self.press(*labels, by=by, on=on))

    async def fill(self, label, by=None, on=None, **fields):
        """Press a control that opens a form, and submit it."""
        user = by or self.server.ann
        return Answer(await user.submit_modal(await self.press(label, by=user, on=on), fields))

    def remember(self, label):
        """A click on the panel as it is now, to be made after it has changed."""
        ann, backend, panel = self.server.ann, self.server.env.backend, self.panel
        stored = backend.get_message(self.channel.id, panel.id)
        old = copy.deepcopy(dict(serializers.message_payload(backend, stored)))
        [button] = (c for c in controls_of(panel) if c.get("label") == label)
        data = {"custom_id": button["custom_id"], "component_type": 2}
        return lambda: ann._dispatch_interaction(
            3, self.channel, data, extra={"message": old}, source_message_id=panel.id
        )

    async def table(self):
        """As stored, secrets and all."""
        return (await self.server.bot.get_cog("Dispatcher").store.load(self.channel.id)).table

    async def game(self):
        return (await self.table()).game

    async def start(self, ally="Serena", *skills, heroes=("Ashrian", "Grisban")):
        await self.slash("campaign start")
        for hero in heroes:
            await self.slash("party add", hero=hero)
        await self.slash("party overlord", player=self.server.olga)
        await self.slash("reward ally", name=ally)
        for skill in skills:
            await self.slash("reward skill", name=skill)
        await self.slash("quest start", name="Reclamation")
        return self
