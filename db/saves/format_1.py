"""The fields that each saved struct had in format 1. Never edit: a newer field is any not here."""

_FIELDS = {
    "Game": "campaign quest figures last_id homebrew",
    "Campaign": "running name act ally skills gold overlord_xp items history",
    "Owned": "name hero",
    "Played": "quest winner",
    "Quest": "name encounter round phase turns attack hold notes board act",
    "Turn": "figure actions attacks movement paused_at used slowed resting bleeding stunned down",
    "Attack": (
        "attacker weapon surges targets faces hearts extra_surges range missed"
        " distance aim condition spent"
    ),
    "Weapon": "type dice damage range pierce reach blast surges",
    "Surge": (
        "cost name damage range pierce mend recover_fatigue inflict_fatigue condition"
        " condition_choice even_unhurt only_wounded discard drain area text"
    ),
    "Target": "name figure faces shields surge",
    "Board": "name rows barriers tokens",
    "Barrier": "kind edges",
    "Token": "kind at",
    "Figure": (
        "id kind name label card changes weapon armor xp damage fatigue conditions"
        " defeated acted hidden away spaces"
    ),
    "Stats": "speed health stamina defense might knowledge willpower awareness attack size",
    "Cards": "ally skill ability hero monster lieutenant item",
    "Ally": "speed health defense attack abilities name attributes doubt",
    "ByHeroes": "2 3 4",
    "Attributes": "might knowledge willpower awareness",
    "Skill": "name doubt ally health speed defense abilities modifies radius",
    "Ability": (
        "name doubt kind text when radius damage fatigue once after attack condition"
        " flank extra_targets extra_radius crowd allows reach flies passes_enemies"
        " attacks_twice immune"
    ),
    "Hero": (
        "name doubt speed health stamina defense attributes archetype ability when feat immune"
    ),
    "Monster": "name doubt minions masters size act1 act2",
    "Ranks": "minion master",
    "Profile": "speed health defense attack abilities",
    "Lieutenant": "name doubt attributes size act1 act2",
    "Item": "name doubt slot source cost hands attack defense health speed_cap immune text",
}
FIELDS = {struct: frozenset(fields.split()) for struct, fields in _FIELDS.items()}
