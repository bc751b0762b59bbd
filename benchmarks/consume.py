"""The CPU time of Consume on the worst tableaus that a hunt has found.

python -m benchmarks.consume [--hunt SECONDS] [--set SET] [--seed N]
"""

import platform
import statistics
import time
from collections.abc import Iterator
from random import Random
from typing import Any

import click

from companion.games.race.cards.catalogue import Set, deck, played_with
from companion.games.race.cards.powers import TakingGoods
from companion.games.race.game import RACE
from companion.games.race.rules.phases.plan_search import search
from companion.play.protocol import Answer, Command, Correction, Prompt, Source
from companion.table.gc_tuning import tune_for_timers

LIMIT_MS = 100
CARDS = 18
REPEATS = 5
# The goods on Tranship Point.
STOCKPILE = 6
RIVAL = "new-sparta"
# Its owner could not pick first. It takes no goods.
PICKS_LAST = "psi-crystal-world"
Tableau = tuple[str, ...]

# Each begins with its start world, and has a good on every world that can hold one.
WORST: dict[tuple[Set, str], Tableau] = {
    (Set.BASE, "many ties"): (
        "old-earth",
        "mining-conglomerate",
        "pilgrimage-world",
        "earths-lost-colony",
        "new-survivalists",
        "research-labs",
        "prosperous-world",
        "lost-species-ark-world",
        "pre-sentient-race",
        "research-labs",
        "star-nomad-lair",
        "alien-robotic-factory",
        "the-last-of-the-uplift-gnarssh",
        "new-earth",
        "diversified-economy",
        "alpha-centauri",
        "blaster-gem-mines",
        "consumer-markets",
    ),
    (Set.BASE, "many kinds of power"): (
        "gateway-station",
        "rebel-miners",
        "prosperous-world",
        "mining-conglomerate",
        "diversified-economy",
        "trade-league",
        "plague-world",
        "mining-league",
        "asteroid-belt",
        "secluded-world",
        "blaster-gem-mines",
        "deserted-alien-library",
        "tourist-world",
        "new-survivalists",
        "public-works",
        "consumer-markets",
        "runaway-robots",
        "malevolent-lifeforms",
    ),
    (Set.BRINK_OF_WAR, "a good of any kind"): (
        "old-earth",
        "alien-oort-cloud-refinery",
        "consumer-markets",
        "diversified-economy",
        "imperium-capital",
        "alien-toy-shop",
        "alien-tourist-attraction",
        "galactic-markets",
        "trade-league",
        "imperium-blaster-gem-consortium",
        "new-vinland",
        "lost-alien-battle-fleet",
        "galactic-exchange",
        "galactic-studios",
        "alien-uplift-center",
        "new-earth",
        "mining-league",
        "insect-uplift-race",
    ),
    (Set.BRINK_OF_WAR, "a development twice"): (
        "old-earth",
        "alien-oort-cloud-refinery",
        "mining-mole-uplift-race",
        "outlaw-world",
        "trade-league",
        "distant-world",
        "new-earth",
        "dying-colony",
        "new-survivalists",
        "free-trade-association",
        "galactic-exchange",
        "gem-world",
        "diversified-economy",
        "alien-robot-scout-ship",
        "avian-uplift-race",
        "alien-toy-shop",
        "imperium-blaster-gem-consortium",
        "diversified-economy",
    ),
    (Set.ALIEN_ARTIFACTS, "a stockpile"): (
        "old-earth",
        "tranship-point",
        "refugee-world",
        "diversified-economy",
        "deserted-alien-library",
        "mining-league",
        "earths-lost-colony",
        "rebel-miners",
        "rebel-gem-smugglers",
        "tourist-world",
        "rebel-mutineers",
        "amphibian-uplift-race",
        "deserted-alien-colony",
        "alien-artifact-hunters",
        "designer-species-ultd",
        "galactic-survey-headquarters",
        "alien-fuel-refinery",
        "lost-species-ark-world",
    ),
    (Set.XENO_INVASION, "pairs of goods"): (
        "old-earth",
        "former-penal-colony",
        "diversified-economy",
        "avian-uplift-race",
        "mining-league",
        "uplift-bio-engineers",
        "new-earth",
        "uplift-descendants",
        "black-market-trading-world",
        "new-survivalists",
        "terraforming-uplift-project",
        "deserted-alien-outpost",
        "imperium-munitions-inc",
        "alien-robot-sentry",
        "adaptable-uplift-race",
        "anti-xeno-refugees",
        "plague-world",
        "galactic-clearing-house",
    ),
}


def prompt(state: Any, kind: str, seat: int | None) -> Prompt | None:
    return next((found for found in RACE.prompts(state) if (found.kind, found.seat) == (kind, seat)), None)


def answer(state: Any, kind: str, seat: int | None, choice: str) -> Answer:
    asked = prompt(state, kind, seat)
    assert asked, f"seat {seat} is not asked for its {kind}"
    return Answer(asked.key, choice, Source.SEAT)


def set_up(box: Set, tableau: Tableau, chips: int) -> Any:
    """The first seat's chips tell one run from another, so that no run finds its work done."""
    state = RACE.start(2, {"edition": 2, "expansions": True, "sets": [box.value], "ask_chips": True})
    for seat, world in enumerate((tableau[0], RIVAL)):
        state = RACE.apply(state, answer(state, "start-world", seat, world))
    cards = deck(played_with([box]), 2)
    fixes = [{"kind": "add-card", "seat": 0, "card": card, "good": cards[card].holds_goods} for card in tableau[1:]]
    if "tranship-point" in tableau:
        fixes.append({"kind": "good", "seat": 0, "card": "tranship-point", "good": True, "count": STOCKPILE})
    fixes.append({"kind": "chips", "seat": 0, "value": chips})
    state = RACE.apply(state, Correction({"kind": "catch-up", "seat": 0, "corrections": fixes}))
    return to_the_picks(state)


def to_the_picks(state: Any) -> Any:
    """With Next wherever that will do, which leaves chips and goods in doubt."""
    while asked := next((each for each in RACE.prompts(state) if each.required and each.kind != "action"), None):
        # So large a tableau would end the game.
        choice = "play-on" if asked.kind == "last-look" else asked.suggested or asked.options[0].id
        state = RACE.apply(state, Answer(asked.key, choice, by_next=True))
    return state


def reveal(state: Any, first: str, second: str) -> tuple[Any, float]:
    state = RACE.apply(state, answer(state, "action", 0, first))
    return touch(state, answer(state, "action", 1, second))


def touch(state: Any, command: Command) -> tuple[Any, float]:
    """All that the rules do for one touch, with no search kept from before, and its milliseconds."""
    search.cache_clear()
    start = time.process_time()
    after = RACE.apply(state, command)
    RACE.describe(state, command, after)
    for asked in RACE.prompts(after):
        list(asked.options)
    for viewer in (None, 0, 1):
        RACE.view(after, viewer)
    return after, (time.process_time() - start) * 1000


def touches(box: Set, tableau: Tableau, chips: int = 0) -> Iterator[tuple[str, float]]:
    """The reveal into Trade, the sale, and a plan built step by step; and reveals after a round that was assumed."""
    start = set_up(box, tableau, chips)
    state, spent = reveal(start, "consume-trade", "consume-x2")
    yield "reveal", spent
    if sale := prompt(state, "sale", 0):
        other = next(option.id for option in sale.options if option.id != sale.suggested)
        state, spent = touch(state, answer(state, "sale", 0, other))
        yield "another sale", spent
    if prompt(state, "consume", 0):
        state, spent = touch(state, answer(state, "consume", 0, "build"))
        yield "building", spent
    while asked := prompt(state, "plan-step", 0):
        state, spent = touch(state, answer(state, "plan-step", 0, asked.options[0].id))
        yield "building", spent
    assumed = to_the_picks(reveal(start, "produce", "consume-x2")[0])
    for action in ("consume-trade", "consume-x2"):
        yield "with goods in doubt", reveal(assumed, action, "produce")[1]


def reveal_ms(box: Set, tableau: Tableau, chips: int = 0) -> float:
    return next(touches(box, tableau, chips))[1]


def hunt(box: Set, seed: int, seconds: float) -> Tableau:
    """Hill climbing: change one card, and keep the change if the reveal is slower, twice over."""
    dice = Random(seed)
    cards = {card.id: card for card in deck(played_with([box]), 2).values() if card.id not in (RIVAL, PICKS_LAST)}
    consumers = [card.id for card in cards.values() if any(isinstance(power, TakingGoods) for power in card.powers)]
    worlds = [card.id for card in cards.values() if card.holds_goods]
    # Their goods are of no fixed kind, or come several to a world.
    awkward = [card.id for card in cards.values() if card.any_kind or card.stockpiles]
    worst = tuple(dict.fromkeys(["old-earth", *awkward, *dice.sample(consumers, 8), *dice.sample(worlds, CARDS)]))[
        :CARDS
    ]
    if not seed:
        worst = next((tableau for (other, _), tableau in WORST.items() if other is box), worst)
    slowest, end = 0.0, time.process_time() + seconds
    while time.process_time() < end:
        at, card = dice.randrange(1, CARDS), dice.choice(dice.choice([consumers, worlds]))
        tried = (*worst[:at], card, *worst[at + 1 :])
        if tried.count(card) > cards[card].copies or (spent := reveal_ms(box, tried)) <= slowest:
            continue
        if (spent := min(spent, reveal_ms(box, tried, chips=1))) > slowest:
            worst, slowest = tried, spent
    return worst


@click.command(help=__doc__)
@click.option("--hunt", "seconds", default=0.0, help="Instead hunt for a slow tableau, for this much CPU time.")
@click.option(
    "--set", "hunted", default="base", type=click.Choice([box.value for box in Set]), help="The set to hunt in."
)
@click.option("--seed", default=1, help="0 climbs on from the set's first tableau here.")
def main(seconds: float, hunted: str, seed: int) -> None:
    # As the service does once it has started.
    tune_for_timers()
    tableaus = {} if seconds else dict(WORST)
    if seconds:
        tableaus[Set(hunted), "hunted"] = found = hunt(Set(hunted), seed, seconds)
        click.echo(" ".join(found))
    click.echo(f"{platform.machine()}, Python {platform.python_version()}; ms of CPU, median of {REPEATS} runs")
    over = False
    for (box, name), tableau in tableaus.items():
        slowest: dict[str, float] = {}
        for same in zip(*(touches(box, tableau, chips=2 + run) for run in range(REPEATS)), strict=True):
            kind = same[0][0]
            slowest[kind] = max(slowest.get(kind, 0), statistics.median(spent for _, spent in same))
        click.echo(f"{box}, {name}: " + ", ".join(f"{kind} {spent:.0f}" for kind, spent in slowest.items()))
        over |= max(slowest.values()) > LIMIT_MS
    if over:
        raise click.ClickException(f"A touch took more than {LIMIT_MS} ms.")


if __name__ == "__main__":
    main()
