"""The nouns that powers are written in: moments, who is meant, and amounts (docs/powers.md)."""

from enum import StrEnum
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from rules.cards.values import Kind, Mark, Name, Names, OptionalName, Small

MAX_NUMBER = 99
Number = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
MAX_COUNTER = 999
CounterValue = Annotated[int, Meta(ge=-MAX_COUNTER, le=MAX_COUNTER)]
SideName = Literal["heroes", "overlord"]
Role = Annotated[Name, Mark.ROLE]
OptionalRole = Annotated[OptionalName, Mark.ROLE]
NumberOrFact = Annotated[Name, Mark.NUMBER_OR_FACT]
OptionalCard = Annotated[OptionalName, Mark.CARD]


def as_number(amount: int) -> int:
    """Cap an amount that was worked out in play, so that a saved effect or modifier can hold it."""
    return max(-MAX_NUMBER, min(amount, MAX_NUMBER))


class Term(
    Struct,
    frozen=True,
    forbid_unknown_fields=True,
    kw_only=True,
    omit_defaults=True,
    cache_hash=True,
):
    """The base of the structs that powers are written in.

    Defaults are left out of saves, so a default must never change.
    """


class Verb(Term, frozen=True, kw_only=True, tag_field="do", tag=str.lower):
    """The base of all effects. The `do` field of a card file says which one is meant."""


class Moment(StrEnum):
    """A point in play at which a power can be used.

    Most moments happen to a figure, the `subject`, and some involve a second figure, the `other`.
    """

    ACTION = "action"
    """The subject spends an action to use the power."""
    OWN_TURN = "own turn"
    """Any time in the subject's turn. For the overlord's cards, any time in the overlord's."""
    TURN_STARTS = "turn starts"
    """The subject's turn or activation starts."""
    TURN_ENDS = "turn ends"
    """The subject's turn ends. It provides the numbers `moved` and `move actions`."""
    OVERLORD_TURN_STARTS = "overlord turn starts"
    OVERLORD_TURN_ENDS = "overlord turn ends"
    ENCOUNTER_STARTS = "encounter starts"
    ROUND_ENDS = "round ends"
    ACTED = "acted"
    """The subject has finished an action."""
    STARTS_MOVING = "starts moving"
    """A move action is announced."""
    PAYS_TO_MOVE = "pays to move"
    """The subject suffers fatigue to move. The number `amount` is how much."""
    LEAVES_SPACE = "leaves space"
    ENTERS_SPACE = "enters space"
    """The subject enters a space.

    It provides the numbers `empty` and `walking` (1 in a move action), and the role `crossed`.
    """
    AIMS = "aims"
    """An attack is coming, and its target is not yet named."""
    ATTACKS = "attacks"
    """The subject attacks, before the dice are rolled. The other is the first target."""
    TARGETED = "targeted"
    """The subject is targeted, before the dice are rolled. The other is the attacker."""
    ATTACK_ROLLED = "attack rolled"
    DEFENSE_ROLLED = "defense rolled"
    """An affected figure has rolled its defense. The other is the attacker."""
    ATTACK_ENDS = "attack ends"
    """The subject's attack ends.

    It provides the roles `targets`, `hurt` and `slain`, and the numbers `dealt` and `missed`.
    """
    WAS_ATTACKED = "was attacked"
    """An attack that affected the subject has ended. The other is the attacker."""
    WOULD_SUFFER = "would suffer"
    """The subject is about to suffer `amount` damage. The other is the attacker, if any."""
    SUFFERS = "suffers"
    RECOVERS = "recovers"
    """The subject has recovered this `amount` of damage, and `rested` fatigue."""
    WOULD_FALL = "would fall"
    FALLS = "falls"
    """The subject is defeated or knocked out. The other is the attacker, if any."""
    RISES = "rises"
    """A hero stands up or is revived. The other is who did it."""
    RESTS = "rests"
    RESTED = "rested"
    """The turn has ended, and the rest has cleared this `amount` of fatigue."""
    TESTS = "tests"
    """An attribute test is rolled, and its result is not yet applied."""
    ROLLS = "rolls"
    """A card's `roll` effect has rolled, and the result is not yet applied.

    The number `overlord` is 1 if the roll is the overlord's.
    """
    USES_CARD = "uses card"
    """A power has finished. Its roles and numbers carry over, and `after` can name its card."""
    GAINS_TOKEN = "gains token"
    """The subject gains a token, which `after` can name."""
    SEARCHES = "searches"
    """The subject searches, before the token is turned over."""
    WOULD_DRAW = "would draw"
    """The subject is about to draw a search card, and the deck can still be rearranged."""
    DRAWS_CARD = "draws card"
    SEARCHED = "searched"
    OPENS_DOOR = "opens door"
    WHENEVER = "whenever"
    """Only in a quest: as soon as the power's checks hold, and nothing else is under way."""


class Fact(StrEnum):
    """Something that a power can count. A fact about several figures is their sum."""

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
    """How many conditions the figure has. A name counts only that condition."""
    TOKENS = "tokens"
    CARD = "card"
    """Whether the figure has the named card."""
    EXHAUSTED = "exhausted"
    EQUIPPED = "equipped"
    """How many of the figure's equipped items have the named trait."""
    HANDS = "hands"
    """How many of the figure's hands hold items with the named trait."""
    FREE_HANDS = "free hands"
    SEARCH_CARDS = "search cards"
    ACTED = "acted"
    ACTIVE = "active"
    ACTIONS_TAKEN = "actions taken"
    ACTIONS = "actions"
    """How many actions the figure has in this turn, including those already taken."""
    MOVE_ACTIONS = "move actions"
    ATTACKS_MADE = "attacks made"
    MOVED = "moved"
    MOVEMENT_LEFT = "movement left"
    UNAWARE = "unaware"
    """Whether the figure could not see the active figure when the current turn began."""
    ROLLED = "rolled"
    """How many of the named symbol the latest attack's dice show, before any card changes that."""
    BLANK_DICE = "blank dice"
    """How many dice in the figure's defense roll are blank."""
    PASSING = "passing"
    """Whether the figure's attribute test passes with the current dice."""
    TOKEN_DISTANCE = "token distance"
    """The distance to the named place or the nearest such token, or 99 if there is none."""
    CARRYING = "carrying"
    """How many objective tokens the figure carries. A name counts only matching ones."""
    TOKENS_LEFT = "tokens left"
    """How many objective tokens lie on the map. A name counts the tokens that match it."""
    FACE = "face"
    """Whether the token that the power last handled shows the named name or color."""
    AT = "at"
    """Whether the figure stands in the named place: an area, terrain or a token's space."""
    ON_MAP = "on map"
    ROUND = "round"
    HEROES = "heroes"
    """The size of the party, in which an ally never counts (ALLY-4)."""
    HAND = "hand"
    """How many cards the overlord holds."""
    GOLD = "gold"
    COUNTER = "counter"


class Stat(StrEnum):
    """What a modifier changes."""

    # A figure's own numbers.
    HEALTH = "health"
    STAMINA = "stamina"
    SPEED = "speed"
    FIXED_SPEED = "fixed speed"
    FIXED_HEALTH = "fixed health"
    """Only in a quest: the figure's Health is set to this, before `health` changes it."""
    MIGHT = "might"
    KNOWLEDGE = "knowledge"
    WILLPOWER = "willpower"
    AWARENESS = "awareness"
    WEAPON_TRAIT = "weapon trait"
    """The figure's equipped weapons also have the named trait."""
    BARRED_TRAIT = "barred trait"
    """The figure cannot equip an item with the named trait."""
    # Attacks by the figure.
    DAMAGE = "damage"
    PIERCE = "pierce"
    RANGE = "range"
    SURGES = "surges"
    ATTACK_DICE = "attack dice"
    OPTION = "option"
    """An extra surge ability, given in the modifier's `surge`."""
    HEARTS = "hearts"
    """Changes the hearts rolled, but takes them no lower than 1."""
    SURGES_TO_HIT = "toll"
    """Surges that the attacker must give up, or else miss. Each card's cost is paid once."""
    RANGE_NEEDED = "range needed"
    """Range that the attack must roll beyond the distance. A melee attack needs it too."""
    SORCERY = "sorcery"
    """The most spare range that becomes damage, or damage that makes up for short range."""
    LEAST_DAMAGE = "least damage"
    UNBLOCKED_DAMAGE = "unblocked damage"
    """Extra damage that is dealt if the target has no shields left after Pierce."""
    BLAST = "blast"
    NO_SURGES = "no surges"
    SURGE_FATIGUE_BONUS = "breath"
    """More fatigue recovered by a hero's usual surge."""
    SEES_PAST = "sees past"
    """The figures in the modifier's `against` do not block this figure's line of sight."""
    NO_ATTACKS = "no attacks"
    REACH = "reach"
    """The figure's melee attacks reach 2 spaces, or as many as the amount if that is more."""
    EXTRA_TARGETS = "extra targets"
    """More targets for the figure's plain attack."""
    # Attacks on the figure.
    DEFENSE_DICE = "defense dice"
    NO_DEFENSE = "no defense"
    SHIELDS = "shields"
    BLANK_SHIELDS = "blank shields"
    """Extra shields that are added if any of the figure's defense dice is blank."""
    UNAFFECTED = "unaffected"
    UNTARGETABLE = "untargetable"
    """The figure cannot be chosen as a target. An attack can still affect it."""
    LAST_TARGET = "last target"
    """The figure can be targeted only if no hero can be."""
    # The figure's turn.
    ACTIONS = "actions"
    MOST_MOVE_ACTIONS = "most move actions"
    MOST_CARD_ACTIONS = "most card actions"
    FATIGUE_MOVEMENT = "fatigue movement"
    """Extra movement points gained for each fatigue suffered to move."""
    ATTACKS_TWICE = "attacks twice"
    """Both of a monster's actions may be attacks."""
    FLIES = "flies"
    """The figure moves over enemies and terrain."""
    PASSES_ENEMIES = "passes enemies"
    CROSSING_COST = "crossing cost"
    """Extra movement points that it costs to enter an enemy's space."""
    UNMOVABLE = "unmovable"
    IMMUNE = "immune"
    """The figure cannot gain the named condition."""
    RECOVERY = "recovery"
    """Changes the damage that the figure recovers. It provides `standing up` and `feat`."""
    KEEPS_CONDITION = "keeps condition"
    FREE_SKILLS = "free skills"
    # Between quests.
    SHOP_CARDS = "shop cards"
    """Extra cards that the shop shows when the party spends a kept travel card."""


HEALTH_STATS = (Stat.HEALTH, Stat.FIXED_HEALTH)

# Each of these gives a stat another meaning, for one built-in card. Card files spell them so.
SPARE_RANGE_ONLY = "spare range"
"""As the name of a `sorcery` modifier: damage is never given up for range (Laurel)."""
BESIDE_THE_OWNER = "adjacent"
"""As the name of a `crossing cost`: it is paid for each space beside the card's owner (Shiver)."""
LAVA: Final = "lava"
"""As the name of an `immune` modifier: lava does nothing to the figure (Flame Fiend)."""
LIFTS_THE_BAN = -1
"""As the amount of a `barred trait`: no card can bar the figure from that trait (Jaes)."""


class Who(Term, frozen=True, kw_only=True):
    """A description of figures. It selects every standing figure that fits all given fields."""

    role: OptionalRole = ""
    """Selects only among the figures in this role, whether or not they are standing."""
    side: Literal["hero", "monster"] | None = None
    """Selects one side. The ally and familiars with a card count as heroes (ALLY-1)."""
    kinds: Annotated[tuple[Kind, ...], Meta(max_length=7)] = ()
    named: Names = ()
    """Selects figures whose name contains one of these."""
    archetype: Annotated[OptionalName, Mark.ARCHETYPE] = ""
    fallen: Literal["too", "only"] | None = None
    """Whether knocked-out heroes are selected as well (`too`) or instead (`only`)."""
    but: Annotated[Names, Mark.ROLE] = ()
    """The roles whose figures are left out."""
    of: Role = "owner"
    """The role that `within`, `adjacent`, `in_sight` and `same_group` are relative to."""
    within: Small | None = None
    """Selects figures within this many spaces of `of`, including that figure itself."""
    adjacent: bool = False
    in_sight: bool = False
    same_group: bool = False
    where: "Checks" = ()
    """Checks that a figure must all pass. They refer to the figure as `it`."""
    lowest: Fact | None = None
    """Narrows the selection to the figures with the lowest value of this fact."""
    pick: "Amount" = 0
    """How many of the figures the players choose. Those become the role `chosen`."""
    optional: bool = False
    """Whether the players may choose fewer than `pick`."""
    by: SideName | None = None
    """The side that chooses, if that is not the card's own side."""


Whom = Role | Who
"""A role, such as `owner`, `subject`, `other` or `familiar`, or a description."""


class Count(Term, frozen=True, kw_only=True):
    """A number that is worked out during play.

    It starts from a fact or a remembered number. That is divided by `per` and rounded down, and
    multiplied by `times`. Then `plus` is added, `less` is subtracted, and `most` caps the result.
    """

    of: Whom = "owner"
    fact: Fact = Fact.FIGURES
    name: Annotated[OptionalName, Mark.FACT_NAME] = ""
    """The name of the token, condition, card or trait that the fact is about."""
    number: Annotated[OptionalName, Mark.NUMBER] = ""
    times: Number = 1
    per: Annotated[int, Meta(ge=1, le=99)] = 1
    plus: Number = 0
    less: "Amount" = 0
    most: Number | None = None


Amount = Number | NumberOrFact | Count
"""A number, a `Count`, or the name of a remembered number or of a fact about the owner."""
LargeAmount = CounterValue | NumberOrFact | Count
"""An `Amount` that can be as large as a counter."""


class Check(Count, frozen=True, kw_only=True):
    """A condition that holds if the count is within the bounds (by default, at least 1)."""

    at_least: LargeAmount | None = None
    at_most: LargeAmount | None = None


Checks = Annotated[tuple[Check, ...], Meta(max_length=6)]
