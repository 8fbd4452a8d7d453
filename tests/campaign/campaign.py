"""A group's whole campaign: setting up, its quests, and what comes between them."""

import re
from itertools import count, cycle

from rules.cards.box_contents import is_of_another_box
from rules.quests import campaign_tree
from tests.campaign.encounter import Encounter
from tests.campaign.players import Players

OUR_CAMPAIGN = campaign_tree.OURS
OURS = ("The Marsh Beacon", "The Hollow Bell")
"""The quests that a new party can play, and for which win rates are published."""
FINALES = ("The Crown Below", "The Last Barge")
BRANCHES = {
    "Serena": ("Reclamation", "Through the Mist"),
    "Raythen": ("Barrow of Barris", "Secrets in Stone"),
}
LATER = ("Pilgrimage", "Heart of the Wilds", "Web of Power", "Tipping the Scales", "Endless Night")
MAPS = ("Cinder Vault", "Drowned Chapel")


def quests(ally):
    """The book's quests are only names here: they are played on our own maps."""
    return (*OURS, *BRANCHES[ally], *LATER)


class Campaign:
    def __init__(self, channel, seed, ally, *, whims=0.06, calm=50, rounds=2, every_box=False):
        self.channel, self.players, self.ally = channel, Players(channel, seed), ally
        self.whims, self.rounds, self.every_box = whims, rounds, every_box
        upsets = [self._undo, self._restart, self._export_and_import, self._look_on]
        self.upsets = cycle([each for upset in upsets for each in (*[None] * calm, upset)])
        """One comes after each `calm` decisions, or never if that is 0."""
        self.calm = calm
        self.encounter, self.winners = None, []
        """Of our own quests: name, encounter and side."""

    async def set_up(self, size, *, a_player_each=False):
        """One person plays all the heroes, unless each is to have a player of their own."""
        players, channel, user = self.players, self.channel, self.players.heroes
        await channel.slash(user, "setup")
        panel = await players.pick(user, "Play by post")
        if self.every_box:
            await channel.slash(user, "settings", boxes="all")
            party = [await self._take_a_new_hero(user, archetype) for archetype in range(size)]
        else:
            party = players.random.sample(panel.menu("heroes"), size)
            await channel.press(user, panel, *party)
        players.tactics.party = (*(hero.label for hero in party), self.ally)
        await players.pick(players.overlord, "Play the overlord")
        people = (user, *channel.more_heroes) if a_player_each else (user,) * size
        for hero, person in zip(party, people, strict=False):
            players.owners[hero.label] = person
            await players.pick(person, f"Play {hero.label}")
        await players.pick(user, "Classes…")
        form = channel.form
        while not _a_class_each(classes := players.filled_in(form)):
            pass
        await channel.submit(user, classes)

    async def _take_a_new_hero(self, user, archetype):
        """Choose the archetype at this place in the menu, and then a hero of another box."""
        players, channel = self.players, self.channel
        archetypes = players.panel.menu("which archetype")
        asked = await channel.press(user, players.panel, archetypes[archetype])
        hero = players.random.choice([c for c in asked.controls if is_of_another_box(c.label)])
        await channel.press(user, asked, hero)
        return hero

    async def choose_our_campaign(self):
        await self.players.pick(self.players.heroes, f"Play {OUR_CAMPAIGN.name}")

    async def set_up_against_the_bot(self, people, level="normal"):
        """Each person picks a hero. To a person who is alone, the bot brings a second."""
        players, channel = self.players, self.channel
        players.against_the_bot = True
        await channel.slash(players.heroes, "setup")
        await players.pick(players.heroes, "Against the bot")
        if self.every_box:
            await channel.slash(players.heroes, "settings", boxes="all")
        for person in (channel.heroes, *channel.more_heroes)[:people]:
            if self.every_box:
                hero = await self._take_a_new_hero(person, players.random.randrange(4))
            else:
                hero = players.random.choice(players.panel.menu("your hero"))
                await channel.press(person, players.panel, hero)
            players.owners[hero.label] = person
        if level != "normal":
            await players.pick(players.heroes, f"{level.capitalize()} overlord")

    @property
    def next_quest(self):
        """The quest of our campaign that the panel has a button for, if any."""
        offered = (name for name in OUR_CAMPAIGN.names if self.players.panel.find(f"Start {name}"))
        return next(offered, None)

    async def play_to_the_end(self, most=None):
        """Play each quest that the panel leads to. The last must be a finale."""
        for _ in range(most or len(OUR_CAMPAIGN.names)):
            if not (name := self.next_quest):
                last = self.winners[-1][0] if self.winners else None
                assert last in FINALES, f"No quest follows {last} on:\n{self.players.panel}"
                return
            await self.play(name)
            await self.between_quests()

    async def start(self, name):
        players = self.players
        players.tactics.quest = name
        if name == self.next_quest:
            players.tactics.places.clear()
            if (asked := await players.pick(players.heroes, f"Start {name}")).is_question:
                await self.channel.press(players.heroes, asked, asked.find(self.ally))
        elif name not in OURS:
            await self._start_from_the_book(name)
        elif (asked := await players.pick(players.heroes, "A ready-made", name)).is_question:
            await self.channel.press(players.heroes, asked, asked.find(self.ally))
        self.encounter = Encounter(players, self.whims)

    async def play(self, name):
        players = self.players
        await self.start(name)
        for number in count(1):
            await self._fight(name)
            if name in OUR_CAMPAIGN.names:
                self.winners.append((name, number, self.encounter.winner))
            if not players.panel.find("Next encounter$"):
                break
            await players.pick(players.heroes, "Next encounter")
            self.encounter = Encounter(players, self.whims)
        await players.press(players.heroes, players.panel.find("End the quest"))

    async def _start_from_the_book(self, name):
        players = self.players
        await players.pick(players.heroes, "Another quest", name, "Ours: ")
        await players.pick(players.heroes, "Map…", f".*{players.random.choice(MAPS)}")
        await players.press(players.overlord, players.panel.find("Groups…"))
        await players.pick(players.heroes, "Begin", "Begin anyway")

    async def _fight(self, name):
        encounter, is_a_stand_in = self.encounter, name not in OUR_CAMPAIGN.names
        while not encounter.winner:
            if is_a_stand_in and encounter.round > self.rounds and encounter.is_quiet:
                break
            await self._perhaps_upset()
            if name == self.next_quest:  # An undo took the start back.
                await self.start(name)
            await encounter.step()
            if is_a_stand_in and self.players.panel.find("Begin$"):  # An undo took it back.
                await self.players.pick(self.players.heroes, "Begin", "Begin anyway")

    async def between_quests(self):
        """A quest of ours has given its rewards. For one of the book’s, they are made up."""
        players = self.players
        if players.panel.find("Gold…") and players.panel.find("Heroes \\+1 XP"):
            await self._take("Gold…")
            await self._take(players.random.choice(("Learn ", "Item…", "Overlord wins", ".* XP$")))
        while onward := players.panel.find("On to "):
            await self._spend()
            await players.pick(players.heroes, re.escape(onward.label))
            await self._perhaps_upset()
        if not players.against_the_bot and players.chance(0.5):
            deck = await players.pick(players.overlord, "Build the Overlord deck")
            await players.press(players.overlord, players.random.choice(deck.controls), deck)
        for user in players.people:
            await self._take("I’m ready", user)

    async def _spend(self):
        players = self.players
        await self._take("Show the shop")
        for wish in ("Sell ", "Buy ", "Buy ", "Equip ", "Give ", *[r".*: \d+ XP…"] * 3):
            if players.chance(0.3 if wish in ("Sell ", "Give ") else 0.9):
                await self._take(wish)
        if not players.against_the_bot:
            await self._take(r".* · \d+ XP", players.overlord)
        if (relics := players.panel.menu("gain")) and players.chance(0.4):
            await players.press(players.heroes, players.random.choice(relics))

    async def _take(self, pattern, user=None):
        players = self.players
        if found := players.panel.all(pattern):
            await players.press(user or players.heroes, players.random.choice(found))

    async def _perhaps_upset(self):
        if self.calm and (upset := next(self.upsets)):
            await upset()

    async def _restart(self):
        await self.channel.restart()

    async def _undo(self):
        players = self.players
        if undo := players.panel.find("Undo the last move"):
            sides = players.heroes, players.other(players.heroes)
            await players.press(players.random.choice(sides), undo)

    async def _export_and_import(self):
        players, channel = self.players, self.channel
        user, with_hand = players.people[0], players.chance(0.5) and not players.against_the_bot
        await channel.slash(user, "campaign export", hand=with_hand)
        file = "save.json", await channel.download()
        asked = await channel.slash(user, "campaign import", file=file)
        assert asked.find("Replace"), f"The table’s own export was refused:\n{asked}"
        await channel.press(user, asked, asked.find("Replace"))

    async def _look_on(self):
        for command in ("status", "recap", "log"):
            await self.channel.slash(self.channel.onlooker, command)


def _a_class_each(classes):
    return len({name for [name] in classes.values()} - {"none"}) == len(classes)
