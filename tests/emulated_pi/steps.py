"""The release check's steps, which run as root on the emulated Pi: `steps.py [STEP...]`."""

import os
import platform
import re
import signal
import sys
import time
import traceback
from pathlib import Path

import pi
from pi import SERVICE, companion, run, until

FIRST_LIGHT = 22


def new_race(depth="reveal"):
    pi.post("/api/games", game="race", players=["Ann", "Bo"], options={"depth": depth})
    let_the_guard_pass()


def let_the_guard_pass():
    """A press is ignored for a moment after its question opens."""
    time.sleep(1)


def seats(field):
    return [seat[field] for seat in pi.state()["view"]["seats"]]


def install():
    pi.unpack()
    pi.fit_header(0)
    said = companion("install-service", "--user", "pi", "--keys", "--pods", as_root=True)
    pi.KEY.write_text(re.search(r"key=(\S+)", said)[1])
    assert "power saving" in said
    assert {"wifi.powersave=2", "autoconnect-retries-default=0"} <= set(run("NetworkManager", "--print-config").split())
    assert [pi.service(fact) for fact in ("ActiveState", "UnitFileState", "User")] == ["active", "enabled", "pi"]
    page = pi.fetch("/")
    assert "Race for the Galaxy" in page
    for path in re.findall(r'"([\w/]*/static/[^"]+)"', page):
        assert pi.fetch(path)
    return f"it serves on {platform.machine()}, with pages of {os.sysconf('SC_PAGE_SIZE') // 1024} kB"


def reveal_on_the_matrix(chip):
    run("systemctl", "stop", SERVICE)
    pi.fit_header(chip)
    run("systemctl", "start", SERVICE)
    new_race()
    until(lambda: pi.is_high(FIRST_LIGHT))
    pi.press(0, 3)
    until(lambda: seats("picked") == [True, False])
    assert seats("actions") == [[], []]
    pi.press(1, 7)
    until(lambda: seats("actions") == [["Develop"], ["Produce"]])
    held = {path.readlink().name for path in Path(f"/proc/{pi.service('MainPID')}/fd").iterdir() if path.exists()}
    assert {name for name in held if name.startswith("gpiochip")} == {f"gpiochip{chip}"}
    return f"a light shone, and Develop and Produce were revealed, on gpiochip{chip}"


def chip0():
    return reveal_on_the_matrix(0)


def chip15():
    return reveal_on_the_matrix(15)


def pod():
    new_race()
    with pi.pod() as press:
        press(2)  # its seat
        let_the_guard_pass()
        press(4)
        until(lambda: seats("picked") == [False, True])
        pi.press(0, 3)
        until(lambda: seats("actions") == [["Develop"], ["Settle"]])
    return "a pod took a seat, and its Settle was revealed"


def camera():
    # A source of 720 × 576, since the default one's 4K frames are slow to emulate.
    run("modprobe", "vivid", "node_types=0x1", "input_types=0x2", "num_inputs=1", "ccs_cap_mode=0")
    run("udevadm", "settle")
    said = companion("doctor", "--camera", "/dev/video0", "--data", "unused")
    found = re.search(r"ok +Camera +(The picture is 720 × 576.*)", said)
    assert found, said
    return found[1]


def photo():
    new_race("score")
    pi.fetch("/seats/0/photo", (pi.SHARE / "photo.jpg").read_bytes())
    tableau = next(prompt for prompt in pi.state()["prompts"] if (prompt["kind"], prompt["seat"]) == ("tableau", 0))
    pi.post("/api/answers", prompt=tableau["id"], choice="as-seen")
    assert {card["id"] for card in seats("tableau")[0]} == {"old-earth", "gem-world", "new-economy"}
    assert seats("score")[0]["total"] == 2 + 1 + 3
    return "three titles were read, and scored 6"


def watchdog():
    new_race()
    pi.press(0, 4)
    until(lambda: seats("picked") == [True, False])
    assert pi.service("NRestarts") == "0"
    before, hung = pi.state(), pi.service("MainPID")
    os.kill(int(hung), signal.SIGSTOP)
    until(lambda: time.sleep(2) or (pi.service("MainPID") != hung and pi.service("SubState") == "running"), 120)
    assert "Watchdog timeout" in run("journalctl", "--unit", SERVICE)
    after = pi.state()
    assert [after[field] for field in ("revision", "view")] == [before[field] for field in ("revision", "view")]
    until(lambda: pi.is_high(FIRST_LIGHT))
    let_the_guard_pass()
    pi.press(1, 3)
    until(lambda: seats("actions") == [["Settle"], ["Develop"]])
    return "it was restarted, and the pick from before the hang was revealed"


def remove():
    companion("install-service", "--remove", as_root=True)
    assert [pi.service(fact) for fact in ("LoadState", "ActiveState")] == ["not-found", "inactive"]
    assert not re.search("^(wifi.powersave|autoconnect-retries)", run("NetworkManager", "--print-config"), re.MULTILINE)
    pi.fit_header(None)
    assert "No GPIO chip" in companion("doctor", "--keys", expect=1)
    return "the service and its Wi-Fi settings are gone, and doctor names a missing header"


STEPS = {step.__name__: step for step in (install, chip0, chip15, pod, camera, photo, watchdog, remove)}


def passes(name):
    began = time.monotonic()
    try:
        outcome = STEPS[name]()
    except Exception:
        print(f"FAILED {name}\n{traceback.format_exc()}{run('journalctl', '--unit', SERVICE, '--lines', '20')}")
        return False
    print(f"ok     {name:<9}{time.monotonic() - began:4.0f} s  {outcome}")
    return True


def main(names):
    if names == ["shell"]:
        os.execvp("bash", ["bash"])
    if unknown := set(names) - set(STEPS):
        sys.exit(f"There is no step called {min(unknown)}; there are {', '.join(STEPS)}.")
    if ("install" in names or pi.service("LoadState") == "not-found") and not passes("install"):
        return
    # A step that fails does not keep the later ones from being tried.
    outcomes = [passes(name) for name in names if name != "install"]
    if all(outcomes):
        (pi.SHARE / "passed").touch()


if __name__ == "__main__":
    main(sys.argv[1:] or list(STEPS))
