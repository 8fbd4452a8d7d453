"""Quests, encounters, and the ally's coming and going."""

from typing import get_args

from rules import decks
from rules.board.files.mapfile import MapFile
from rules.board.model import span
from rules.cards.text import stats_text
from rules.cards.values import Kind
from rules.cards.vocabulary import SideName
from rules.context import Context
from rules.errors import Choice, Refusal
from rules.figures import allies, conditions, positions, roster
from rules.hints import Hint
from rules.moves.base import Move
from rules.moves.campaign import campaign_phase, quest_rewards, shop
from rules.quests import ally_choices, campaign_tree, validate_names
from rules.quests.quest_types import THEIR_ALLY, After, Encounter, QuestFile, Reward, Rewards
from rules.quests.shipped_quests import shipped
from rules.quests.warnings import first_warnings
from rules.setup import arrivals, checklist, encounter_setup, from_quest_file
from rules.state import (
    MAX_COUNT,
    MAX_NOTES,
    MAX_QUESTS,
    MIN_HEROES,
    THE_ALLY,
    Act,
    Game,
    Phase,
    Played,
    Quest,
    Ref,
    Winner,
)
from rules.state.limits import MAX_ALLIES
from rules.text import names
from rules.tokens import carrying
from rules.turns import turn_checks, turn_order

ASK = "?"
"""The value of `ally` that makes the bot ask which ally the quest's setup gives."""
OURS, NONE = "ours", "none"
_OUR_WORDS = {"our", "ours", "their", "theirs", "my", "own", "party", "partys", "heroes"}
_NONE_WORDS = {"no", "none", "nobody", "without"}


def suggested(game: Game) -> tuple[str, ...]:
    """Return the quests that come next in the campaign."""
    campaign = game.campaign
    winners = {played.quest: played.winner for played in campaign.history}
    return campaign_tree.suggested(winners, campaign.act, campaign.ally, campaign.name)


def quest_names(game: Game) -> list[str]:
    """Return the quests to offer, with those next in the campaign first."""
    winners = {played.quest: played.winner for played in game.campaign.history}
    followed = campaign_tree.followed(winners, game.campaign.name)
    return list(dict.fromkeys((*suggested(game), *shipped(), *followed.names)))


def _parse_ally(typed: str, allies: list[str]) -> str:
    """Turn typed words, such as "their ally", into an ally's name, OURS or NONE."""
    if not any(names.fold(typed) == names.fold(name) for name in allies):
        words = set(names.words(typed)) - {"the", "an", "ally", "allies"}
        if words and words <= _OUR_WORDS:
            return OURS
        if words and words <= _NONE_WORDS:
            return NONE
    return names.match(typed, [OURS, NONE, *allies], "ally")


def _choose_ally(ctx: Context, typed: str) -> str:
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
        name = _ask_ally(ctx, "Which ally do the heroes control here?", [*allies, ""])
    if name and not campaign.running and not ctx.game.quest:
        campaign.ally = name
    return name


def _ask_ally(ctx: Context, prompt: str, allies: list[str]) -> str:
    """Ask for one of these allies, with the party's own first. An empty name stands for none."""
    own = ctx.game.campaign.ally or None
    options = sorted(allies, key=lambda name: name != own)
    labels = [f"Ours: {name}" if name == own else name or "No ally" for name in options]
    return options[ctx.pick("a", prompt, labels)]


def _allies_allowed(game: Game, encounter: Encounter) -> list[str]:
    return ally_choices.allowed(encounter.ally, game.campaign.ally, game.cards)


def _scripted_ally(ctx: Context, encounter: Encounter, typed: str) -> str:
    """Return the ally for a quest file's encounter. One that the players name overrides it."""
    if typed and typed != ASK:
        return _choose_ally(ctx, typed)
    allies = _allies_allowed(ctx.game, encounter)
    if not allies:
        return ""
    return allies[ctx.pick("a", "Which ally do the heroes control here?", allies)]


def _clear_encounter(ctx: Context) -> None:
    quest = ctx.quest
    quest.notes, quest.former_ally, quest.winner = [], "", None
    quest.setting_up, quest.organizer = False, ""
    quest.counters, quest.unchosen, quest.open_groups, quest.begun = {}, [], {}, False
    ctx.table.secrets.objectives = {}


def _tell_if_cut_short(ctx: Context, what: str) -> None:
    """Tell the other players how to undo it when someone ends what nobody has won."""
    others = [user for user in ctx.table.players() if user != ctx.player.id]
    if others and not (ctx.quest.winner or ctx.table.in_one_room):
        ctx.notify(f"{ctx.player.name} ended the {what}. Was that too soon?", others, Hint.UNDO)


class StartQuest(Move, frozen=True):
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
        if self.file and (card := validate_names.missing_card(self.file, ctx.game.cards)):
            raise Refusal(f"{self.file.name} needs the card “{card}”.", hint=Hint.ADD_HOMEBREW)

    def possible_allies(self, game: Game) -> list[str]:
        """Return the values of `ally` that the quest allows: any, if it has no file."""
        if file := self.file or (None if self.map else shipped().get(self.name)):
            return _allies_allowed(game, file.encounters[0]) or [NONE]
        return [*game.cards.ally, NONE]

    def _name(self, ctx: Context) -> str:
        if self.file:
            return self.file.name
        if self.name:
            return ctx.known_or_new_name("n", self.name, (*campaign_tree.EVERY_QUEST, *shipped()))
        if not ctx.game.campaign.running:
            return "the one-off quest"
        known, due = quest_names(ctx.game), suggested(ctx.game)
        choices = [Choice(n, n, "Next in the campaign" if n in due else "") for n in known]
        return known[ctx.ask("n", "Which quest?", choices)]

    def apply(self, ctx: Context) -> None:
        campaign_phase.warn_of_unspent_xp(ctx, self.ask_first)
        game, name = ctx.game, self._name(ctx)
        campaign = game.campaign
        file = self.file or (None if self.map else shipped().get(name))
        act: Act = 2 if name in (*campaign_tree.ACT_TWO, *campaign_tree.FINALES) else campaign.act
        if file:
            ally, act = _scripted_ally(ctx, file.encounters[0], self.ally), file.act or act
        else:
            usual = OURS if campaign.ally or not campaign.running else NONE
            ally = _choose_ally(ctx, self.ally or usual)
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
        _tell_if_cut_short(ctx, "encounter")
        if winner and not quest.winner and self._opens_set_up(ctx):
            verb = "win" if winner == "heroes" else "wins"
            ctx.announce_outcome(f"The {winner} {verb} encounter {quest.encounter}!")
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
        """Return who won this encounter, asking if a button or the next one calls for it."""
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
            return _choose_ally(ctx, self.ally) if self.ally else same
        theirs = encounter.ally == (THEIR_ALLY,) and not own and len(cards) == 1
        if same and self.ally in ("", ASK) and (theirs or same in encounter.ally):
            return same
        return _scripted_ally(ctx, encounter, self.ally)


class EndQuest(Move, frozen=True):
    """End the quest. In a campaign, give its rewards and start the campaign phase."""

    winner: Winner | None = None

    def check(self, ctx: Context) -> None:
        ctx.game.require_quest()

    def apply(self, ctx: Context) -> None:
        game, quest, campaign = ctx.game, ctx.quest, ctx.game.campaign
        labels = ("The heroes", "The overlord", "Nobody: abandon it")
        winner = self.winner or (None if game.file_has_next_encounter else quest.winner)
        winner = winner or get_args(Winner)[ctx.pick("w", f"Who won {quest.name}?", labels)]
        _tell_if_cut_short(ctx, "quest")
        file, last_allies = game.quest_file, [ally.card for ally in game.allies]
        encounter_setup.end_quest(game)
        game.quest_file = None
        decks.gather(ctx.table)
        if winner == "nobody":
            ctx.say(f"{quest.name} is abandoned.")
            campaign_phase.return_search_cards(ctx)
            return
        prize = (
            f"{quest.name}, and the campaign" if quest.name in campaign_tree.FINALES else quest.name
        )
        verb = "win" if winner == "heroes" else "wins"
        ctx.announce_outcome(f"The {winner} {verb} {prize if campaign.running else quest.name}!")
        earned: tuple[Reward, ...] = file.rewards.when_won_by(winner) if file else ()
        for story in filter(None, (reward.story for reward in earned)):
            ctx.say(story)
        if not campaign.running:
            campaign_phase.return_search_cards(ctx)
            return
        campaign.history = [*campaign.history, Played(quest.name, winner)][-MAX_QUESTS:]
        campaign.overlord_xp = min(MAX_COUNT, campaign.overlord_xp + 1)
        for hero in game.heroes:
            hero.xp = min(MAX_COUNT, hero.xp + 1)
        ctx.say("Everyone recovers fully. Each hero and the overlord gain 1 XP.")
        interlude = quest.name in campaign_tree.INTERLUDES
        campaign_phase.begin(ctx, act_one_sale=campaign.act == quest.act == 1 and interlude)
        if campaign.act == 1 and (quest.act == 2 or interlude):
            campaign.act = 2
            ctx.say("The campaign moves to Act II.")
        for reward in earned:
            quest_rewards.give(ctx, reward, last_allies)
        if file and (file.rewards != Rewards() or not quest.built_from):
            campaign_phase.GoToStep("shop").apply(ctx)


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


class AllyJoins(Move, frozen=True):
    name: str

    def check(self, ctx: Context) -> None:
        turn_checks.check_unpaused(ctx)
        present = ctx.game.allies
        if len(present) == MAX_ALLIES:
            both = names.listed(ally.name for ally in present)
            raise Refusal(f"{both} are here, and no third ally fits.", hint=Hint.REMOVE_ALLY)
        for ally in present:
            until = " It is defeated, and returns next encounter." if ally.defeated else ""
            why = f"{ally.name} is already this encounter’s ally.{until}"
            if self.name != ASK and _choose_ally(ctx, self.name) == ally.card:
                raise Refusal(why, hint=Hint.REMOVE_ALLY)
            ctx.forbid(
                f"{why} A second joins only if the quest says so.", "ALLY-2", Hint.REMOVE_ALLY
            )

    def apply(self, ctx: Context) -> None:
        game, present = ctx.game, [ally.card for ally in ctx.game.allies]
        if self.name == ASK:
            absent = [card for card in game.cards.ally if card not in present]
            chosen = _ask_ally(ctx, "Which ally joins?", absent)
        else:
            chosen = _choose_ally(ctx, self.name)
        cards = [card for card in ally_choices.members(chosen, game.cards) if card not in present]
        if len(cards) != 1:
            raise Refusal("Name the ally who joins.")
        ally = allies.figure_for(game, cards[0])
        if ally.defeated:
            ctx.forbid(f"{ally.name} was defeated, and is out until the next encounter.", "ALLY-22")
            roster.refresh(ally)
        had_activated = ally.acted
        allies.bring_in(game, ally)
        ctx.say(f"{game.show(ally)} joins the heroes. Place the token adjacent to one of them.")
        too_late = ally.acted or ctx.quest.phase is Phase.OVERLORD
        if ally.conditions and too_late and not had_activated:
            ctx.say(f"{ally.name} missed this round’s activation, but not what conditions do.")
            conditions.start_of_turn(ctx, ally)
            conditions.end_of_turn(ctx, ally)
            ally.acted = True


class AllyLeaves(Move, frozen=True):
    """Take an ally out of the encounter, or turn it into its lieutenant where it stands."""

    who: Ref = THE_ALLY
    lieutenant: bool = False

    def check(self, ctx: Context) -> None:
        turn_checks.check_unpaused(ctx)
        game, ally = ctx.game, ctx.game.find_ally(self.who)
        if not self.lieutenant:
            return
        turn_checks.check_standing(ally)
        if ally.card not in game.cards.lieutenant:
            raise Refusal(f"{ally.card} has no lieutenant card.", hint=Hint.ADD_HOMEBREW)
        if not roster.room_in_group(game, ally.card, Kind.LIEUTENANT):
            raise Refusal(f"{ally.card} is already in play as a lieutenant.")

    def apply(self, ctx: Context) -> None:
        game, ally = ctx.game, ctx.game.find_ally(self.who)
        if ally is game.active:
            turn_order.end(ctx)
        spaces = ally.last_spaces
        if self.lieutenant:
            for token in carrying.held(game, ally):
                carrying.drop(ctx, token, carrying.spaces(game, token)[0])
        ally.away, ally.spaces, ally.hidden = True, (), False
        if not self.lieutenant:
            ctx.say(f"{ally.name} leaves the encounter.")
            return
        lieutenant = roster.add_monster(game, Kind.LIEUTENANT, ally.card, ally.card)
        if spaces and (grid := positions.grid(game)):
            fits = game.sheet(lieutenant).shape == (1, 1) and not ally.vanished
            lieutenant.spaces = (
                spaces if fits else arrivals.nearest_fit(game, grid, lieutenant, spaces[0])
            )
        where = f", at {span(lieutenant.spaces)}" if lieutenant.spaces else ""
        ctx.say(f"{ally.name} goes over to the overlord as {game.show(lieutenant)}{where}.")
