import pytest

from rules.quests import campaign_tree

RUNE = "The Shadow Rune"
ACT_ONE = ("A Fat Goblin", "Castle Daerion", "Death on the Wing")


def record(quests, hero_wins):
    return {name: "heroes" if n < hero_wins else "overlord" for n, name in enumerate(quests)}


def test_a_campaign_opens_with_its_own_introduction():
    assert campaign_tree.suggested({}, 1, "", RUNE) == ("First Blood",)
    assert campaign_tree.suggested({}, 1, "", "Friday nights") == ("Ruinous Whispers",)


def test_the_quests_played_say_which_campaign_it_is_whatever_its_name():
    winners = record(("First Blood", "A Fat Goblin", "Castle Daerion"), 1)
    left = ("The Cardinal's Plight", "The Masquerade Ball", "Death on the Wing")
    assert campaign_tree.suggested(winners, 1, "Serena", "Friday nights") == left


@pytest.mark.parametrize(
    ("wins", "interlude"), [(1, "The Overlord Revealed"), (2, "The Shadow Vault")]
)
def test_two_hero_wins_in_act_one_open_the_vault_and_the_introduction_is_not_one(wins, interlude):
    winners = {"First Blood": "heroes"} | record(ACT_ONE, wins)
    assert campaign_tree.suggested(winners, 1, "") == (interlude,)


def test_each_act_one_quest_opens_one_of_act_two_and_an_unplayed_one_is_lost():
    assert campaign_tree.suggested(record(ACT_ONE, 2), 2, "") == (
        "The Monster's Hoard",
        "The Dawnblade",
        "The Ritual of Shadows",
        "The Twin Idols",
        "The Wyrm Rises",
    )


@pytest.mark.parametrize(
    ("wins", "finale"), [(1, "The Man Who Would Be King"), (2, "Gryvorn Unleashed")]
)
def test_two_hero_wins_in_act_two_decide_the_finale_which_ends_the_campaign(wins, finale):
    winners = record(ACT_ONE, 3) | record(
        ("The Dawnblade", "The Twin Idols", "The Wyrm Turns"), wins
    )
    assert campaign_tree.suggested(winners, 2, "") == (finale,)
    assert campaign_tree.suggested(winners | {finale: "heroes"}, 2, "") == ()


def test_every_labyrinth_route_is_known_and_no_other_is_made_up():
    assert None not in map(campaign_tree.route, campaign_tree.CAMPAIGNS[campaign_tree.USUAL].names)
    assert campaign_tree.route("Through the Mist") == ("water", "road", "forest", "forest")
    assert campaign_tree.route("Ruinous Whispers") == campaign_tree.route("First Blood") == ()
    assert campaign_tree.route("A Fat Goblin") is campaign_tree.route("Our own quest") is None


@pytest.mark.parametrize("campaign", campaign_tree.CAMPAIGNS.values(), ids=campaign_tree.CAMPAIGNS)
def test_a_tree_refers_only_to_its_own_quests(campaign):
    named = {quest.branch for quest in campaign.quests if quest.branch}
    named.update(name for quest in campaign.quests if quest.wins for name in quest.wins.of)
    assert named
    assert named <= set(campaign.names)
