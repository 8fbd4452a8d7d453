"""The nouns that powers are written in: moments, who is meant, and amounts (docs/powers.md)."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.cards.values import Kind, Name, Names, OptionalName, Small

Number = Annotated[int, Meta(ge=-99, le=99)]
SideName = Literal["heroes", "overlord"]


class Term(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    """Saved as it was written, so a default here never changes."""


class Verb(Term, frozen=True, kw_only=True, tag_field="do", tag=str.lower):
    pass


class Moment(StrEnum):
    """When a power can be used. Most have a `subject`, and some an `other`."""

    ACTION = "action"
    """The subject spends an action on it."""
    OWN_TURN = "own turn"
    """Any time in the subject's turn. For the overlord's cards, any time in the overlord's."""
    TURN_STARTS = "turn starts"
    """Or an activation."""
    TURN_ENDS = "turn ends"
    """With the numbers `moved` and `move actions`."""
    OVERLORD_TURN_STARTS = "overlord turn starts"
    OVERLORD_TURN_ENDS = "overlord turn ends"
    ENCOUNTER_STARTS = "encounter starts"
    ROUND_ENDS = "round ends"
    ACTED = "acted"
    """After each action."""
    STARTS_MOVING = "starts moving"
    """A move action is announced."""
    PAYS_TO_MOVE = "pays to move"
    """With the `amount` of fatigue."""
    LEAVES_SPACE = "leaves space"
    ENTERS_SPACE = "enters space"
    """With the numbers `empty` and `walking` (1 in a move action), and the role `crossed`."""
    AIMS = "aims"
    """An attack is coming, and its target is not yet named."""
    ATTACKS = "attacks"
    """Before the dice. The other is the first target."""
    TARGETED = "targeted"
    """Before the dice, for each target. The other is the attacker."""
    ATTACK_ROLLED = "attack rolled"
    DEFENSE_ROLLED = "defense rolled"
    """For each figure affected. The other is the attacker."""
    ATTACK_ENDS = "attack ends"
    """With the roles `targets`, `hurt` and `slain`, and the numbers `dealt` and `missed`."""
    WAS_ATTACKED = "was attacked"
    """Likewise, for each figure affected. The other is the attacker."""
    WOULD_SUFFER = "would suffer"
    """With the `amount` of damage. The other is the attacker, if there is one."""
    SUFFERS = "suffers"
    WOULD_FALL = "would fall"
    FALLS = "falls"
    """Defeated or knocked out. The other is the attacker, if there is one."""
    RISES = "rises"
    """A hero stands up or is revived. The other is who did it."""
    RESTS = "rests"
    RESTED = "rested"
    """The turn has ended, and the rest has cleared this `amount` of fatigue."""
    TESTS = "tests"
    """An attribute test is rolled, and its result is not yet applied."""
    ROLLS = "rolls"
    """A card's own `roll`, not yet applied. The number `overlord` is 1 if it is that side's."""
    USES_CARD = "uses card"
    """A power is done. Its roles and numbers carry over, and `after` can name its card."""
    GAINS_TOKEN = "gains token"
    """`after` can name the token."""
    SEARCHES = "searches"
    """Before the token is turned over."""
    WOULD_DRAW = "would draw"
    """A search card, while the deck can still be arranged."""
    DRAWS_CARD = "draws card"
    SEARCHED = "searched"
    OPENS_DOOR = "opens door"


class Fact(StrEnum):
    """What can be counted. Those of a figure are added up over everyone meant."""

    FIGURES = "figures"
    DAMAGE = "damage"
    FATIGUE = "fatigue"
    HEALTH = "health"
    HEALTH_LEFT = "health left"
    STAMINA_LEFT = "stamina left"
    SPEED = "speed"
    MIGHT = "might"
    KNOWLEDGE = "knowledge"
    WILLPOWER = "willpower"
    AWARENESS = "awareness"
    CONDITION = "condition"
    """The one named, or else any."""
    TOKENS = "tokens"
    CARD = "card"
    """Whether it has the named card."""
    EXHAUSTED = "exhausted"
    EQUIPPED = "equipped"
    """Its equipped items with the named trait."""
    HANDS = "hands"
    """The hands that its items with the named trait fill."""
    FREE_HANDS = "free hands"
    SEARCH_CARDS = "search cards"
    ACTED = "acted"
    ACTIVE = "active"
    ACTIONS_TAKEN = "actions taken"
    ACTIONS = "actions"
    """All that it has in this turn, taken or not."""
    MOVE_ACTIONS = "move actions"
    ATTACKS_MADE = "attacks made"
    MOVED = "moved"
    MOVEMENT_LEFT = "movement left"
    UNAWARE = "unaware"
    """It could not see the acting figure when that turn began."""
    BLANK_DICE = "blank dice"
    """In its defense roll."""
    PASSING = "passing"
    """Whether the test that it has just rolled passes, as the dice lie."""
    TOKEN_DISTANCE = "token distance"
    """Spaces to the named place, such as the nearest such token; 99 with none."""
    CARRYING = "carrying"
    """Its objective tokens: those named, or else all."""
    TOKENS_LEFT = "tokens left"
    """Those named that lie on the map, or else all objective tokens there."""
    AT = "at"
    """Whether it stands in the named place: an area, terrain or a token's space."""
    ON_MAP = "on map"
    ROUND = "round"
    HEROES = "heroes"
    """The size of the party, in which an ally never counts (ALLY-4)."""
    HAND = "hand"
    """The cards that the overlord holds."""
    GOLD = "gold"
    COUNTER = "counter"


class Stat(StrEnum):
    """What a modifier changes."""

    # A figure's own numbers.
    HEALTH = "health"
    STAMINA = "stamina"
    SPEED = "speed"
    FIXED_SPEED = "fixed speed"
    MIGHT = "might"
    KNOWLEDGE = "knowledge"
    WILLPOWER = "willpower"
    AWARENESS = "awareness"
    WEAPON_TRAIT = "weapon trait"
    """Its equipped weapons also have the named trait."""
    BARRED_TRAIT = "barred trait"
    """It cannot equip an item with the named trait."""
    # Its attacks.
    DAMAGE = "damage"
    PIERCE = "pierce"
    RANGE = "range"
    SURGES = "surges"
    ATTACK_DICE = "attack dice"
    OPTION = "option"
    """One more `surge` ability."""
    HEARTS = "hearts"
    """Changes the hearts rolled, but takes them no lower than 1."""
    SURGES_TO_HIT = "toll"
    """Surges to give up, or the attack misses. One card's toll is paid once."""
    LEAST_DAMAGE = "least damage"
    UNBLOCKED_DAMAGE = "unblocked damage"
    """Added if Pierce leaves the target no shields."""
    BLAST = "blast"
    NO_SURGES = "no surges"
    SURGE_FATIGUE_BONUS = "breath"
    """More fatigue recovered by a hero's usual surge."""
    SEES_PAST = "sees past"
    """The figures `against` do not block its sight."""
    NO_ATTACKS = "no attacks"
    # Attacks on it.
    DEFENSE_DICE = "defense dice"
    NO_DEFENSE = "no defense"
    SHIELDS = "shields"
    BLANK_SHIELDS = "blank shields"
    """Added if any of its defense dice is blank."""
    UNAFFECTED = "unaffected"
    LAST_TARGET = "last target"
    """It can be targeted only if no hero can."""
    # Its turn.
    ACTIONS = "actions"
    MOST_MOVE_ACTIONS = "most move actions"
    MOST_CARD_ACTIONS = "most card actions"
    FATIGUE_MOVEMENT = "fatigue movement"
    """More movement points for each fatigue."""
    PASSES_ENEMIES = "passes enemies"
    CROSSING_COST = "crossing cost"
    """More movement points for each enemy's space."""
    UNMOVABLE = "unmovable"
    KEEPS_CONDITION = "keeps condition"
    FREE_SKILLS = "free skills"
    # Between quests.
    SHOP_CARDS = "shop cards"
    """A kept travel card is spent while shopping, to show this many more."""


class Who(Term, frozen=True, kw_only=True):
    """Every standing figure that fits all that is given."""

    role: OptionalName = ""
    """Only among those in this role, standing or not."""
    side: Literal["hero", "monster"] | None = None
    """An ally is a hero here, and so is a familiar with a card (ALLY-1)."""
    kinds: Annotated[tuple[Kind, ...], Meta(max_length=7)] = ()
    named: Names = ()
    """With one of these in its name."""
    archetype: OptionalName = ""
    fallen: Literal["too", "only"] | None = None
    """Knocked-out heroes."""
    but: Names = ()
    """Roles to leave out."""
    of: Name = "owner"
    """The role that the next four are measured from."""
    within: Small | None = None
    """Counts that figure itself."""
    adjacent: bool = False
    in_sight: bool = False
    same_group: bool = False
    where: "Checks" = ()
    """Each must hold, with the figure as `it`."""
    lowest: Fact | None = None
    """Of all who fit so far, those with the least of this."""
    pick: "Amount" = 0
    """The players choose this many, who become the role `chosen`."""
    optional: bool = False
    """They may choose fewer."""
    by: SideName | None = None
    """Who chooses, if not the card's own side."""


Whom = Name | Who
"""A role, such as `owner`, `subject`, `other` or `familiar`, or a description."""


class Count(Term, frozen=True, kw_only=True):
    """A fact or remembered number, times `times`, for each full `per`, plus `plus`, less `less`."""

    of: Whom = "owner"
    fact: Fact = Fact.FIGURES
    name: OptionalName = ""
    """Of the token, condition, card or trait that the fact is about."""
    number: OptionalName = ""
    times: Number = 1
    per: Annotated[int, Meta(ge=1, le=99)] = 1
    plus: Number = 0
    less: "Amount" = 0
    most: Number | None = None


Amount = Number | Name | Count
"""A name is a remembered number, such as `hearts`, or else a fact of the owner's."""


class Check(Count, frozen=True, kw_only=True):
    """Holds if the count is within the bounds. With none given, if it is at least 1."""

    at_least: Amount | None = None
    at_most: Amount | None = None


Checks = Annotated[tuple[Check, ...], Meta(max_length=6)]
