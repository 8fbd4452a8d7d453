"""The fields of a power that hold the name of a role."""

ROLE_FIELDS = frozenset(
    {"who", "subject", "other", "against", "targets", "among", "dice_of", "with", "to"}
    | {"role", "of", "but", "as", "whose", "from", "like"}
)
