"""The parts of the expansions' powers and cards that turn on a ruling, or on two of them meeting."""

import pytest

from tests.replay.cosmic import replay

COLOURS = ["red", "blue", "green", "yellow"]
RESOLVE, NO_DEAL = {"do": "resolve"}, {"do": "no_deal"}


def play(*steps, ships=None, hands=None, tokens=None, **aliens):
    """A list among the steps is several. The result is that of a worked scenario."""
    setup = {"players": COLOURS, "aliens": aliens, "ships": ships or {}, "hands": hands or {}, "tokens": tokens or {}}
    flat = [one for step in steps for one in (step if isinstance(step, list) else [step])]
    return replay({"setup": setup, "steps": flat})["expect"]


def fleet(colour, **places):
    """Four on each home planet, but for those that are named."""
    return {place: n for place, n in ({f"{colour}{i}": 4 for i in range(1, 6)} | places).items() if n}


def regroup(player="red"):
    return {"do": "regroup", "player": player}


def destiny(card="blue", **more):
    return {"do": "destiny", "card": card, **more}


def launch(planet="blue1", **ships):
    return {"do": "launch", "planet": planet, "from": ships}


def attack(n=2, planet="blue1", player="red", source=None):
    return [regroup(player), destiny(planet[:-1]), launch(planet, **{source or f"{player}1": n})]


def ally(player, side, host, **ships):
    return [
        {"do": "invite", "player": host, "players": [player]},
        {"do": "ally", "player": player, "side": side, "from": ships},
    ]


def reveal(offense, defense, /, **kickers):
    return {"do": "reveal", "offense": offense, "defense": defense, "kickers": kickers}


def fight(offense, defense, /, **kickers):
    return [reveal(offense, defense, **kickers), RESOLVE]


def power(player, **fields):
    return {"do": "power", "player": player, **{name.rstrip("_"): value for name, value in fields.items()}}


def artifact(player, card, **fields):
    return {"do": "artifact", "player": player, "card": card, **fields}


def lose(player, **ships):
    return {"do": "lose", "player": player, "from": ships}


def back(player, **ships):
    return {"do": "return", "player": player, "to": ships}


def settle(player, planet, **ships):
    return {"do": "settle", "player": player, "planet": planet, "from": ships}


def rewards(player, cards, **ships):
    return {"do": "rewards", "player": player, "cards": cards, "to": ships}


def hands_of(end):
    return list(end["hands"].values())


def totals_of(end):
    return end["totals"] and list(end["totals"].values())


# The reward cards.


def test_a_negative_kicker_turns_compensation_and_a_failed_deal_round():
    assert hands_of(play(attack(3), fight("negotiate", 8, offense=-1)))[:2] == [3, 10]
    steps = [attack(1), fight("negotiate", "negotiate", offense=-1), NO_DEAL, lose("red", gate=1, red2=2)]
    end = play(*steps, back("blue", blue2=3), ships={"blue": fleet("blue", blue5=0, warp=4)})
    assert end["ships"]["blue"] == fleet("blue", blue2=7, blue5=0, warp=1)


def test_a_crooked_deals_card_comes_after_the_multiplying_and_needs_a_lost_ship():
    assert hands_of(play(attack(1), fight("crooked-deal", 8, offense=0), red="macron"))[:2] == [7, 6]
    assert hands_of(play(attack(1), fight("crooked-deal", 8), back("red", red1=1), red="zombie"))[:2] == [7, 7]


def test_a_morph_copies_without_the_kicker_and_takes_its_own():
    assert totals_of(play(attack(), fight(6, "morph", offense=3, defense=2))) == [20, 16]


def test_no_power_takes_the_ships_that_a_retreat_saves():
    assert play(attack(), fight(8, "retreat"), red="void")["ships"]["blue"] == fleet("blue")


@pytest.mark.parametrize("other", ["morph", "retreat", {"intimidate": 19}])
def test_an_intimidate_against_anything_but_an_attack_leads_to_a_deal(other):
    assert play(attack(), fight({"intimidate": 39}, other), NO_DEAL)["outcome"] == "failed_deal"


def test_a_variable_attack_without_a_warning_has_its_first_value():
    assert totals_of(play(attack(), fight({"variable": [3, 30]}, 4))) == [5, 8]


# Cosmic Incursion.


def test_the_bully_as_defense_sends_the_gates_ships_home():
    end = play(attack(2), reveal(4, 20), power("blue", from_={"red2": 2}), RESOLVE, back("red", red3=2), blue="bully")
    assert end["ships"]["red"] == fleet("red", red1=2, red2=2, red3=6, warp=2)


def test_the_chronos_gives_back_an_artifact_and_lets_a_power_be_called_again():
    steps = [attack(), power("blue"), reveal(4, 10), artifact("green", "emotion-control"), power("red")]
    end = play(*steps, fight(10, 6), red="chronos", blue="mirror")
    assert (totals_of(end), hands_of(end)) == ([12, 10], [7, 7, 8, 8])


def test_the_deuces_second_card_may_be_a_morph_and_is_safe_from_compensation():
    assert totals_of(play(attack(), power("red", card="morph"), fight(4, 10), red="deuce")) == [16, 14]
    end = play(attack(), power("red", card=6), fight(4, "negotiate"), red="deuce", hands={"red": 3})
    assert hands_of(end)[:2] == [1, 8]


def test_the_fungus_captures_the_cudgels_extra_ships_and_even_the_zombies():
    steps = [attack(1), ally("green", "offense", "red", green1=1), fight(20, 4), lose("blue", blue2=1)]
    end = play(*steps, red="cudgel", blue="zombie", green="fungus")
    assert end["ships"]["blue"] == fleet("blue", blue1=0, blue2=3, held=5)


def test_a_stack_that_reaches_the_warp_frees_its_ships_there():
    steps = [attack(1), fight(20, 4), attack(1, "green1", source="blue1"), fight(0, 20), back("blue", blue2=4)]
    end = play(*steps, red="fungus", blue="zombie")
    assert (end["ships"]["blue"], end["ships"]["red"]["warp"]) == (fleet("blue", blue1=0, blue2=8), 1)


def test_the_guerrilla_acts_before_the_cudgel_counts():
    end = play(attack(4), fight(20, 4), lose("blue", blue2=1), red="cudgel", blue="guerrilla")
    assert (end["ships"]["red"]["blue1"], end["ships"]["blue"]["warp"]) == (1, 5)


def test_the_leviathans_planet_is_still_a_home_colony_on_the_gate():
    steps = [regroup(), back("red", red2=1), destiny(), power("red", planet="red1"), launch(), reveal(0, 4)]
    assert play(*steps, red="leviathan", ships={"red": fleet("red", red4=0, red5=0, warp=8)})["powers_active"] == [
        "red"
    ]


def test_the_merchants_hired_cards_are_lost_with_its_ships():
    assert hands_of(play(attack(1), power("red", cards=3), fight(0, 20), red="merchant"))[0] == 4


def test_the_plant_borrows_a_power_with_its_tokens():
    ships = {"red": fleet("red", red5=3, green5=1)}
    again = [attack(1, "green1", "blue"), fight(0, 0)]
    steps = [attack(), power("red", target="green"), reveal(4, 8), RESOLVE]
    setup = {"red": "plant", "green": "warrior", "ships": ships, "tokens": {"green": 5}}
    assert totals_of(play(*steps, **setup)) == [11, 12]
    assert totals_of(play(*steps, *again, **setup)) == [1, 11]


def test_the_others_may_refuse_the_sniveler_a_colony_and_give_up_their_own():
    ships = {colour: fleet(colour, **{f"{colour}5": 2, "red5": 2}) for colour in COLOURS[1:]}
    homes = [back(colour, **{f"{colour}5": 2}) for colour in COLOURS[1:]]
    end = play(attack(), power("red", about="colonies", granted=False), homes, fight(0, 8), red="sniveler", ships=ships)
    assert list(end["colonies"].values()) == [0, 0, 0, 0]
    granted = [attack(), power("red", about="colonies", granted=True), settle("red", "green2", red2=4), fight(0, 8)]
    assert play(*granted, red="sniveler", ships=ships)["colonies"]["red"] == 1


# Cosmic Conflict.


def test_the_changeling_cannot_take_a_power_that_cannot_be_taken():
    assert play(regroup(), destiny(), power("red", choice="swap"), red="changeling", blue="horde") == {
        "illegal_step": 2
    }


def test_in_a_deal_with_the_filth_the_giver_clears_the_planet():
    deal = {"do": "deal", "colonies": {"red": {"planet": "blue1", "from": {"gate": 2}}}}
    end = play(attack(), fight("negotiate", "negotiate"), deal, back("blue", blue2=4), blue="filth")
    assert (end["ships"]["blue"], end["colonies"]["red"]) == (fleet("blue", blue1=0, blue2=8), 1)


def test_a_zapped_filth_shares_its_planet_until_the_next_encounter_opens():
    steps = [attack(), reveal(8, "retreat"), artifact("red", "cosmic-zap", target="blue"), RESOLVE]
    assert play(*steps, blue="filth")["colonies"]["red"] == 1
    assert play(*steps, regroup(), back("red", red1=2), blue="filth")["colonies"]["red"] == 0


def test_the_glutton_takes_two_more_of_each_kind_of_reward():
    steps = [attack(1), ally("green", "defense", "blue", green1=2), fight(0, 8), back("green", green1=2)]
    steps += [rewards("green", 1, green2=1), back("green", green3=2)]
    end = play(*steps, green="glutton", ships={"green": fleet("green", green5=0, warp=4)})
    assert (end["hands"]["green"], end["ships"]["green"]["warp"]) == (11, 1)


def test_an_invasion_earns_no_second_encounter_and_is_redrawn_without_the_power():
    steps = [regroup(), destiny("invasion"), launch("red1", green1=2), fight(20, 0)]
    assert play(*steps, regroup("green"), green="invader") == {"illegal_step": 5}
    weak = {"green": fleet("green", green3=0, green4=0, green5=0, warp=12)}
    assert play(*steps, green="invader", ships=weak) == {"illegal_step": 1}
    assert play(regroup(), destiny("invasion", redraw=True), destiny(), green="invader", ships=weak)["outcome"] is None


def test_the_lunatic_lands_on_the_planet_that_it_has_just_lost():
    join = {"do": "ally", "player": "blue", "side": "offense", "from": {"blue2": 3}}
    end = play(attack(), join, fight(8, 8), blue="lunatic")
    assert (totals_of(end), end["ships"]["blue"]) == ([13, 12], fleet("blue", blue1=3, blue2=1, warp=4))


def test_the_mimic_matches_the_new_hand_that_the_defense_draws():
    end = play(attack(), {"do": "new_hand", "player": "blue"}, fight(8, 4), red="mimic", hands={"red": 5, "blue": 2})
    assert hands_of(end)[:2] == [7, 7]


def test_a_wrong_prophet_loses_two_ships():
    end = play(attack(), power("green", side="defense"), fight(20, 0), lose("green", green1=2), green="prophet")
    assert end["ships"]["green"]["warp"] == 2


def test_the_relics_own_new_hand_empties_its_warp():
    ships = {"red": fleet("red", red5=1, warp=3)}
    assert play({"do": "new_hand", "player": "red"}, back("red", red5=3), red="relic", ships=ships)["ships"][
        "red"
    ] == fleet("red")


@pytest.mark.parametrize(("player", "outcome"), [("red", "offense_wins"), ("green", "failed_deal")])
def test_emotion_control_and_the_warhawk_go_by_the_timing_order(player, outcome):
    ships = {"blue": fleet("blue", blue1=1, blue2=7)}
    steps = [attack(), reveal(8, 20), artifact(player, "emotion-control"), RESOLVE]
    assert play(*steps, *[NO_DEAL] * (outcome == "failed_deal"), blue="warhawk", ships=ships)["outcome"] == outcome


# Cosmic Alliance.


def test_the_crystal_multiplies_a_kicked_attack_by_the_value_before_the_kicker():
    assert totals_of(play(attack(), reveal(4, 8, offense=2), power("red", target="red"), RESOLVE, red="crystal")) == [
        34,
        12,
    ]


def test_a_horde_token_is_discarded_and_earns_no_compensation():
    steps = [
        regroup("red"),
        back("red", red1=1),
        power("red", to={"red1": 1}),
        destiny(),
        launch(red1=3),
        fight("negotiate", 8),
    ]
    end = play(*steps, red="horde", ships={"red": fleet("red", red1=1, warp=3)})
    assert (end["ships"]["red"], end["hands"]["red"]) == (fleet("red", red1=0, warp=4), 9)


def test_the_lightning_stops_a_second_encounter_with_the_token_that_it_brings():
    steps = [attack(), fight(20, 0), regroup(), power("green", choice="stop")]
    assert play(*steps, green="lightning", tokens={"green": 1})["outcome"] == "called_off"
    assert play(*steps, green="lightning") == {"illegal_step": 6}


def test_after_the_lightnings_encounter_the_offense_may_still_have_its_second():
    extra = [power("green", choice="encounter"), attack(1, "yellow1", "green"), fight(0, 8)]
    end = play(attack(), fight(20, 0), *extra, attack(1, "blue2"), fight(20, 0), green="lightning", tokens={"green": 3})
    assert end["colonies"]["red"] == 2


def test_a_pygmys_planet_takes_no_fifth_ship_and_its_power_no_zap():
    ships = {"blue": {f"blue{n}": 2 for n in range(3, 10)} | {"blue1": 4, "blue2": 1, "warp": 1}}
    opening = [attack(), fight(0, 8), regroup("blue")]
    assert play(*opening, back("blue", blue1=1), blue="pygmy", ships=ships) == {"illegal_step": 6}
    assert play(regroup(), artifact("red", "cosmic-zap", target="blue"), blue="pygmy") == {"illegal_step": 1}


@pytest.mark.parametrize("joining", [[{"do": "ally", "player": "green", "side": "offense", "from": {"green1": 3}}], []])
def test_whom_the_remote_switches_on_has_to_join_with_four_ships(joining):
    ships = {"green": fleet("green", green5=3, held=1)}
    end = play(attack(), power("red", targets=["green"]), joining, fight(8, 8), red="remote", ships=ships)
    assert end == {"illegal_step": 4}


def test_the_void_removes_the_ships_that_the_skeptic_doubles():
    steps = [attack(2), power("red", agreed=False), fight("negotiate", 8), lose("red", red2=2)]
    end = play(*steps, red="skeptic", blue="void")
    assert (end["ships"]["red"]["removed"], end["hands"]["red"]) == (4, 7)


def test_the_skeptic_doubles_a_failed_deal_before_a_crooked_deal_counts():
    steps = [attack(1), power("red", agreed=False), fight("crooked-deal", "negotiate"), NO_DEAL]
    end = play(*steps, lose("red", gate=1, red2=4), lose("blue", blue2=4, blue3=3), red="skeptic")
    assert [end["ships"][colour]["warp"] for colour in ("red", "blue")] == [5, 7]


def test_the_sting_halves_any_loss_and_its_victim_draws_what_its_hand_lacks():
    steps = [attack(1), fight("negotiate", "negotiate"), NO_DEAL, power("blue", target="green", cards=1)]
    steps += [lose("blue", blue2=3), back("blue", blue2=1), lose("green", green1=1)]
    end = play(*steps, blue="sting", hands={"blue": 1})
    assert (end["ships"]["blue"]["warp"], hands_of(end)) == (2, [7, 0, 9, 8])


def test_with_the_schizoid_colonies_win_only_by_a_zap():
    ships = {"red": fleet("red", red5=0, green1=1, green2=1, green3=1, green4=1)}
    steps = [attack(), fight(20, 0)]
    assert play(*steps, yellow="schizoid", ships=ships)["winners"] == []
    assert play(*steps, artifact("red", "cosmic-zap", target="yellow"), yellow="schizoid", ships=ships)["winners"] == [
        "red"
    ]


# The later boxes.


def test_a_sloth_that_sends_no_ship_is_no_ally():
    steps = [attack(), ally("green", "offense", "red")]
    assert totals_of(play(*steps, power("green", from_={"green1": 4}), fight(8, 8), green="sloth")) == [14, 12]
    assert play(*steps, power("green", from_={}), fight(20, 8), green="sloth")["colonies"]["green"] == 0


def test_whoever_attacks_the_tyrant_discards_for_each_ship_that_it_holds():
    assert hands_of(play(attack(), fight(20, 0), blue="tyrant", ships={"red": fleet("red", red5=2, held=2)}))[0] == 5


def test_the_cards_that_the_laser_picks_cannot_be_taken_as_compensation():
    assert hands_of(play(attack(4), fight("negotiate", 20), red="laser", hands={"blue": 6}))[:2] == [8, 4]


def test_a_fleeing_defense_leaves_its_planet_and_is_rewarded():
    end = play(attack(3), power("blue"), RESOLVE, back("blue", blue2=4), rewards("blue", 3), blue="coward")
    assert (end["ships"]["blue"], end["hands"]["blue"]) == (fleet("blue", blue1=0, blue2=8), 10)


def test_the_maven_can_call_for_a_deal_and_the_clone_finds_no_card_to_keep():
    assert play(attack(), power("green", card="negotiate"), RESOLVE, NO_DEAL, green="maven")["outcome"] == "failed_deal"
    assert play(attack(), power("green", card=6), RESOLVE, power("red"), red="clone", green="maven") == {
        "illegal_step": 5
    }


def test_the_phantoms_ships_leave_its_sheet_with_its_power():
    ships = {"blue": {"blue1": 4, "blue2": 4, "blue3": 4, "held": 3, "warp": 5}}
    end = play(attack(), fight(20, 0), back("blue", blue2=3), blue="phantom", ships=ships)
    assert end["ships"]["blue"] == {"blue2": 7, "blue3": 4, "warp": 9}


# Where the official FAQ differs from the rulebook's plain reading.


def test_resettling_counts_as_a_win():
    steps = [regroup(), back("red", red1=1), destiny("red", resettle=True), launch("red5", red1=1)]
    steps += [regroup(), back("red", red1=1), destiny(), launch(red1=1), fight(4, 4)]
    assert totals_of(play(*steps, red="warrior", ships={"red": fleet("red", red5=0, warp=4)})) == [6, 8]


def test_a_zapped_reserve_keeps_its_card():
    steps = [
        attack(),
        reveal(4, 4),
        power("red", side="offense", value=6),
        artifact("blue", "cosmic-zap", target="red"),
    ]
    assert hands_of(play(*steps, RESOLVE, red="reserve"))[:2] == [7, 6]


@pytest.mark.parametrize(
    ("aliens", "cards"), [(("pacifist", "human"), ("negotiate", 8)), (("human", "pacifist"), (8, "negotiate"))]
)
def test_of_the_pacifist_and_a_zapped_human_the_first_to_act_wins(aliens, cards):
    zap = artifact("green", "cosmic-zap", target=COLOURS[aliens.index("human")])
    assert play(attack(), reveal(*cards), zap, RESOLVE, red=aliens[0], blue=aliens[1])["outcome"] == "offense_wins"


def test_the_warpish_counts_ships_lost_in_the_reveal_only_if_they_arrive_before_it_acts():
    first = [attack(), reveal(8, 8), power("blue", lied=True), lose("blue", blue2=4), RESOLVE]
    assert totals_of(play(*first, red="warpish", blue="gambler")) == [10, 12]
    second = [attack(), reveal(8, 8), power("red", lied=True), lose("red", red2=2), RESOLVE]
    assert totals_of(play(*second, red="gambler", blue="warpish")) == [10, 14]


def test_an_allied_observer_is_spared_what_it_owes_the_grudge():
    steps = [
        attack(),
        {"do": "invite", "player": "red", "players": ["green"]},
        ally("green", "defense", "blue", green1=1),
    ]
    steps += [fight(20, 0), lose("green", green2=1), back("green", green1=1, green2=1)]
    assert play(*steps, red="grudge", green="observer")["ships"]["green"] == fleet("green")


def test_the_zombie_frees_only_the_other_partys_ships():
    deal = {"do": "deal", "gives": {"red": 1}, "frees": {"green": 1}}
    ships = {"green": fleet("green", green5=3, warp=1)}
    assert play(attack(), fight("negotiate", "negotiate"), deal, blue="zombie", ships=ships) == {"illegal_step": 5}


def test_a_zap_takes_back_the_artifact_that_the_vulch_has_just_collected():
    steps = [regroup(), artifact("red", "mobius-tubes"), artifact("blue", "cosmic-zap", target="green")]
    assert hands_of(play(*steps[:2], green="vulch"))[2] == 9
    assert hands_of(play(*steps, green="vulch")) == [7, 7, 8, 8]


# Powers that meet another power, a zap or a rare card.


@pytest.mark.parametrize(
    ("alien", "ally_steps", "fields", "left"),
    [
        ("daredevil", [reveal(8, 20)], {"value": 4}, 7),
        ("crystal", [reveal(8, 20)], {"target": "green"}, 7),
        ("porcupine", [reveal(8, 20)], {"value": 3}, 5),
        ("cavalry", [], {"card": 30}, 7),
    ],
)
def test_the_card_that_a_zapped_power_played_stays_spent(alien, ally_steps, fields, left):
    steps = [attack(), ally("green", "offense", "red", green1=1), ally_steps, power("green", **fields)]
    steps += [artifact("yellow", "cosmic-zap", target="green"), RESOLVE if ally_steps else fight(8, 20)]
    end = play(*steps, green=alien)
    assert (totals_of(end), end["hands"]["green"]) == ([11, 24], left)


def test_a_zapped_maven_has_spent_its_card_and_the_encounter_goes_on():
    steps = [attack(), power("green", card=4), artifact("yellow", "cosmic-zap", target="green"), fight(8, 20)]
    end = play(*steps, green="maven")
    assert (end["outcome"], hands_of(end)) == ("defense_wins", [7, 7, 7, 7])


def test_nobody_draws_for_a_zapped_animal():
    drawing = power("red", players=["red"])
    steps = [attack(), fight(20, 4), drawing, artifact("yellow", "cosmic-zap", target="red"), drawing]
    assert play(*steps, red="animal") == {"illegal_step": 7}


def test_the_mimic_matches_the_hand_that_the_generals_draw_leaves():
    steps = [attack(), ally("green", "offense", "red", green1=1), power("red", players=["red"]), fight(4, 20)]
    assert hands_of(play(*steps, red="general", blue="mimic"))[:2] == [8, 8]


def test_the_mimic_matches_after_a_philanthropists_gift_but_not_after_a_merchants_hire():
    steps = [attack(), ally("green", "offense", "red", green1=1), power("green", target="red"), fight(4, 20)]
    assert hands_of(play(*steps, green="philanthropist", blue="mimic"))[:2] == [8, 8]
    assert hands_of(play(attack(), power("red", cards=3), fight(20, 4), red="merchant", blue="mimic"))[:2] == [7, 7]


def test_the_vox_judges_a_card_after_the_mirror_and_before_its_kicker():
    steps = [attack(), ally("green", "offense", "red", green1=1), power("blue"), reveal(30, 4, offense=2)]
    aliens = {"green": "vox", "blue": "mirror"}
    assert totals_of(play(*steps, power("green", side="offense"), RESOLVE, **aliens)) == [25, 44]
    assert play(*steps, power("green", side="defense"), **aliens) == {"illegal_step": 7}


def test_the_sloth_resettles_with_ships():
    steps = [regroup(), destiny("red", resettle=True), launch("red5", red1=2)]
    end = play(*steps, red="sloth", ships={"red": fleet("red", red1=8, red5=0)})
    assert end["ships"]["red"] == fleet("red", red1=6, red5=2)


def test_the_disease_spreads_when_the_offense_draws_its_own_colour_and_resettles():
    ships = {"red": fleet("red", red1=8, red5=0), "green": fleet("green", green1=1, red2=3)}
    steps = [regroup(), destiny("red", resettle=True), power("green", planet="red3", from_={"red2": 1})]
    assert play(*steps, launch("red5", red1=1), green="disease", ships=ships)["colonies"]["green"] == 2


def test_an_invasion_card_may_bear_a_hazard_warning():
    steps = [regroup(), destiny("invasion", hazard=True), launch("red1", green1=1), fight({"variable": [2, 20]}, 4)]
    assert totals_of(play(*steps, green="invader")) == [21, 8]


def test_the_mimic_matches_no_hand_when_the_trickster_skips_planning():
    for hand in (5, 11):
        steps = [attack(), power("red", wins=True), RESOLVE]
        assert hands_of(play(*steps, red="trickster", blue="mimic", hands={"blue": hand}))[:2] == [8, hand]


def test_the_mimic_matches_again_after_the_chronos_has_set_its_card_aside():
    end = play(attack(), reveal(4, 10), power("red"), fight(20, 4), red="chronos", blue="mimic", hands={"blue": 5})
    assert hands_of(end)[:2] == [7, 8]


def test_the_mimic_matches_the_hand_that_the_tyrant_has_thinned_too():
    end = play(attack(), fight(20, 0), red="mimic", blue="tyrant", ships={"red": fleet("red", red5=2, held=2)})
    assert hands_of(end)[:2] == [7, 7]


def test_a_sloths_token_is_an_ally_for_the_general():
    steps = [attack(), ally("green", "offense", "red"), power("red", players=["red", "green"])]
    end = play(*steps, power("green", from_={"green1": 1}), fight(20, 4), red="general", green="sloth")
    assert hands_of(end) == [8, 7, 9, 8]


def test_the_magnet_moves_a_sloths_token_and_its_ships_follow():
    steps = [attack(), ally("green", "offense", "red"), power("blue", target="green")]
    end = play(*steps, power("green", from_={"green1": 3}), fight(20, 4), blue="magnet", green="sloth")
    assert totals_of(end) == [22, 11]


@pytest.mark.parametrize(
    "sent_away", [power("blue", target="green", choice="leave"), artifact("blue", "force-field", targets=["green"])]
)
def test_a_sloth_whose_token_is_sent_away_brings_no_ships(sent_away):
    steps, aliens = [attack(), ally("green", "offense", "red"), sent_away], {"blue": "brute", "green": "sloth"}
    assert totals_of(play(*steps, fight(20, 4), **aliens)) == [22, 8]
    assert play(*steps, power("green", from_={"green1": 1}), **aliens) == {"illegal_step": 6}


def test_what_came_before_planning_stands_when_the_chronos_goes_back():
    snubbed = [attack(), {"do": "invite", "player": "blue", "players": ["green"]}, reveal(4, 10), power("red")]
    end = play(*snubbed, fight(20, 4), lose("green", green1=4), red="chronos", blue="grudge")
    assert end["ships"]["green"]["warp"] == 4
    drawing = power("blue", players=["blue"])
    steps = [attack(), ally("green", "defense", "blue", green1=1), drawing, reveal(4, 10), power("red"), drawing]
    assert play(*steps, red="chronos", blue="general") == {"illegal_step": 8}


@pytest.mark.parametrize("alien", ["miser", "cyborg"])
def test_the_chronos_sends_no_card_from_a_sheet_into_a_hand(alien):
    steps = [attack(), reveal(4, 10), power("blue")]
    steps += [{"do": "reinforce", "player": "blue", "side": "defense", "value": 2}, power("red")]
    assert hands_of(play(*steps, fight(20, 4), red="chronos", blue=alien))[:2] == [7, 7]


def test_the_chronos_takes_an_artifact_from_the_vulch_but_leaves_a_force_field_played():
    steps = [attack(), ally("green", "offense", "red", green1=1), artifact("blue", "force-field", targets=["green"])]
    steps += [back("green", green1=1), reveal(4, 10), artifact("green", "emotion-control"), power("red")]
    assert hands_of(play(*steps, fight(20, 4), red="chronos", yellow="vulch")) == [7, 6, 8, 9]


def test_the_deuces_retreat_is_a_negotiate_unless_it_meets_an_attack():
    steps = [attack(), power("red", card="retreat")]
    assert totals_of(play(*steps, fight(10, 4), red="deuce")) == [12, 8]
    failed = [NO_DEAL, lose("red", gate=2, red2=1), lose("blue", blue2=3)]
    assert play(*steps, fight(10, "negotiate"), *failed, red="deuce")["outcome"] == "failed_deal"


def test_filch_cannot_take_the_card_that_joins_the_industrialists_stack():
    assert play(attack(), fight(4, 20), power("blue"), red="industrialist", blue="filch") == {"illegal_step": 5}


def test_the_chosen_may_find_a_reward_card():
    end = play(attack(), reveal(4, 10), power("red", add={"variable": [12, 21]}), RESOLVE, red="chosen")
    assert totals_of(end) == [18, 14]


def test_a_scenario_may_put_any_value_on_a_card():
    steps = [attack(), ally("green", "defense", "blue", green1=1)]
    boost = {"do": "reinforce", "player": "red", "side": "offense", "value": 25}
    shown = reveal({"variable": [7, 17]}, {"intimidate": 11, "of": "green"}, offense=5, defense=-2)
    assert totals_of(play(*steps, shown, boost, RESOLVE)) == [62, -17]
    assert totals_of(play(attack(), fight(60, -30))) == [62, -26]


# Set-ups.


def test_the_hordes_ships_beyond_twenty_are_tokens_and_do_not_reach_the_warp():
    end = play(attack(), fight(20, 4), blue="horde", ships={"blue": fleet("blue", blue1=6)})
    assert end["ships"]["blue"] == fleet("blue", blue1=0, warp=4)


def test_held_ships_with_no_alien_to_hold_them_stay_held_and_count_for_the_sadist():
    short = {colour: fleet(colour, **{f"{colour}1": 0, f"{colour}2": 0}, held=5, removed=3) for colour in COLOURS[1:]}
    end = play(regroup(), red="sadist", ships=short)
    assert (end["winners"], end["ships"]["blue"]) == (["red"], short["blue"])


def test_the_industrialists_stack_may_add_up_to_less_than_nothing():
    assert totals_of(play(attack(), fight(20, 4), red="industrialist", tokens={"red": -7})) == [15, 8]


def test_a_player_cannot_use_the_power_that_the_plant_has_taken():
    steps, ships = [attack(), power("red", target="blue")], {"red": fleet("red", red5=3, blue5=1)}
    assert play(*steps, power("blue"), ships=ships, red="plant", blue="mirror") == {"illegal_step": 4}
    result = play(*steps, power("red"), fight(4, 10), ships=ships, red="plant", blue="mirror")
    assert result["totals"] == {"offense": 42, "defense": 5}


def test_the_regroup_ship_may_be_listed_before_what_another_player_owes():
    ships = {"red": fleet("red", red1=3, warp=1), "green": fleet("green", green1=2, blue5=2)}
    ships["blue"] = fleet("blue", blue5=0, warp=4)
    result = play(regroup(), back("red", red1=1), back("green", green1=2), ships=ships, green="locust")
    assert (result["ships"]["red"], result["ships"]["green"]) == (fleet("red"), fleet("green"))


def test_a_force_field_sends_home_the_lunatics_ships_on_the_other_side_and_no_others():
    joins = {"do": "ally", "player": "red", "side": "defense", "from": {"red2": 3}}
    field = artifact("green", "force-field", targets=["red"])
    result = play(attack(), joins, field, back("red", red2=3), fight(10, 4), red="lunatic")
    assert (result["totals"], result["ships"]["red"]) == ({"offense": 12, "defense": 8}, fleet("red", red1=2, blue1=2))


@pytest.mark.parametrize(
    ("red", "blue", "steps", "left"),
    [
        ("trader", "mimic", [power("red")], [2, 2]),
        ("mimic", "trader", [power("blue")], [2, 2]),
        ("kamikaze", "mimic", [power("red", ships=1), lose("red", red2=1)], [9, 9]),
    ],
)
def test_the_mimic_matches_hands_in_its_place_in_the_timing_order(red, blue, steps, left):
    hands = play(attack(), steps, fight(10, 4), hands={"blue": 3}, red=red, blue=blue)["hands"]
    assert [hands["red"], hands["blue"]] == left


def test_the_amoeba_cannot_pull_ships_off_a_planet_that_it_shares_with_the_gorgon():
    ships = {"green": fleet("green", green1=3, blue1=1)}
    assert play(attack(), power("blue", withdraw=2), ships=ships, blue="amoeba", green="gorgon") == {"illegal_step": 3}


def test_a_reincarnator_that_becomes_the_coward_has_still_lost():
    result = play(attack(), fight(4, 10), power("red", alien="coward"), regroup(), red="reincarnator")
    assert result == {"illegal_step": 6}


def test_a_zap_on_the_lasers_win_gives_back_the_cards_that_it_picked():
    zap = artifact("green", "cosmic-zap", target="red")
    assert play(attack(), power("red"), zap, fight(4, 10), hands={"blue": 3}, red="laser")["hands"]["blue"] == 2


def test_a_card_that_belongs_face_down_comes_too_late_after_the_reveal():
    joins = ally("green", "offense", "red", green1=1)
    assert play(attack(), joins, reveal(4, 10), power("green", card=10), green="cavalry") == {"illegal_step": 6}
