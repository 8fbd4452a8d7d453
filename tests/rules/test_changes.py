"""Every public change is an event, whether or not the move that made it says so."""

from cogs.ui import narration, recap
from rules import events
from rules.cards.values import Condition
from rules.engine.referee import Command
from rules.figures import gear
from rules.moves.base import Move
from rules.moves.campaign.equipment import Give
from rules.moves.manual.damage import Damage
from rules.moves.play.attack_roll import Resolve
from rules.moves.play.rounds import StandUp
from tests.support.game import OLGA, Play
from tests.support.scene import Scene


class Silently(Move, frozen=True):
    """Changes the game by a function, and says nothing."""

    change: object

    def check(self, ctx):
        pass

    def apply(self, ctx):
        self.change(ctx)


def recap_of(play, *moves):
    told = [event for move in moves for event in play.submit(Command(move))]
    return narration.summary(recap.gists(told))


def test_a_move_that_says_nothing_is_still_told():
    def change(ctx):
        hero = ctx.game.find("Ashrian")
        hero.damage, hero.fatigue, hero.conditions = 3, 2, [Condition.POISONED]
        ctx.quest.counters["Toll"] = 4

    assert recap_of(Play(), Silently(change)) == [
        "Ashrian suffers 3, 7/10, suffers 2 fatigue (now 2), is Poisoned",
        "Toll: 4 (was 0).",
    ]


def test_gold_gear_and_a_change_of_health_are_told():
    def loot(ctx):
        hero = ctx.game.find("Ashrian")
        ctx.game.campaign.gold += 25
        gear.add(ctx.game, "Leather Armor", hero)
        gear.equip(ctx.game, hero, "Leather Armor")

    def put_away(ctx):
        gear.put_away(ctx.game, ctx.game.find("Ashrian"), "Leather Armor")

    play = Play()
    assert recap_of(play, Silently(loot)) == [
        "The party’s gold: 25 (was 0).",
        "Ashrian gains Leather Armor, equips Leather Armor, has Health 11 (was 10)",
    ]
    assert recap_of(play, Silently(put_away)) == [
        "Ashrian puts away Leather Armor, has Health 10 (was 11)"
    ]


def test_an_item_that_changes_hands_is_told_once():
    play = Play()
    giver, taker = play.game.heroes[:2]
    gear.add(play.game, "Iron Shield", giver)
    told = play.submit(Command(Give("Iron Shield", taker.id), anyway=True))
    assert narration.summary(recap.gists(told)) == [
        f"{giver.name} gives Iron Shield to {taker.name}"
    ]
    lose = Silently(lambda ctx: ctx.game.campaign.items.clear())
    assert recap_of(play, lose) == [f"{taker.name} loses Iron Shield"]


def test_a_monster_that_falls_and_returns_in_one_move_is_told_twice():
    scene = Scene({"Grisban": ""}, monsters={"Zombie": "B1"}, Grisban="A1")
    name, spaces = scene["Zombie"].name, scene["Zombie"].spaces

    def fall_and_return(ctx):
        zombie = ctx.game.find(name)
        with ctx.caused_by("Lava"):
            zombie.damage, zombie.defeated, zombie.spaces = ctx.game.health_left(zombie), True, ()
        zombie.damage, zombie.defeated, zombie.spaces = 0, False, spaces

    [line] = recap_of(scene, Silently(fall_and_return))
    assert line == f"{name} suffers 3 from Lava, defeated, arrives at B1"


def test_an_attack_and_what_it_did_are_one_phrase_with_its_dice():
    scene = Scene({"Grisban": ""}, monsters={"Zombie": "B1"}, Grisban="A1")
    scene.dice.load("blue 3r2h", "yellow 2h", "gray 0")
    scene.attack("Zombie", "Grisban")
    told = scene.submit(Command(Resolve()), OLGA)
    [gist] = recap.gists(told)
    assert gist.text == "→ Grisban the Thirsty, 4 damage, 10/14"
    assert gist.dice == "🟦 ❤️❤️ r3 · 🟨 ❤️❤️ against ⬜ blank"
    # A reaction can put the wound in a later move than its attack.
    [wound] = recap.gists(event for event in told if isinstance(event, events.Change))
    assert wound.text == "suffers 4 from the attack, 10/14"


def test_a_figure_whose_fall_waits_for_a_card_is_told_to_have_no_health():
    scene = Scene({"Grisban": "Knight: Stalwart"}, monsters={"Zombie": "B1"}, Grisban="A1")
    scene["Grisban"].damage = 15
    scene.dice.load("blue 3r2h", "yellow 2h", "gray 0")
    scene.attack("Zombie", "Grisban")
    told = scene.submit(Command(Resolve()), OLGA)
    assert [gist.text for gist in recap.gists(told)] == ["→ Grisban the Thirsty, 4 damage, 0/16"]
    [wound] = recap.gists(event for event in told if isinstance(event, events.Change))
    assert wound.text.endswith(" from the attack, 0/16")


def test_damage_is_a_typed_event():
    told = Play().submit(Command(Damage("Ashrian", 3)))
    changes = [event for event in told if isinstance(event, events.Change)]
    assert changes == [events.Suffered("Ashrian", amount=3, damage=3, health=10)]


def test_who_has_won_is_told_after_its_cause_and_before_the_story():
    lines = cause, win, story = ["The bell falls silent.", "The heroes win.", "Dawn comes."]
    told = [events.Said(cause), events.Outcome(win), events.Said(story)]
    assert narration.narrate(told) == lines


def test_a_hero_who_stands_up_in_lava_is_told_to_fall_again():
    scene = Scene({"Grisban": "", "Syndrael": ""}, map=". L . .", Grisban="B1", Syndrael="A1")
    scene.do(Damage("Grisban", 20))
    scene.dice.load("red 2h", "red 2h")
    [line] = recap_of(scene, StandUp("Grisban"))
    assert line.endswith("4/14, is back up, suffers 4 from lava, knocked out, moves to C1")
