from hardware.pod_twin import SimulatedPod

DEVELOP, SETTLE, OK_KEY = 2, 3, 7


def test_a_pod_takes_a_seat_by_a_press_that_picks_nothing(bench):
    bench.race()
    pod = bench.plug_in("a1")
    assert "New pod: press your number" in bench.request("/").text
    bench.squeeze(pod, SETTLE)
    assert "from 1 to 2" in bench.notices()
    bench.squeeze(pod, 1, seconds=1.2)
    assert bench.notices().endswith("Bo now has a pod.")
    assert bench.picks() == [None, None]
    assert "New pod" not in bench.request("/").text
    bench.squeeze(pod, SETTLE)
    assert bench.picks() == [None, "settle"]


def test_a_doubled_press_of_the_seats_number_is_no_pick(bench):
    bench.race()
    pod = bench.plug_in("a1")
    bench.squeeze(pod, 1)
    bench.squeeze(pod, 1)
    assert (bench.buttons.pods.seat("a1"), bench.picks()) == (1, [None, None])


def test_a_pod_keeps_its_seat_across_replugging_and_a_restart(bench):
    bench.race()
    pod = bench.plug_in("a1", seat=1)
    pod.unplug()
    bench.run(0.05)
    assert bench.problem("pods").startswith("Bo’s pod is unplugged")
    pod.pico = pod.pico._replace(device="/dev/another")
    pod.plug_in()
    bench.run(1.1)
    assert bench.problem("pods") is None
    bench.restart()
    bench.run(1)
    bench.squeeze(pod, DEVELOP)
    assert bench.picks() == [None, "develop"]


def test_a_seat_is_taken_only_from_a_pod_that_has_gone_or_been_freed(bench):
    bench.race()
    old, new = bench.plug_in("a1", seat=0), bench.plug_in("b2", seat=0)
    assert "Ann already has a pod" in bench.notices()
    old.unplug()
    bench.squeeze(new, 0)
    assert (bench.buttons.pods.seat("a1"), bench.buttons.pods.seat("b2"), bench.problem("pods")) == (None, 0, None)
    bench.request("/devices/free-pod", {"pod": "b2"})
    bench.squeeze(new, 1)
    assert bench.table.snapshot.preferences["pods"] == {"b2": 1}


def test_a_seat_that_a_smaller_game_lacks_is_kept_for_a_larger_one(bench):
    bench.plug_in("a1", seat=2)
    bench.new_game()
    assert bench.buttons.unseated_pods() == 1
    bench.new_game(("Ann", "Bo", "Cy"))
    assert bench.buttons.pods.seat("a1") == 2


def test_an_old_press_never_answers_a_newer_prompt(bench):
    bench.race()
    pod = bench.plug_in("a1", seat=0)
    pod.cable = lambda data: b""
    bench.squeeze(pod, SETTLE)
    bench.answer("action", "develop", "develop")
    bench.run(1)
    pod.cable = bytes
    bench.run(0.2)
    assert bench.picks() == [None, None]
    assert "Ann’s key was pressed before this question came up" in bench.notices()


def test_a_pods_light_and_ok_key(bench):
    bench.race()
    pod = bench.plug_in("a1", seat=0)
    bench.squeeze(pod, DEVELOP)
    bench.run(0.4)
    assert all(bench.run(0.1) or pod.firmware.light for _ in range(11))
    bench.answer("action", None, "develop")
    bench.run(0.8)
    bench.squeeze(pod, OK_KEY)
    bench.run(0.4)
    assert not bench.prompt("develop", 0)
    assert not any(bench.run(0.1) or pod.firmware.light for _ in range(11))


def test_a_key_stuck_since_plugging_in_takes_no_seat_and_is_named(bench):
    bench.pods.append(pod := SimulatedPod("a1"))
    pod.held = {1}
    bench.run(12)
    assert bench.buttons.pods.seat("a1") is None
    assert "stuck down: key 2" in bench.problem("pods")


def test_an_ok_that_was_held_by_accident_changes_no_later_pick(bench):
    bench.race(expansions=True, sets=["brink_of_war"])
    bench.correct(kind="prestige", seat=0, value=1)
    pod = bench.plug_in("a1", seat=0)
    for _ in range(2):
        bench.squeeze(pod, OK_KEY, seconds=1.2)
        bench.run(11)
    assert bench.picks() == [None, None]
    bench.squeeze(pod, SETTLE)
    assert bench.table.snapshot.running_game.state.picks[0].id == "settle"


def test_holding_ok_does_nothing_once_the_prestige_card_is_spent(bench):
    bench.race(expansions=True, sets=["brink_of_war"])
    bench.correct(kind="prestige-card", seat=0, spent=True)
    pod = bench.plug_in("a1", seat=0)
    bench.squeeze(pod, OK_KEY, seconds=1.2)
    bench.squeeze(pod, SETTLE)
    assert bench.picks() == ["settle", None]
