"""A whole game, and read-only questions about it."""

from functools import cached_property
from typing import Annotated

from msgspec import Meta, field, msgpack, structs

from rules.board.model import Board
from rules.cards.library import Build, Library, built_in
from rules.cards.schema.card_types import Cards
from rules.cards.schema.power_types import Modifier
from rules.cards.schema.sheet import CardInPlay, Sheet
from rules.cards.values import MONSTERS, OTHER_ALLY, Kind
from rules.cards.verbs.deck_verbs import Icon
from rules.cards.vocabulary import Moment, Stat
from rules.errors import Refusal
from rules.hints import Hint
from rules.quests import ally_choices, campaign_tree
from rules.quests.campaign_types import CampaignFile
from rules.quests.quest_types import Encounter, QuestFile
from rules.state import quest_health
from rules.state.campaign import Campaign
from rules.state.figure import THE_ALLY, Figure, Ref, matching
from rules.state.limits import (
    MAX_FIGURES,
    Saved,
)
from rules.state.quest import Quest, Turn
from rules.state.sheet_index import SheetIndex, SomeStats
from rules.text import names


class Game(Saved, dict=True):
    campaign: Campaign = field(default_factory=Campaign)
    quest: Quest | None = None
    figures: Annotated[list[Figure], Meta(max_length=MAX_FIGURES)] = []
    last_id: Annotated[int, Meta(ge=0, lt=10**9)] = 0
    homebrew: Cards = field(default_factory=Cards)
    quest_file: QuestFile | None = None
    """The file of the current quest.

    It seldom changes, so the store keeps it apart from the snapshots.
    """
    campaign_file: CampaignFile | None = None
    """The campaign that the table follows, or None for a book's. It is also stored apart."""

    @cached_property
    def library(self) -> Library:
        return Library(built_in().cards | self.homebrew) if self.homebrew else built_in()

    @cached_property
    def _latest_index(self) -> tuple[object, SheetIndex]:
        """The latest inputs of `sheet_index`, and the index that was derived from them."""
        return None, SheetIndex({})

    def share_caches_of(self, original: "Game") -> None:
        """Reuse what has been worked out for a game that has the same homebrew cards."""
        self.library, self._latest_index = original.library, original._latest_index

    def forget_caches(self) -> None:
        self.__dict__.clear()

    @property
    def cards(self) -> Cards:
        """Every card that can be named: those of all the boxes, and the table's own."""
        return self.library.cards

    @property
    def act(self) -> int:
        return self.quest.act if self.quest else self.campaign.act

    @property
    def heroes(self) -> list[Figure]:
        hero = Kind.HERO  # Looking up an enum's member is slow, and every sheet counts the heroes.
        return [figure for figure in self.figures if figure.kind is hero]

    @property
    def allies(self) -> list[Figure]:
        """The allies in this encounter, defeated or not."""
        ally = Kind.ALLY
        return [figure for figure in self.figures if figure.kind is ally and not figure.away]

    @property
    def active_ally(self) -> Figure | None:
        """The ally whose activation is running, if any."""
        active = self.active
        return active if active and active.kind is Kind.ALLY and not active.away else None

    @property
    def ally(self) -> Figure | None:
        """The figure that "the ally" means. If there are two allies, it is the active one."""
        allies = self.allies
        return allies[0] if len(allies) == 1 else self.active_ally

    def ally_ref(self, ally: Figure) -> Ref:
        """Return how a move refers to an ally: as THE_ALLY, unless there are two."""
        return THE_ALLY if len(self.allies) == 1 else ally.id

    @property
    def standing(self) -> list[Figure]:
        return [figure for figure in self.figures if not (figure.defeated or figure.away)]

    @property
    def monsters(self) -> list[Figure]:
        return [f for f in self.figures if f.kind in MONSTERS and not (f.defeated or f.away)]

    @property
    def turn(self) -> Turn | None:
        """The turn that is running, if any."""
        return self.quest.turns[-1] if self.quest and self.quest.turns else None

    @property
    def active(self) -> Figure | None:
        """The figure whose turn is running, if any."""
        quest = self.quest
        return self.find(quest.turns[-1].figure) if quest and quest.turns else None

    @property
    def board(self) -> Board | None:
        return self.quest.board if self.quest else None

    @property
    def blank(self) -> bool:
        """Whether the game is still exactly as it was when new."""
        return structs.astuple(self) == structs.astuple(Game())

    @property
    def is_large(self) -> bool:
        """Whether the game has a map, homebrew cards or a quest file, which make moves slower."""
        return bool(self.board or self.homebrew or self.quest_file or self.campaign_file)

    @property
    def campaign_is_over(self) -> bool:
        """Whether the table has played its campaign file to the end."""
        file, campaign = self.campaign_file, self.campaign
        return bool(file and campaign.running and not file.tree.next_in_order(campaign.winners))

    @property
    def encounter(self) -> Encounter | None:
        """The current encounter as the quest file describes it, or None without a file."""
        quest, file = self.quest, self.quest_file
        if quest and file and quest.encounter <= len(file.encounters):
            return file.encounters[quest.encounter - 1]
        return None

    @property
    def is_ready_made(self) -> bool:
        """Whether the quest has a file that holds all of it, unlike one that is being built."""
        return bool(self.quest_file and self.quest and not self.quest.built_from)

    @property
    def file_has_next_encounter(self) -> bool:
        file = self.quest_file
        return file is not None and self.require_quest().encounter < len(file.encounters)

    @property
    def play_has_begun(self) -> bool:
        """Whether any figure has had, started or given up a turn in this encounter."""
        quest = self.require_quest()
        return bool(quest.round > 1 or quest.turns or any(f.acted for f in self.figures))

    def card_meant(self, name: str) -> str:
        """Return the card that a quest file's name stands for, which may be "the other ally".

        If the party owns no ally, the first ally in this encounter counts as its own.
        """
        if name != OTHER_ALLY:
            return name
        met = (figure.card for figure in self.figures if figure.kind is Kind.ALLY)
        return ally_choices.other_than([self.campaign.ally or next(met, "")])[0]

    def card_called(self, name: str) -> str:
        """Return the card that an open group's name or "the other ally" stands for, or else ""."""
        if self.quest and name in self.quest.open_groups:
            return self.quest.open_groups[name]
        return self.card_meant(name) if name == OTHER_ALLY else ""

    @property
    def encounter_follows(self) -> bool:
        """Whether the quest may have another encounter after this one.

        Without a ready-made file only the players know, so the answer is True.
        """
        return not self.is_ready_made or self.file_has_next_encounter

    @property
    def route(self) -> tuple[Icon, ...] | None:
        """The travel icons on the way to the current quest, or None if they are unknown."""
        if self.quest_file and (self.is_ready_made or self.quest_file.route):
            return self.quest_file.route
        return campaign_tree.route(self.require_quest().name)

    def require_quest(self) -> Quest:
        if self.quest is None:
            raise Refusal("No quest is under way.", hint=Hint.START_QUEST)
        return self.quest

    def find(self, ref: Ref) -> Figure:
        """Return the figure that `ref` refers to, or raise a Refusal."""
        if isinstance(ref, str):
            return self.named(ref)
        if ref == THE_ALLY:
            self.require_quest()
            if ally := self.ally:
                return ally
            if self.allies:
                either = names.listed((ally.name for ally in self.allies), "or")
                raise Refusal(f"Two allies are in this encounter. Name {either}.")
            raise Refusal("No ally is in this encounter.", hint=Hint.BRING_IN_ALLY)
        for figure in self.figures:
            if figure.id == ref:
                return figure
        raise Refusal("That figure has left the game.")

    def named(self, typed: str, among: list[Figure] | None = None, what: str = "figure") -> Figure:
        """Return the figure that a typed name means, preferring one that is standing."""
        figures = {f.name: f for f in (self.figures if among is None else among) if not f.away}
        if names.fold(typed) == "ally" and any(ally.name in figures for ally in self.allies):
            return self.find(THE_ALLY)
        found = matching(typed, list(figures.values()))
        standing = [figure for figure in found if figure.standing or figure.kind is Kind.HERO]
        if len(standing) == 1:
            return standing[0]
        if len(found) == 1:
            return found[0]
        try:
            return figures[names.match(typed, figures, what)]
        except Refusal as refusal:
            if found or among is not None or not self.quest:
                raise
            raise Refusal(refusal.text, hint=Hint.ADD_MONSTERS) from None

    def hero(self, ref: Ref) -> Figure:
        """Like `find`, but match a typed name against the heroes only."""
        return self.named(ref, self.heroes, "hero") if isinstance(ref, str) else self.find(ref)

    def find_ally(self, ref: Ref) -> Figure:
        """Like `find`, but refuse any figure that is not an ally in this encounter."""
        figure = self.find(ref)
        if figure.kind is not Kind.ALLY or figure.away:
            raise Refusal(f"{figure.name} is not an ally in this encounter.")
        return figure

    def skills(self, ally: str) -> tuple[str, ...]:
        """Return the skills that an ally has earned. An ally that is not the party's has none."""
        former = self.quest.former_ally if self.quest else ""
        if ally not in (self.campaign.ally, former):
            return ()
        return tuple(s for s in self.campaign.skills if self.cards.skill[s].ally == ally)

    def build(self, kind: Kind, card: str, weapon: str = "", armor: str = "") -> Build:
        """Return the `Build` of a card for this act, this party size and the skills earned."""
        skills = self.skills(card) if kind is Kind.ALLY else ()
        return Build(kind, card, self.act, len(self.heroes), skills, weapon, armor)

    def sheet(self, figure: Figure) -> Sheet:
        """Return the figure's stats and abilities, derived from its cards."""
        return self.library.sheet(self._build_of(figure, self.act, len(self.heroes)))

    def sheets(self) -> list[tuple[Figure, Sheet]]:
        return list(zip(self.figures, self.sheet_index().sheets.values(), strict=True))

    def sheet_index(self) -> SheetIndex:
        """Return all the figures' sheets. They are derived again only if their inputs differ."""
        inputs = self._sheet_inputs()
        if inputs != self._latest_index[0]:
            act, heroes, sheet = self.act, len(self.heroes), self.library.sheet
            index = SheetIndex({f.id: sheet(self._build_of(f, act, heroes)) for f in self.figures})
            self._latest_index = inputs, index
        return self._latest_index[1]

    def _sheet_inputs(self) -> object:
        """Return a copy of all that `_build_of` reads, in a form that is quick to compare."""
        campaign, quest = self.campaign, self.quest
        return (
            [(f.id, f.kind, f.card, f.weapon, f.armor, f.changes, f.keeper) for f in self.figures],
            [(f.id, f.skills[:], f.relics[:]) for f in self.figures if f.skills or f.relics],
            [(f.id, f.tokens.copy()) for f in self.figures if f.tokens and f.is_monster],
            msgpack.encode((campaign.ally, campaign.skills, campaign.items, campaign.decks.found)),
            (quest.act, quest.former_ally) if quest else campaign.act,
            self.encounter,
            self._lasting_stamina(),
        )

    def _lasting_stamina(self) -> dict[int, int]:
        """Return the Stamina that lasting effects add, by the id of the figure."""
        added: dict[int, int] = {}
        for lasting in self.quest.in_force if self.quest else ():
            for modifier in lasting.modifiers:
                who, amount = modifier.who, modifier.amount
                if (
                    modifier.stat is Stat.STAMINA
                    and isinstance(who, str)
                    and isinstance(amount, int)
                ):
                    for figure in lasting.scope.roles.get(who, ()):
                        added[figure] = added.get(figure, 0) + amount
        return added

    def _build_of(self, figure: Figure, act: int, heroes: int) -> Build:
        kind, card, campaign = figure.kind, figure.card, self.campaign
        own = figure.weapon, figure.armor, figure.changes
        health = quest_health.change(self.encounter, figure, heroes, self.card_called)
        if kind in MONSTERS:
            relics, tokens = tuple(figure.relics), tuple(figure.tokens.items())
            return Build(kind, card, act, heroes, (), *own, (), (), relics, (), tokens, health)
        skills = self.skills(card) if kind is Kind.ALLY else ()
        learner = figure
        if figure.keeper and not self.comes_with_hero(figure):
            learner = self.find(figure.keeper)
        worn = [item.name for item in campaign.items if item.hero == figure.id and item.equipped]
        gear = tuple(name for name in worn if name in self.cards.item)
        kept = [card for card in campaign.decks.found if card.hero == figure.id and not card.used]
        found = tuple(dict.fromkeys((card.deck, card.name) for card in kept))
        return Build(
            kind,
            card,
            act,
            heroes,
            skills,
            *own,
            tuple(learner.skills),
            gear,
            (),
            found,
            (),
            health,
            self._lasting_stamina().get(figure.id, 0),
        )

    def comes_with_hero(self, familiar: Figure) -> bool:
        """Whether the familiar comes from its hero's own card, and so not from a class."""
        keeper = self.find(familiar.keeper).card if familiar.keeper else ""
        return (keeper, familiar.card) in self.library.summoned_by_heroes

    def modifiers(self, stats: SomeStats) -> list[tuple[Figure, CardInPlay, Modifier]]:
        """List the modifiers of `stats` on all figures' cards, whether or not they apply now."""
        figures, found = self.figures, self.sheet_index().modifiers(stats)
        return [(figures[place], card, modifier) for place, card, modifier in found]

    def powers(self, moment: Moment) -> list[tuple[Figure, CardInPlay, int]]:
        """List the powers for `moment` on all figures' cards, each with its place on its card."""
        found = self.sheet_index().powers(moment)
        return [(self.figures[place], card, position) for place, card, position in found]

    def archetype(self, figure: Figure) -> str:
        if figure.hero_class:
            return self.cards.hero_class[figure.hero_class].archetype
        return (
            self.cards.hero[figure.card].archetype
            if figure.kind is Kind.HERO and figure.card
            else ""
        )

    def health_left(self, figure: Figure) -> int | None:
        health = self.sheet(figure).health
        return None if health is None else max(0, health - figure.damage)

    def show(self, figure: Figure) -> str:
        """Return the figure's name with its remaining Health, such as `Serena 5/8`."""
        health = self.sheet(figure).health
        if health is None:
            return f"{figure.name} ({figure.damage} damage)" if figure.damage else figure.name
        return f"{figure.name} {0 if figure.defeated else max(0, health - figure.damage)}/{health}"
