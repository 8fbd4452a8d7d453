"""The words that released saves, card files and stored map builds use for our classes."""

from rules.board import tile_builder
from rules.cards.vocabulary import Verb
from rules.moves.registry import MOVES
from rules.state.steps import Step

STEPS = """
    Asking Attack Falling Playing Resolving Suffering Testing Turning Walking Window
"""
VERBS = """
    activate affect afflict attack awaken bind boost bury choose clear control count cure defeat
    dig discard divert door draw drop each fetch flip gain give gold halt if join keep lasting
    look move pass pick place promote put recover redo refresh remember remove repeat reroll
    restore retarget retest return revive roll say search show skip suffer summon swap take tell
    test token travel win
"""
MOVE_CLASSES = """
    AddCondition AddFigure AddHero AddHomebrew AddMonsters AddOpenGroup AddToRoll AllyJoins
    AllyLeaves Approach ArmCard Assign AttributeTest BuildDeck Buy BuyOverlordCard ChangeCounter
    ChangeSettings ChooseAlly ChooseGroup ChooseHeroes ChooseOpenGroup ChooseSkills Claim Damage
    DeclareAttack DisarmCard DiscardCard DrawCard DropToken EndCampaign EndHeroes EndOverlord
    EndQuest EndTurn EnterDamage Equip FixAlly FixRound Forget Give GoToStep HeadStart Heal Hold
    ImportGame Learn Leave LoadMap NextEncounter Note OpenTable Pass PickCompanion PickMonster
    Place PlaceAlly PlaceGroup PlaceParty PlayCard PutTokens RecordFind RecoverFatigue Redo
    Reinforce RemoveCondition RemoveCounter RemoveFigure RemoveHero RemoveHomebrew RemoveReward
    RemoveToken Reroll Resolve Respond Rest Resume Revive ReviveHero RewardAlly RewardGold
    RewardItem RewardOverlordCard RewardRelic RewardSkill RewardXp Search SeeMoreWares Sell
    SetCampaign SetClasses SetDistance SetDoor SetFigure SetHabit SetToken ShakeOff ShowWares
    SkipAlly SkipGroup SkipTravel Special SpendSurge StandUp StartCampaign StartQuest StartTurn
    SufferFatigue TakeToken Travel TurnToken Undo UseAbility UseDoor UsePower Walk WieldRelic
"""


def tags_of(classes):
    return {kind.__struct_config__.tag for kind in classes if hasattr(kind, "__struct_config__")}


def test_every_released_step_keeps_its_tag():
    assert set(STEPS.split()) <= tags_of(Step.__subclasses__())


def test_every_released_verb_keeps_its_tag():
    assert set(VERBS.split()) <= tags_of(Verb.__subclasses__())


def test_every_released_step_of_a_map_build_keeps_its_tag():
    assert {"tile", "caps", "door", "tokens"} <= tags_of(vars(tile_builder).values())


def test_every_released_move_keeps_the_class_name_that_a_waiting_move_is_saved_by():
    assert set(MOVE_CLASSES.split()) <= {move.__name__ for move in MOVES.values()}
