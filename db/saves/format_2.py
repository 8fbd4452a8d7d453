"""The fields that each saved struct had in format 2. A newer field is any that is not here.

Never edit the fields. Structs that leave their defaults out of a save need no entry.
"""

_FIELDS = {
    "Game": "campaign quest figures last_id homebrew quest_file",
    "Campaign": (
        "running name act ally skills gold overlord_xp items history relics decks phase"
        " replaced_gear"
    ),
    "Owned": "name hero equipped",
    "Played": "quest winner",
    "OverlordRelic": "name wielder out",
    "Decks": "basic earned in_hand left_out discards found on_sale boxed shuffles",
    "KeptCard": "deck name hero used",
    "CampaignPhase": "step whole_decks dealt",
    "Quest": (
        "name encounter round phase turns loose_turns steps in_force last_lasting used"
        " unentered hold notes board act former_ally picked arrivals counters unchosen"
        " open_groups winner"
    ),
    "Turn": (
        "figure actions attacks movement paused_at used slowed resting bleeding stunned down"
        " move_actions card_actions attacks_ended settled moved unseen_by more_actions extra"
    ),
    "DeferredMove": "move fields anyway bent",
    "PendingEffects": "effects scope card text",
    "Surge": (
        "cost name damage range pierce mend recover_fatigue inflict_fatigue condition"
        " condition_choice even_unhurt only_wounded discard drain area text effects at_once"
    ),
    "Weapon": "type dice damage range pierce reach blast surges",
    "Scope": "card side roles numbers about",
    "Window": "moment scope newest done awaits",
    "PendingQuestion": "key prompt choices most side answers rolled private",
    "TurnChange": "stage figure",
    "PendingTest": "figure attribute why faces shields typed typed_shields told rolled",
    "PendingDamage": "figure amount cause attacker",
    "PendingDefeat": "figure attacker",
    "WalkInProgress": (
        "figure path filling stood trail told leaving left crossed halted immobilized verb card"
        " side unmapped"
    ),
    "Attack": (
        "attacker weapon surges targets faces hearts extra_surges range missed distance aim"
        " condition spent ignores_x stage made_with done bonuses granted item order named typed"
        " by spends_all last_blow blasted redirected vouched noted options_from offered landed"
    ),
    "Target": "name figure faces shields surge against instead defense typed dealt inflicted",
    "GrantedModifier": "modifier scope",
    "AttackGrant": "effect scope",
    "LastingEffect": "number scope modifiers powers until whose",
    "AwaitingDamage": "attacker targets named conditions",
    "Board": "name rows barriers tokens unique carried tiles areas lots",
    "Barrier": "kind edges",
    "Token": "kind at color name face_down carrier number",
    "Placement": "tile at turn",
    "Area": "name spaces",
    "Lot": "numbers faces",
    "Figure": (
        "id kind name label card changes weapon armor xp damage fatigue conditions defeated"
        " acted hidden away spaces left_at vanished hero_class skills relics keeper exhausted"
        " tokens"
    ),
    "Stats": "speed health stamina defense might knowledge willpower awareness attack size",
    "Cards": (
        "ally skill ability hero monster lieutenant item relic hero_class class_skill familiar"
        " overlord search travel"
    ),
    "Ally": "speed health defense attack abilities name attributes doubt",
    "ByHeroes": "2 3 4",
    "Attributes": "might knowledge willpower awareness",
    "Skill": "name doubt ally health speed defense abilities modifies radius",
    "Ability": (
        "name doubt powers modifiers kind text when radius damage fatigue once after attack"
        " condition flank extra_targets extra_radius crowd allows reach flies passes_enemies"
        " attacks_twice immune party_of"
    ),
    "Hero": (
        "name doubt powers modifiers speed health stamina defense attributes archetype ability"
        " when feat immune"
    ),
    "Monster": "name doubt minions masters size traits act1 act2",
    "Ranks": "minion master",
    "Profile": "speed health defense attack abilities",
    "Lieutenant": "name doubt attributes size act1 act2",
    "Item": (
        "name doubt powers modifiers slot source cost hands attack defense health speed_cap act"
        " copies traits overlord_side immune text"
    ),
    "Relic": "name doubt powers modifiers text wielder extra",
    "HeroClass": "name doubt archetype gear",
    "ClassSkill": "name doubt powers modifiers hero_class xp text",
    "Familiar": "speed health defense attack abilities name heals doubt",
    "OverlordCard": "name doubt powers modifiers deck trait text level xp copies",
    "SearchCard": "name doubt powers modifiers trait text gold copies",
    "TravelCard": "name doubt powers modifiers events text",
    "TravelEvent": "text effects",
    "MapFile": "board starts warnings",
    "Start": "name corners where around whole_group",
}
FIELDS = {struct: frozenset(fields.split()) for struct, fields in _FIELDS.items()}
