"""Cards made up to try moving with, so that these tests depend on no printed card's data."""

from rules.moves.table.homebrew import AddHomebrew
from tests.support.scene import Scene


def scene_with(*powers, modifiers="", monsters=(), hero="Grisban", **more):
    """The hero has one skill, Trick, with these powers and modifiers, written as inline tables."""
    scene = Scene({hero: ""}, monsters=monsters, **more)
    cards = f"""
        [class.Mover]
        archetype = "scout"
        [class_skill.Trick]
        class = "Mover"
        xp = 0
        powers = [{", ".join(powers)}]
        modifiers = [{modifiers}]
    """
    scene.do(AddHomebrew(cards.encode()))
    scene[hero].hero_class, scene[hero].skills = "Mover", ["Trick"]
    return scene


def power(effects, when="own turn", more=""):
    return f'{{ when = "{when}", {more} effects = [{effects}] }}'
