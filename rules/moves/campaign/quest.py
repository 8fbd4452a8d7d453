"""Starting and ending quests and encounters, each with its ally and its notes."""

from typing import get_args

from rules import decks
from rules.board.files.mapfile import MapFile
from rules.cards.text import card_text, stats_text
from rules.cards.vocabulary import SideName
from rules.context import Context
from rules.errors import Choice, Refusal
from rules.hints import Hint
from rules.moves.base import Move, Purpose
from rules.moves.campaign import campaign_phase, quest_order, quest_rewards, shop
from rules.quests import ally_choices, campaign_tree, validate_names
from rules.quests.quest_types import THEIR_ALLY, After, Encounter, QuestFile, Reward, Rewards
from rules.quests.shipped_quests import built_in_names, shipped
from rules.quests.warnings import first_warnings
from rules.setup import checklist, encounter_setup, from_quest_file
from rules.state import (
    MAX_COUNT,
    MAX_NOTES,
    MAX_QUESTS,
    MIN_HEROES,
    Act,
    Game,
    Played,
    Quest,
    Winner,
)
from rules.text import names
from rules.turns import turn_checks

ASK = "?"
"""The value of `ally` that makes the bot ask which ally the quest's setup gives."""
OURS, NONE = "ours", "none"
_OUR_WORDS = {"our", "ours", "their", "theirs", "my", "own", "party", "partys", "heroes"}
_NONE_WORDS = {"no", "none", "nobody", "without"}


def suggested(game: Game) -> tuple[str, ...]:
    """Return the quests that come next in the campaign."""
    if quest_order.chosen_campaign(game):
        return quest_order.next_ready_made(game)
    campaign = game.campaign
    return campaign_tree.suggested(campaign.winners, campaign.act, campaign.ally, campaign.name)


def quest_names(game: Game) -> list[str]:
    """Return the quests to offer: those due, the next ready-made one, then the campaign's."""
    book = campaign_tree.followed(game.campaign.winners, game.campaign.name)
    followed = quest_order.chosen_campaign(game) or book
    ready_made = quest_order.next_ready_made(game)
    return list(dict.fromkeys((*suggested(game), *ready_made, *followed.names)))


def _parse_ally(typed: str, allies: list[str]) -> str:
    """Turn typed words, such as "their ally", into an ally's name, OURS or NONE."""
    if not any(names.fold(typed) == names.fold(name) for name in allies):
        words = set(names.words(typed)) - {"the", "an", "ally", "allies"}
        if words and words <= _OUR_WORDS:
            return OURS
        if words and words <= _NONE_WORDS:
            return NONE
    return names.match(typed, [OURS, NONE, *allies], "ally")


def choose_ally(ctx: Context, typed: str) -> str:
    """Return the name of the ally that was typed, or an empty string for none (ALLY-2).

    It asks if that is unclear. Before a one-off quest, it also makes that ally the party's own.
    """
    campaign, allies = ctx.game.campaign, list(ctx.game.cards.ally)
    if both := ally_choices.pair(typed, ctx.game.cards):
        return both
    name = typed if typed == ASK else _parse_ally(typed, allies)
    ours = name == OURS
    if name == NONE:
        return ""
    if ours and campaign.ally:
        return campaign.ally
    if ours and campaign.running:
        raise Refusal(
            "The party has no ally yet. Name one, or record it first.", hint=Hint.GAIN_ALLY
        )
    if ours or typed == ASK:
        name = ask_ally(ctx, "Which ally do the heroes control here?", [*allies, ""])
    if name and not campaign.running and not ctx.game.quest:
        campaign.ally = name
    return name


def ask_ally(ctx: Context, prompt: str, allies: list[str]) -> str:
    """Ask for one of these allies, with the party's own first. An empty name stands for none."""
    own = ctx.game.campaign.ally or None
    options = sorted(allies, key=lambda name: name != own)
    labels = [f"Ours: {name}" if name == own else name or "No ally" for name in options]
    return options[ctx.pick("a", prompt, labels)]


def _allies_allowed(game: Game, encounter: Encounter) -> list[str]:
    return ally_choices.allowed(encounter.ally, game.campaign.ally, game.cards)


def _ally_from_file(ctx: Context, encounter: Encounter, typed: str) -> str:
    """Return the ally for a quest file's encounter. One that the players name overrides it."""
    if typed and typed != ASK:
        return choose_ally(ctx, typed)
    allies = _allies_allowed(ctx.game, encounter)
    if not allies:
        return ""
    game, prompt = ctx.game, ["Which ally do the heroes control here?"]
    if not game.campaign.ally:
        single = (name for name in allies if name in game.cards.ally)
        prompt += [card_text.ally_in_brief(game.library, name, len(game.heroes)) for name in single]
    return allies[ctx.pick("a", " ".join(prompt), allies)]


def _clear_encounter(ctx: Context) -> None:
    quest = ctx.quest
    quest.notes, quest.former_ally, quest.winner = [], "", None
    quest.setting_up, quest.organizer = False, ""
    quest.counters, quest.unchosen, quest.open_groups, quest.begun = {}, [], {}, False
    ctx.table.secrets.objectives = {}


def _notify_if_not_won(ctx: Context, what: str) -> None:
    """Tell the other players how to undo it when someone ends what nobody has won."""
    if not ctx.quest.winner:
        ctx.notify_others(f"ended the {what}. Was that too soon?")


def _announce_win(ctx: Context, winner: SideName, prize: str) -> None:
    verb = "win" if winner == "heroes" else "wins"
    ctx.announce_outcome(f"The {winner} {verb} {prize}!")


class StartQuest(Move, frozen=True):
    PURPOSE = Purpose.DECISION

    name: str = ""
    ally: str = ""
    act: Act | None = None
    map: MapFile | None = None
    file: QuestFile | None = None
    ask_first: bool = False
    """Whether to confirm before starting while other players have unspent XP.

    Buttons set this, and typed commands do not.
    """
    set_up: bool = False
    """Whether an encounter with no file waits in set-up, unless the table is live.

    Buttons set this too.
    """

    def check(self, ctx: Context) -> None:
        if quest := ctx.game.quest:
            raise Refusal(f"{quest.name} is still under way.", hint=Hint.END_QUEST)
        if len(ctx.game.heroes) < MIN_HEROES:
            raise Refusal(f"A quest needs {MIN_HEROES} or more heroes.", hint=Hint.ADD_HEROES)
        self._checked_file(ctx.game, self.name)

    def _file(self, game: Game, name: str) -> QuestFile | None:
        return self.file or (None if self.map else quest_order.quest_files(game).get(name))

    def _checked_file(self, game: Game, name: str) -> QuestFile | None:
        file = self._file(game, name)
        is_built_in = file is shipped().get(name)
        if file and not is_built_in and (card := validate_names.missing_card(file, game.cards)):
            raise Refusal(f"{file.name} needs the card “{card}”.", hint=Hint.ADD_HOMEBREW)
        return file

    def possible_allies(self, game: Game) -> list[str]:
        """Return the values of `ally` that the quest allows: any, if it has no file."""
        if file := self._file(game, self.name):
            return _allies_allowed(game, file.encounters[0]) or [NONE]
        return [*game.cards.ally, NONE]

    def _name(self, ctx: Context) -> str:
        if self.file:
            return self.file.name
        if self.name:
            every = dict.fromkeys((*built_in_names(), *quest_order.quest_files(ctx.game)))
            return ctx.known_or_new_name("n", self.name, tuple(every))
        if not ctx.game.campaign.running:
            return "the one-off quest"
        known, due = quest_names(ctx.game), suggested(ctx.game)
        choices = [Choice(n, n, "Next in the campaign" if n in due else "") for n in known]
        return known[ctx.ask("n", "Which quest?", choices)]

    def apply(self, ctx: Context) -> None:
        campaign_phase.warn_of_unspent_xp(ctx, self.ask_first)
        game, name = ctx.game, self._name(ctx)
        campaign = game.campaign
        file, stage = self._checked_file(game, name), quest_order.stage_of(game, name)
        act: Act = 2 if stage and stage.act == 2 else campaign.act
        if file:
            ally, act = _ally_from_file(ctx, file.encounters[0], self.ally), file.act or act
        else:
            usual = OURS if campaign.ally or not campaign.running else NONE
            ally = choose_ally(ctx, self.ally or usual)
        act = self.act or act
        shop.close(ctx)
        game.quest, game.quest_file = Quest(name, act=act), file
        _clear_encounter(ctx)
        if self.set_up and not file and (self.map or not ctx.table.live):
            checklist.open_set_up(ctx)
            ctx.say(f"Setting up {name}, with {stats_text.act_name(act)} cards.")
        else:
            ctx.say(f"{name} begins, with {stats_text.act_name(act)} cards.")
            decks.deal_opening_hand(ctx)
        if game.encounter:
            from_quest_file.begin(ctx, game.encounter, ally, None)
            for warning in first_warnings(self.file, game.cards) if self.file else ():
                ctx.say(warning)
        else:
            encounter_setup.begin_encounter(ctx, ally, self.map, ally_settled=bool(self.ally))


class NextEncounter(Move, frozen=True):
    PURPOSE = Purpose.PLAY

    ally: str = ""
    map: MapFile | None = None
    set_up: bool = False
    """As for `StartQuest`. It also has the bot ask who won, if it does not know."""

    def check(self, ctx: Context) -> None:
        if not ctx.quest.winner:
            turn_checks.check_unpaused(ctx)
        if not ctx.game.encounter_follows:
            raise Refusal(f"This is the last encounter of {ctx.quest.name}.", hint=Hint.END_QUEST)
        if self.map and ctx.game.file_has_next_encounter:
            raise Refusal(
                "The quest’s file has the next map. Leave yours out, or load it later.",
                hint=Hint.LOAD_MAP,
            )
        if ctx.quest.encounter == MAX_COUNT:
            raise Refusal(f"A quest has at most {MAX_COUNT} encounters.")

    def apply(self, ctx: Context) -> None:
        quest, winner = ctx.quest, self._winner(ctx)
        _notify_if_not_won(ctx, "encounter")
        if winner and not quest.winner and self._opens_set_up(ctx):
            _announce_win(ctx, winner, f"encounter {quest.encounter}")
        quest.encounter += 1
        encounter = ctx.game.encounter
        ally = self._next_ally(ctx, encounter)
        _clear_encounter(ctx)
        if encounter is None and self._opens_set_up(ctx):
            checklist.open_set_up(ctx)
            ctx.say(f"Setting up encounter {quest.encounter} of {quest.name}.")
        else:
            ctx.say(f"Encounter {quest.encounter} of {quest.name} begins.")
        encounter_setup.carry_over(ctx)
        if encounter:
            from_quest_file.begin(ctx, encounter, ally, winner)
        else:
            encounter_setup.begin_encounter(ctx, ally, self.map, ally_settled=bool(self.ally))

    def _opens_set_up(self, ctx: Context) -> bool:
        return self.set_up and not ctx.table.live

    def _winner(self, ctx: Context) -> SideName | None:
        """Return who won this encounter, asking if the next encounter or its set-up needs that."""
        quest, file = ctx.quest, ctx.game.quest_file
        later = file.encounters[quest.encounter :] if file else ()
        matters = later[0].after != After() if later else self._opens_set_up(ctx)
        if quest.winner or not matters:
            return quest.winner
        picked = ctx.pick("w", "Who won this encounter?", ("The heroes", "The overlord"))
        return "overlord" if picked else "heroes"

    def _next_ally(self, ctx: Context, encounter: Encounter | None) -> str:
        former, own = ctx.quest.former_ally, ctx.game.campaign.ally
        cards = [ally.card for ally in ctx.game.allies]
        same = ally_choices.together([own if card == former else card for card in cards])
        if encounter is None:
            return choose_ally(ctx, self.ally) if self.ally else same
        theirs = encounter.ally == (THEIR_ALLY,) and not own and len(cards) == 1
        if same and self.ally in ("", ASK) and (theirs or same in encounter.ally):
            return same
        return _ally_from_file(ctx, encounter, self.ally)


class EndQuest(Move, frozen=True):
    """End the quest. In a campaign, give its rewards and start the campaign phase."""

    PURPOSE = Purpose.DECISION

    winner: Winner | None = None

    def check(self, ctx: Context) -> None:
        ctx.game.require_quest()

    def apply(self, ctx: Context) -> None:
        game, quest, campaign = ctx.game, ctx.quest, ctx.game.campaign
        labels = ("The heroes", "The overlord", "Nobody: abandon it")
        winner = self.winner or (None if game.file_has_next_encounter else quest.winner)
        winner = winner or get_args(Winner)[ctx.pick("w", f"Who won {quest.name}?", labels)]
        _notify_if_not_won(ctx, "quest")
        file, last_allies = game.quest_file, [ally.card for ally in game.allies]
        encounter_setup.end_quest(game)
        game.quest_file = None
        decks.gather(ctx.table)
        if winner == "nobody":
            ctx.say(f"{quest.name} is abandoned.")
            campaign_phase.return_search_cards(ctx)
            return
        stage = quest_order.stage_of(game, quest.name)
        kind = stage.kind if stage else "quest"
        prize = f"{quest.name}, and the campaign" if kind == "finale" else quest.name
        _announce_win(ctx, winner, prize if campaign.running else quest.name)
        earned: tuple[Reward, ...] = file.rewards.when_won_by(winner) if file else ()
        # The winner's story comes first. The story for either winner then leads to the next quest.
        for story in filter(None, (reward.story for reward in reversed(earned))):
            ctx.say(story)
        if not campaign.running:
            campaign_phase.return_search_cards(ctx)
            return
        campaign.history = [*campaign.history, Played(quest.name, winner)][-MAX_QUESTS:]
        campaign.overlord_xp = min(MAX_COUNT, campaign.overlord_xp + 1)
        for hero in game.heroes:
            hero.xp = min(MAX_COUNT, hero.xp + 1)
        ctx.say("Everyone recovers fully. Each hero and the overlord gain 1 XP.")
        interlude = kind == "interlude"
        campaign_phase.begin(ctx, act_one_sale=campaign.act == quest.act == 1 and interlude)
        if campaign.act == 1 and (quest.act == 2 or interlude):
            campaign.act = 2
            ctx.say("The campaign moves to Act II.")
        for reward in earned:
            quest_rewards.give(ctx, reward, last_allies)
        if file and game.campaign_is_over:
            campaign_phase.GoToStep("quest").apply(ctx)
        elif file and (file.rewards != Rewards() or not quest.built_from):
            campaign_phase.GoToStep("shop").apply(ctx)
        quest_order.tell_what_is_next(ctx)


class Note(Move, frozen=True):
    """Add a note that is repeated each round. With no text, clear the notes."""

    text: str = ""

    def check(self, ctx: Context) -> None:
        if len(ctx.quest.notes) == MAX_NOTES and self.text:
            raise Refusal(f"An encounter has at most {MAX_NOTES} notes. An empty note clears them.")

    def apply(self, ctx: Context) -> None:
        if self.text:
            ctx.quest.notes.append(names.clean(self.text, names.MAX_TEXT, "A note"))
            ctx.say(f"Noted for each round: {ctx.quest.notes[-1]}")
        elif not ctx.quest.notes:
            raise Refusal("There are no notes. Give the text of one to add it.")
        else:
            ctx.confirm("ok", f"Clear these notes? {' · '.join(ctx.quest.notes)}", "Clear them")
            ctx.quest.notes = []
            ctx.say("The notes are cleared.")
