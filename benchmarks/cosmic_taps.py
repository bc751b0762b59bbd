"""Taps in Chromium for an encounter with one ally on each side: `python -m benchmarks.cosmic_taps [--encounters N]`.

Each is a new five-player game. In Full everyone has four ships in the warp, so there is a regroup and rewards have to
be chosen. It is counted on the tablet, until the next encounter has begun. Offense and defense win by turns.
"""

from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

import click

from tests.chromium import launched
from tests.web.cosmic_verbs import Finger, Game
from tests.web.stopped_clock import StoppedServer
from tests.web.waiting import PROBE

SEATS = 5


def planets_offered(game, kind, seat):
    options = next((prompt["options"] for prompt in game.prompts(kind) if prompt["seat"] == seat), [])
    return [option["id"].removeprefix("planet:") for option in options if option["id"].startswith("planet:")]


def refereed(finger, game, dice, cast, cards):
    defense, attacker, defender = cast
    finger.choose(f"player:{defense}")
    for side in ("offense", "defense"):
        finger.choose(f"ships:{dice.randint(1, 4)}", f"#side-{side}")
    finger.join(attacker, "offense", dice.randint(1, 4))
    finger.join(defender, "defense", dice.randint(1, 4))
    finger.next()
    finger.choose("times:2", "#side-offense")
    finger.reveal(*cards)
    finish(finger, game)


def as_suggested(finger, game, dice, cast, cards):
    defense, attacker, defender = cast
    finger.next()
    finger.aim(game, f"{game.each('colour')[defense]}{dice.randint(1, 5)}")
    finger.next()
    finger.join(attacker, "offense")
    finger.join(defender, "defense")
    finger.next()
    finger.reveal(*cards)
    finish(finger, game)


def send_at_random(finger, game, dice, cast, cards):
    def send(kind, seat):
        ships = dice.randint(1, 4)
        for _ in range(ships):
            finger.planet(dice.choice(planets_offered(game, kind, seat)))
        assert game.view["players"][seat]["gate"] + game.view["players"][seat]["beside"] == ships
        if planets_offered(game, kind, seat):
            finger.next()

    defense, attacker, defender = cast
    finger.planet(dice.choice(planets_offered(game, "regroup", 0)))
    finger.aim(game, f"{game.each('colour')[defense]}{dice.randint(1, 5)}")
    send("launch", 0)
    for seat, side in ((attacker, "offense"), (defender, "defense")):
        finger.choose(side, f"#ally-{seat}")
        send("ally-ships", seat)
    finger.next()
    finger.reveal(*cards)


def sent_at_random(finger, game, dice, cast, cards):
    send_at_random(finger, game, dice, cast, cards)
    finish(finger, game)


def all_at_random(finger, game, dice, cast, cards):
    send_at_random(finger, game, dice, cast, cards)
    finger.next()
    defender = cast[2]
    rewards = game.view["players"][defender]["returning"]
    while planets := planets_offered(game, "return", defender):
        finger.planet(dice.choice(planets))
    ships = dice.randint(0, rewards)
    for _ in range(ships):
        finger.planet(dice.choice(planets_offered(game, "rewards", defender)))
    if ships < rewards:
        finger.choose(f"cards:{rewards - ships}")
    finish(finger, game)


def finish(finger, game):
    while game.view["stage"] != "start":
        finger.next()


def light(finger, game, dice, cast, cards):
    if cards[0] > cards[1]:
        for seat in (0, cast[1]):
            finger.tap(f"#plus-{seat}")
    finger.next()
    assert game.view["offense"] == 1


WAYS = {
    "Encounters, with ships at random and a kicker": refereed,
    "Full, with ships as suggested": as_suggested,
    "Full, with the regroup and all three fleets at random, ship by ship": sent_at_random,
    "Full, with returns and rewards at random too": all_at_random,
    "Light": light,
}


def count(server, page, way, encounters, seed):
    dice, finger, counts = Random(seed), Finger(server, page), []
    for number in range(encounters):
        depth = {light: "light", refereed: "encounters"}.get(way, "full")
        game = Game(server, SEATS, depth=depth, face_down=True, boxes=["incursion"])
        thinned = [
            {"seat": seat, "planet": f"{colour}{planet}", "n": 3}
            for seat, colour in enumerate(game.each("colour") if depth == "full" else [])
            for planet in dice.sample(range(1, 6), 4)
        ]
        server.correct(kind="catch-up", offense=0, ships=thinned)
        page.reload()
        finger.taps = 0
        way(finger, game, dice, dice.sample(range(1, SEATS), 3), (40, 4) if number % 2 else (4, 40))
        assert game.view["players"][0]["colonies"] == number % 2
        counts.append(finger.taps)
    return counts


@click.command(help=__doc__)
@click.option("--encounters", default=40, show_default=True, type=click.IntRange(2), help="For each random way.")
@click.option("--seed", default=1, show_default=True)
def main(encounters, seed):
    with TemporaryDirectory() as folder, launched() as browser:
        server = StoppedServer(Path(folder))
        try:
            page = browser.new_page(viewport={"width": 1280, "height": 800}, reduced_motion="reduce")
            page.add_init_script(path=PROBE)
            page.goto(f"http://127.0.0.1:{server.port}/?key={server.key}")
            for name, way in WAYS.items():
                taps = count(server, page, way, 4 if way in (refereed, as_suggested, light) else encounters, seed)
                click.echo(f"{name}: {min(taps)} to {max(taps)} taps in {len(taps)} encounters, mean {mean(taps):.1f}")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
